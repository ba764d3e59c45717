// A server and a client in one process, over ENet on loopback. The client shoots a wall, sees each hole at once, and
// ends in the server's state.

#include <chrono>
#include <cstdio>
#include <thread>

#include "adapters/enet/transport.h"
#include "sunder/surface.h"

namespace {

/// A real game would also ask where the player is, and whether they have ammunition.
struct OnlyBullets final : sunder::Referee {
    bool approve(sunder::Request& request) override {
        return request.kind == sunder::Request::Kind::bullet && request.energy <= 2000;
    }
};

}  // namespace

int main() {
    const sunder::Vec2 corners[] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    const sunder::Ring outline[] = {corners};
    sunder::Shape wall;
    if (!sunder::make_shape(sunder::SurfaceDef{.outline = outline}, wall)) return 1;

    sunder::World host;
    host.add_anchor({{-1, -1, -1}, {5, 0, 1}});
    host.add_part({.shape = wall, .material = sunder::drywall});
    OnlyBullets referee;
    sunder::Server server(host, {.referee = &referee});
    sunder::enet::Listener listener;

    sunder::World guest;
    guest.add_shape(wall);
    sunder::Client client(guest);
    sunder::enet::Connector connector;
    if (!listener.open({}, 1) || !connector.open({.port = listener.port()})) return 1;

    for (int shots = 0; shots < 20 || !client.is_drained();
         std::this_thread::sleep_for(std::chrono::milliseconds(16))) {
        // The server, each tick. Whatever the game does to its world reaches every client.
        listener.receive(server);
        server.step();
        listener.send(server);

        // A client, each tick.
        connector.receive(client);
        if (client.phase() == sunder::Client::Phase::parted) return 1;
        if (shots < 20 && client.submit(sunder::Bullet{{1 + 0.1 * shots, 1.5, 5}, {0, 0, -1}, 1800})) ++shots;
        for (auto steps = client.steps_due(); steps > 0; --steps) {
            client.step();  // The world's events are read after each, as after World::step.
        }
        connector.send(client);
    }
    const bool agree = guest.hash() == host.hash() && host.removed_volume() > 0;
    std::printf("The worlds %s.\n", agree ? "agree" : "differ");
    return agree ? 0 : 1;
}
