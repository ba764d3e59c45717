// Plays a collapse that `sunder run SCENE --set-piece FILE` has recorded, with no physics.

#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include "sunder/set_piece.h"

int main(int argc, char** argv) {
    std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    sunder::SetPiece collapse;
    if (const sunder::Status status = sunder::read_set_piece(bytes, "collapse", collapse); !status) {
        std::fprintf(stderr, "%s\nUsage: play_set_piece FILE\n", status.message);
        return 1;
    }

    sunder::World world;
    sunder::SetPiecePlayer player(collapse, {{4, 0, 0}}, 1);  // The 1 tells it from other instances.
    if (!player.add(world)) return 1;

    while (player.phase() != sunder::SetPiecePlayer::Phase::ended) {
        if (world.tick() == 10) player.trigger(world);
        player.update(world);
        world.step();
        player.observe(world);
        for (const sunder::Clip& clip : collapse.clips) {
            if (!player.shows(clip)) continue;
            const sunder::Transform pose = player.pose(clip);  // Draw `clip.mesh` there.
            std::printf("frame %u: a clip is moved by %.2f m in Y\n", player.frame(), pose.position.y);
        }
    }
    std::printf("It has ended.\n");
}
