#include "apps/common/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "io/error.h"
#include "io/text.h"

namespace sunder::apps {

namespace {

constexpr int bad_input = 1, wrong_usage = 2;

/// CLI11's own help lists every exclusion and type on the flag's line, which buries the description.
class Help final : public CLI::Formatter {
public:
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_positional() || option->get_expected_max() == 0 ? "" : " " + option->get_type_name();
    }
};

CLI::Option* add_flag(CLI::App& app, const Flag& flag) {
    if (flag.value.empty()) {
        return app.add_flag_callback(
            flag.names, [&flag] { flag.set({}); }, flag.help);
    }
    const auto set_each = [&flag](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) flag.set(value);
        } catch (const io::BadInput& error) {
            throw UsageError(fmt::format("{}: {}", flag.names.substr(flag.names.find(',') + 1), error.what()));
        }
        return true;
    };
    CLI::Option* option = app.add_option(flag.names, set_each, flag.help)->type_name(flag.value);
    return flag.repeats ? option->take_all()->allow_extra_args(!flag.names.starts_with('-')) : option;
}

void describe(CLI::App& app, const Command& command) {
    app.footer(command.examples);
    for (const FlagGroup& group : command.groups) {
        for (const Flag& flag : group.flags) {
            CLI::Option* option = add_flag(app, flag)->group(group.title)->required(flag.required);
            for (const std::string& other : flag.excludes) option->excludes(other);
        }
    }
    for (const Command& subcommand : command.subcommands) {
        describe(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand);
    }
    app.require_subcommand(0, 1);
}

const Command* chosen_command(const CLI::App& app, const Command& program) {
    for (const Command& command : program.subcommands) {
        if (app.got_subcommand(command.name)) return &command;
    }
    return &program;
}

}  // namespace

std::function<void(const std::string&)> set_true(bool& target) {
    return [&target](const std::string&) { target = true; };
}

std::function<void(const std::string&)> set_path(std::filesystem::path& target) {
    return [&target](const std::string& text) {
        if (text.empty()) throw io::BadInput("the file name is empty");
        target = text;
    };
}

std::function<void(const std::string&)> set_number(float& target, double least, double most) {
    return [&target, least, most](const std::string& text) {
        const double value = io::parse_number(text);
        if (value < least || value > most) {
            throw io::BadInput(fmt::format("{} is not from {:g} to {:g}", io::excerpt(text), least, most));
        }
        target = static_cast<float>(value);
    };
}

std::function<void(const std::string&)> set_whole(std::uint32_t& target, std::uint32_t least, std::uint32_t most) {
    return [&target, least, most](const std::string& text) {
        target = static_cast<std::uint32_t>(io::parse_whole(text, least, most));
    };
}

std::function<void(const std::string&)> set_tick(std::optional<std::uint64_t>& target, std::uint64_t latest) {
    return [&target, latest](const std::string& text) { target = io::parse_whole(text, 0, latest); };
}

int run_program(const Command& program, int argc, const char* const* argv) {
    CLI::App app(program.summary, program.name);
    app.formatter(std::make_shared<Help>());
    app.get_formatter()->column_width(28);
    app.set_version_flag("--version", SUNDER_VERSION, "Print the version and exit");
    describe(app, program);

    const auto refuse_usage = [&](const char* cause) {
        const Command& command = *chosen_command(app, program);
        const std::string name = &command == &program ? program.name : program.name + " " + command.name;
        fmt::print(stderr, "{}: {} (see \"{} --help\")\n", program.name, cause, name);
        return wrong_usage;
    };
    try {
        app.parse(argc, argv);
        const Command& command = *chosen_command(app, program);
        if (!command.run) {
            fmt::print(stderr, "{}", app.help());
            return wrong_usage;
        }
        command.run();
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return refuse_usage(error.what());
    } catch (const UsageError& error) {
        return refuse_usage(error.what());
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}: {}\n", program.name, error.what());
        return bad_input;
    }
}

}  // namespace sunder::apps
