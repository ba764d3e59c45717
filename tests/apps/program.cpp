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
    // NOLINTNEXTLINE(bugprone-command-processor): the tests type commands as a user does.
    const int status = std::system(command.c_str());
    const auto take = [&](const char* name) {
        std::ifstream stream(path(name));
        std::string text(std::istreambuf_iterator<char>(stream), {});
        std::filesystem::remove(path(name));
        return text;
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, take("stdout"), take("stderr")};
}

Outcome ProgramTest::run_beside(const std::string& server, const std::string& script) const {
    write("script.sh", "sunder='" SUNDER_CLI
                       "'\n"
                       "await() { for _ in $(seq 600); do grep -qs \"$1\" $2 && return; sleep 0.1; done; exit 9; }\n" +
                           server +
                           " >server.out 2>server.err &\n"
                           "server=$!\n"
                           "trap 'kill $server 2>/dev/null' EXIT\n"
                           "await Listening server.err\n"
                           "address=$(sed -n 's/^Listening on //p' server.err)\n" +
                           script);
    return run("bash", "script.sh");
}

std::string ProgramTest::field(const std::string& json, const std::string& key) {
    const std::size_t first = json.find('"' + key + "\":");
    if (first == std::string::npos) return "no " + key;
    const std::size_t value = first + key.size() + 3;
    return json.substr(value, json.find(',', value) - value);
}

testing::AssertionResult ProgramTest::failed(const Outcome& outcome, int status, const std::string& cause) {
    if (outcome.status != status || !outcome.out.empty() ||
        std::count(outcome.err.begin(), outcome.err.end(), '\n') != 1) {
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.out << outcome.err;
    }
    return contains(outcome.err, cause);
}

}  // namespace sunder::fixtures
