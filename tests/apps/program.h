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

    /// Whether `outcome` has this status, printed nothing but one line on standard error, and that has `cause`.
    static testing::AssertionResult failed(const Outcome& outcome, int status, const std::string& cause);
};

}  // namespace sunder::fixtures
