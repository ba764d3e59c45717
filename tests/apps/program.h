#pragma once

#include "tests/io/fixtures.h"

namespace sunder::fixtures {

struct Outcome {
    int status;
    std::string out, err;
};

/// Runs programs as a user would, in a folder that has "cube.obj".
class ProgramTest : public FileTest {
protected:
    ProgramTest() { write("cube.obj", cube_obj()); }

    /// `arguments` are read by the shell.
    Outcome run(const std::string& program, const std::string& arguments) const;

    /// Runs a Bash script while `server`, a command line that says where it is listening, writes to server.out and
    /// server.err. In the script `$sunder` is the tool, `$address` and `$server` are the server's address and process,
    /// and `await TEXT FILE` waits for a line.
    Outcome run_beside(const std::string& server, const std::string& script) const;

    /// The text after `"key":`, up to the next comma.
    static std::string field(const std::string& json, const std::string& key);

    /// Whether `outcome` has this status, printed nothing but one line on standard error, and that has `cause`.
    static testing::AssertionResult failed(const Outcome& outcome, int status, const std::string& cause);
};

}  // namespace sunder::fixtures
