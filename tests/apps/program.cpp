#include "tests/apps/program.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

namespace sunder::fixtures {

Outcome ProgramTest::run(const std::string& program, const std::string& arguments) const {
    const std::string command =
        fmt::format("cd '{}' && '{}' {} </dev/null >stdout 2>stderr", path("").string(), program, arguments);
    const int status = std::system(command.c_str());
    const auto take = [&](const char* name) {
        std::ifstream stream(path(name));
        std::string text(std::istreambuf_iterator<char>(stream), {});
        std::filesystem::remove(path(name));
        return text;
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, take("stdout"), take("stderr")};
}

testing::AssertionResult ProgramTest::failed(const Outcome& outcome, int status, const std::string& cause) {
    if (outcome.status != status || !outcome.out.empty() ||
        std::count(outcome.err.begin(), outcome.err.end(), '\n') != 1) {
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.out << outcome.err;
    }
    return contains(outcome.err, cause);
}

}  // namespace sunder::fixtures
