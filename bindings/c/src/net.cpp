#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

/// Keeps a world alive, and marked as driven, for as long as its server or client lives.
class Lease {
public:
    explicit Lease(Held<Stage>& world) : world_(world.shared_from_this(), &world) { world.is_driven = true; }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { world_->is_driven = false; }

private:
    std::shared_ptr<Stage> world_;
};

template <class Driver, class Out, class Def>
sunder_status create_driver(Call call, sunder_world world, const Def* def, Out* out) {
    const auto work = [&](Held<Stage>& stage, const auto& native) -> std::shared_ptr<Held<Driver>> {
        if (stage.is_driven) {
            call.fail(SUNDER_STATUS_REFUSED, "the world has a server or a client already");
            return nullptr;
        }
        call.keep<Lease>(stage);
        return hold<Driver>(stage, native);
    };
    return call.create(out, work, world, def);
}

}  // namespace

const char* sunder_describe_parting(sunder_parting parting) {
    return parting < value_count<Parting> ? describe(Parting{parting}) : nullptr;
}

sunder_status sunder_server_create(sunder_world world, const sunder_server_def* def, sunder_server* out) {
    return create_driver<Server>(Call(__func__), world, def, out);
}

sunder_status sunder_server_destroy(sunder_server server) {
    return Call(__func__).destroy(server);
}

sunder_status sunder_server_receive(sunder_server server, sunder_peer_id from, sunder_bytes packet) {
    return Call(__func__).run(&Server::receive, server, PeerId{from}, packet);
}

sunder_status sunder_server_step(sunder_server server, double budget, const sunder_step_stats** out) {
    return Call(__func__).ask(out, &Server::step, server, budget);
}

sunder_status sunder_server_get_events(sunder_server server, const sunder_server_events** out) {
    return Call(__func__).ask(out, &Server::events, server);
}

sunder_status sunder_server_send(sunder_server server, sunder_packet_list* out) {
    return Call(__func__).ask(out, &Server::send, server);
}

sunder_status sunder_server_disconnect(sunder_server server, sunder_peer_id peer, sunder_parting parting) {
    return Call(__func__).run(&Server::disconnect, server, PeerId{peer}, Parting{parting});
}

sunder_status sunder_server_get_peers(sunder_server server, sunder_peer_id_span* out) {
    return Call(__func__).ask(out, &Server::peers, server);
}

sunder_status sunder_server_get_stats(sunder_server server, sunder_peer_id peer, const sunder_link_stats** found) {
    return Call(__func__).ask(found, &Server::stats, server, PeerId{peer});
}

sunder_status sunder_server_is_drained(sunder_server server, bool* out) {
    return Call(__func__).ask(out, &Server::is_drained, server);
}

sunder_status sunder_server_set_carry(sunder_server server, sunder_part_id part, sunder_carry carry) {
    return Call(__func__).run(&Server::set_carry, server, PartId{part}, Carry{carry});
}

sunder_status sunder_server_is_resting(sunder_server server, sunder_island_id body, bool* out) {
    return Call(__func__).ask(out, &Server::is_resting, server, IslandId{body});
}

sunder_status sunder_server_set_view(sunder_server server, sunder_peer_id peer, sunder_dvec3 at) {
    return Call(__func__).run(&Server::set_view, server, PeerId{peer}, at);
}

sunder_status sunder_server_set_owner(sunder_server server, sunder_island_id body, sunder_peer_id peer) {
    return Call(__func__).run(&Server::set_owner, server, IslandId{body}, PeerId{peer});
}

sunder_status sunder_server_get_owner(sunder_server server, sunder_island_id body, sunder_peer_id* out) {
    return Call(__func__).ask(out, &Server::owner, server, IslandId{body});
}

sunder_status sunder_server_send_input(sunder_server server, sunder_bytes bytes) {
    return Call(__func__).run(&Server::send_input, server, bytes);
}

sunder_status sunder_server_cast_ray(sunder_server server, uint64_t tick, sunder_dvec3 from, sunder_dvec3 direction,
                                     double range, const sunder_ray_hit** found) {
    return Call(__func__).ask(found, &Server::cast_ray, server, tick, from, direction, range);
}

sunder_status sunder_client_create(sunder_world world, const sunder_client_def* def, sunder_client* out) {
    return create_driver<Client>(Call(__func__), world, def, out);
}

sunder_status sunder_client_destroy(sunder_client client) {
    return Call(__func__).destroy(client);
}

sunder_status sunder_client_receive(sunder_client client, sunder_bytes packet) {
    return Call(__func__).run(&Client::receive, client, packet);
}

sunder_status sunder_client_steps_due(sunder_client client, uint32_t* out) {
    return Call(__func__).ask(out, &Client::steps_due, client);
}

sunder_status sunder_client_step(sunder_client client, double budget, const sunder_step_stats** out) {
    return Call(__func__).ask(out, &Client::step, client, budget);
}

sunder_status sunder_client_get_events(sunder_client client, const sunder_client_events** out) {
    return Call(__func__).ask(out, &Client::events, client);
}

sunder_status sunder_client_send(sunder_client client, sunder_packet_list* out) {
    return Call(__func__).ask(out, &Client::send, client);
}

sunder_status sunder_client_leave(sunder_client client) {
    return Call(__func__).run(&Client::leave, client);
}

sunder_status sunder_client_get_phase(sunder_client client, sunder_client_phase* out) {
    return Call(__func__).ask(out, &Client::phase, client);
}

sunder_status sunder_client_get_parting(sunder_client client, sunder_parting* out) {
    return Call(__func__).ask(out, &Client::parting, client);
}

sunder_status sunder_client_get_reason(sunder_client client, const char** out) {
    return Call(__func__).ask(out, &Client::reason, client);
}

sunder_status sunder_client_get_level(sunder_client client, const char** out) {
    return Call(__func__).ask(out, &Client::level, client);
}

sunder_status sunder_client_get_stats(sunder_client client, const sunder_client_stats** out) {
    return Call(__func__).ask(out, &Client::stats, client);
}

sunder_status sunder_client_is_drained(sunder_client client, bool* out) {
    return Call(__func__).ask(out, &Client::is_drained, client);
}

sunder_status sunder_client_submit_bullet(sunder_client client, const sunder_bullet* bullet) {
    return Call(__func__).run(submit_damage, client, bullet);
}

sunder_status sunder_client_submit_blast(sunder_client client, const sunder_blast* blast) {
    return Call(__func__).run(submit_damage, client, blast);
}

sunder_status sunder_client_submit_impact(sunder_client client, const sunder_impact* impact) {
    return Call(__func__).run(submit_damage, client, impact);
}

sunder_status sunder_client_submit_slice(sunder_client client, const sunder_slice* slice) {
    return Call(__func__).run(submit_damage, client, slice);
}

sunder_status sunder_client_submit_carve(sunder_client client, const sunder_carve* carve) {
    return Call(__func__).run(submit_damage, client, carve);
}

sunder_status sunder_client_submit_convex_carve(sunder_client client, const sunder_convex_carve* carve) {
    return Call(__func__).run(submit_damage, client, carve);
}

sunder_status sunder_client_submit_cutout(sunder_client client, const sunder_cutout* cutout) {
    return Call(__func__).run(submit_damage, client, cutout);
}

sunder_status sunder_client_submit_fill(sunder_client client, const sunder_fill* fill) {
    return Call(__func__).run(submit_damage, client, fill);
}

sunder_status sunder_client_claim(sunder_client client, sunder_island_id body) {
    return Call(__func__).run(&Client::claim, client, IslandId{body});
}

sunder_status sunder_client_release(sunder_client client, sunder_island_id body) {
    return Call(__func__).run(&Client::release, client, IslandId{body});
}

sunder_status sunder_client_owns(sunder_client client, sunder_island_id body, bool* out) {
    return Call(__func__).ask(out, &Client::owns, client, IslandId{body});
}

sunder_status sunder_client_send_input(sunder_client client, sunder_bytes bytes) {
    return Call(__func__).run(&Client::send_input, client, bytes);
}

sunder_status sunder_client_set_view(sunder_client client, sunder_dvec3 at) {
    return Call(__func__).run(&Client::set_view, client, at);
}

sunder_status sunder_client_get_shown_pose(sunder_client client, sunder_island_id body, sunder_transform* out) {
    return Call(__func__).ask(out, &Client::shown_pose, client, IslandId{body});
}
