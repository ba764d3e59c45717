// Reads a model in any format that the tool does, and breaks it.

#include <cstdio>

#include "io/error.h"
#include "io/model.h"
#include "sunder/fracture.h"

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("Usage: break_model FILE");
    const sunder::io::Model model = sunder::io::read_model(argv[1]);

    sunder::PreparedMesh prepared;
    sunder::Workspace workspace;
    sunder::Pieces broken;
    sunder::Status status = sunder::prepare(model.mesh.view(), {}, prepared);
    if (status) status = sunder::fracture(prepared, {.pieces = 40}, workspace, broken);
    if (!status) throw sunder::io::FileError(argv[1], status.message);

    double volume = 0;
    for (const sunder::Piece& piece : broken.pieces) volume += piece.mass.volume;
    std::printf("%zu pieces with %.1f%% of the volume\n", broken.pieces.size(), 100 * volume / prepared.volume());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
