#include "apps/cli/commands.h"

int main(int argc, char** argv) {
    using namespace sunder::apps;
    const Command program{.name = "sunder",
                          .summary = "Sunder breaks 3D models into closed, textured pieces, and plays scenes of them.",
                          .examples =
                              "\"sunder fracture --help\" lists the flags of a command.\n"
                              "Exit status: 0 done, 1 bad input, 2 wrong usage.",
                          .subcommands = {fracture_command(), bake_command(), inspect_command(), motif_command(),
                                          run_command(), netsim_command(), serve_command(), join_command()}};
    return run_program(program, argc, argv);
}
