#include <cstdio>
#include <span>
#include <string>

#include "families.h"
#include "yardstick.h"

int main(int argc, char** argv) {
    using namespace sunder::bench;
    bool json = false;
    std::string prefix;
    for (const std::string argument : std::span(argv + 1, argv + argc)) {
        if (argument == "--json") {
            json = true;
        } else if (prefix.empty() && !argument.starts_with('-')) {
            prefix = argument;
        } else {
            std::fputs("usage: ./run bench [--json] [PREFIX]\n", stderr);
            return 2;
        }
    }

    // The yardstick is timed on both sides of the work, in case the machine's speed drifts.
    const double yardstick_before = voro_cells_ms(1000);
    Session session(prefix);
    run_fracture(session);
    run_graph(session);
    run_wall(session);
    run_stress(session);
    run_carve(session);
    run_volume(session);
    run_net(session);
    run_demolition(session);
    run_scale(session);
    run_long_match(session);
    if (session.empty()) {
        std::fprintf(stderr, "no benchmark's name starts with %s\n", prefix.c_str());
        return 2;
    }
    const double yardstick = (yardstick_before + voro_cells_ms(1000)) / 2;
    if (json) {
        session.print_json(yardstick);
    } else {
        session.print_table(yardstick);
    }
    return 0;
}
