#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// Commands and flags as plain data. Only command_line.cpp includes CLI11, which is slow to compile.

namespace sunder::apps {

/// Flags that make no sense together. Gives exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Flag {
    std::string names;  ///< As "-o,--output". Without a dash it is a positional argument.
    std::string value;  ///< What the help calls its value. Empty for a switch, which takes none.
    std::string help;
    std::function<void(const std::string&)> set;  ///< Throws io::BadInput to refuse the value.
    bool required = false;
    bool repeats = false;
    std::vector<std::string> excludes{};  ///< Names of earlier flags.
};

struct FlagGroup {
    std::string title;
    std::vector<Flag> flags;
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples{};
    std::vector<FlagGroup> groups{};
    std::function<void()> run{};
    std::vector<Command> subcommands{};
};

/// Setters for Flag::set. The target must outlive the command.
std::function<void(const std::string&)> set_true(bool& target);
std::function<void(const std::string&)> set_path(std::filesystem::path& target);
std::function<void(const std::string&)> set_number(float& target, double least, double most);
std::function<void(const std::string&)> set_whole(std::uint32_t& target, std::uint32_t least, std::uint32_t most);
std::function<void(const std::string&)> set_tick(std::optional<std::uint64_t>& target, std::uint64_t latest);

/// Parses the arguments and runs the command that they name. Returns the exit status: 0 done, 1 bad input (anything
/// that the command throws), 2 wrong usage. A failure prints one message on standard error.
int run_program(const Command& program, int argc, const char* const* argv);

}  // namespace sunder::apps
