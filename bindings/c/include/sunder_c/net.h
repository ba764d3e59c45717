#pragma once

#include "sunder_c/world.h"

// A server and its clients, over any transport of datagrams. docs/network.md is the manual.

#ifdef __cplusplus
extern "C" {
#endif

/// The authority over a world. Whatever the game does to that world reaches every client.
SUNDER_HANDLE(sunder_server);

/// Keeps a world the same as a server's.
SUNDER_HANDLE(sunder_client);

/// The game's own number for the far end of a connection. 0 is the server.
typedef uint64_t sunder_peer_id;

/// How the motion of a body reaches clients.
typedef uint8_t sunder_carry;
enum {
    SUNDER_CARRY_LOCKSTEP = 0,  ///< It does not: their physics is deterministic. Only where it comes to rest is sent.
    SUNDER_CARRY_SNAPSHOT = 1,  ///< They blend between its poses, and need no physics.
    SUNDER_CARRY_STATE = 2,     ///< They simulate it, and are corrected as often as the bandwidth allows.
};

/// Why a connection has ended.
typedef uint8_t sunder_parting;
enum {
    SUNDER_PARTING_LEFT = 0,
    SUNDER_PARTING_KICKED = 1,
    SUNDER_PARTING_TIMED_OUT = 2,
    SUNDER_PARTING_RESTARTED =
        3,  ///< The server has loaded a snapshot, or a repair has failed. The client joins again by itself.
    SUNDER_PARTING_FULL = 4,
    SUNDER_PARTING_OTHER_PROTOCOL = 5,
    SUNDER_PARTING_OTHER_GAME = 6,
    SUNDER_PARTING_OTHER_ASSETS = 7,
    SUNDER_PARTING_OTHER_STRESS = 8,
    SUNDER_PARTING_MALFORMED = 9,
    SUNDER_PARTING_TOO_SLOW = 10,  ///< It has fallen further behind than ServerDef::max_backlog.
};

/// A static string that names the cause. Null if there is no such value.
SUNDER_C_API const char* sunder_describe_parting(sunder_parting parting);

/// One datagram. It may be lost, repeated or overtaken.
typedef struct sunder_packet {
    uint32_t struct_size;
    sunder_peer_id to;
    sunder_bytes bytes;
    bool is_bulk;  ///< It carries a snapshot or a repair, at ServerDef::join_kbps.
} sunder_packet;

/// For the game's physics. The world has been told already.
typedef struct sunder_correction {
    uint32_t struct_size;
    sunder_island_id body;
    sunder_motion motion;
    bool is_held;  ///< It rests, or is carried by snapshots: it need not be simulated until its next correction.
} sunder_correction;

/// Bytes of the game's own that every peer gets after the same tick, in the same order.
typedef struct sunder_input {
    uint32_t struct_size;
    sunder_peer_id from;
    sunder_bytes bytes;
} sunder_input;

/// Totals for one connection. Bytes are those of packets, without the transport's headers.
typedef struct sunder_link_stats {
    uint32_t struct_size;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t packets_sent;
    uint64_t packets_lost;  ///< Of those sent that needed an answer.
    uint64_t backlog;       ///< Bytes that the far end has yet to acknowledge.
    float round_trip;       ///< Ticks.
} sunder_link_stats;

typedef uint8_t sunder_request_kind;
enum {
    SUNDER_REQUEST_KIND_BULLET = 0,
    SUNDER_REQUEST_KIND_BLAST = 1,
    SUNDER_REQUEST_KIND_IMPACT = 2,
    SUNDER_REQUEST_KIND_SLICE = 3,
    SUNDER_REQUEST_KIND_CARVE = 4,
    SUNDER_REQUEST_KIND_CUTOUT = 5,
    SUNDER_REQUEST_KIND_FILL = 6,
    SUNDER_REQUEST_KIND_CLAIM = 7,
};

/// What a client asks for, in world space as it saw it.
typedef struct sunder_request {
    uint32_t struct_size;

    sunder_peer_id from;
    sunder_request_kind kind;
    uint64_t tick;  ///< The one that it showed, but at most 250 ms ago.
    sunder_dvec3 at;
    sunder_dvec3 direction;  ///< Of a bullet or an impact; the normal of a slice; from a blast's `at` to its other end.
    float energy;
    float reach;  ///< Metres from `at` that it can act at: a bullet's range, or the radius of a ball around the rest.
    sunder_cause cause;     ///< `who` is `from`, and the tags are those of its kind and the game's own.
    sunder_island_id body;  ///< Of a claim.
} sunder_request;

/// Called within a server's step, for requests within the limits. It may change `who` of the request's cause, and ask
/// questions of the world and the server.
typedef bool (*sunder_approve)(void* context, const sunder_request* request, uint64_t* who);

/// The game's say in what clients do.
typedef struct sunder_referee {
    uint32_t struct_size;
    void* context;
    sunder_approve approve;
} sunder_referee;

/// What is past these is refused without asking the referee.
typedef struct sunder_request_limits {
    /// Requests a second from one client, which can also come at once after a pause. A long one counts once for each
    /// 128 bytes.
    float rate;
    float input_rate;  ///< Bytes a second, with 4 more for each input. Those beyond it are held back.

    float energy;
    float range;     ///< Metres, of a bullet.
    float diameter;  ///< Likewise.
    float reach;     ///< Metres, of all else. A slice needs a radius, and a cutout a depth.
    uint32_t chunks;
    float speed;  ///< m/s, of a body that a client owns.
} sunder_request_limits;

/// The size of a material's debris under which it is cosmetic.
typedef struct sunder_local_size {
    uint32_t material;  ///< Material::id.
    float below;        ///< Metres.
} sunder_local_size;

SUNDER_SPAN(sunder_local_size_span, sunder_local_size);

typedef struct sunder_server_def {
    uint32_t struct_size;
    uint64_t game_version;  ///< A client with another is refused.
    const char* level;      ///< What clients are to load. It is copied, and not sent if over 1,024 bytes.
    uint32_t max_clients;   ///< Up to 1,024.
    uint32_t tick_rate;     ///< Steps a second, from 10 to 240.

    sunder_carry carry;
    bool blends_linearly;  ///< Snapshots then hold no velocities. Otherwise they are blended by Hermite curves.

    /// A body that is smaller than this many metres along every axis is cosmetic: each peer moves its own.
    float local_below;
    sunder_local_size_span local_sizes;  ///< In place of that. They are copied.

    float kbps;                ///< The most that one client is sent in a second, at least 32.
    float join_kbps;           ///< The same for snapshots and repairs, which are not counted in that.
    uint32_t packet_overhead;  ///< Bytes that the transport adds, up to 200: here IPv4, UDP and ENet.
    uint32_t ticks_a_packet;   ///< From 1 to 8.

    /// An input takes effect this many ticks after the one that its sender showed, or when it arrives if that is later.
    uint32_t input_delay;

    float timeout;         ///< Seconds of silence after which a client is dropped.
    uint32_t max_backlog;  ///< Bytes of commands that a client may be behind by.

    sunder_request_limits limits;
    const sunder_referee* referee;  ///< With none, every request is refused.
} sunder_server_def;

typedef struct sunder_peer_left {
    uint32_t struct_size;
    sunder_peer_id peer;
    sunder_parting parting;
} sunder_peer_left;

/// A client's state has been found to differ, and it is sent the part again. 0 stands for the anchors and zones.
typedef struct sunder_part_repaired {
    uint32_t struct_size;
    sunder_peer_id peer;
    sunder_part_id part;
} sunder_part_repaired;

SUNDER_LIST(sunder_peer_left_list, sunder_peer_left);
SUNDER_SPAN(sunder_peer_id_span, sunder_peer_id);
SUNDER_LIST(sunder_part_repaired_list, sunder_part_repaired);
SUNDER_LIST(sunder_correction_list, sunder_correction);
SUNDER_LIST(sunder_blast_list, sunder_blast);
SUNDER_LIST(sunder_input_list, sunder_input);

/// What has happened since the step before. Apply `left` before `joined`.
typedef struct sunder_server_events {
    uint32_t struct_size;
    sunder_peer_left_list left;  ///< Those that were refused for their assets too, which have never joined.
    sunder_peer_id_span joined;
    sunder_part_repaired_list repaired;
    sunder_correction_list corrections;  ///< From the owners of bodies.
    sunder_blast_list blasts;            ///< Those of clients, for the game's physics to push loose things with.
    sunder_input_list inputs;
} sunder_server_events;

/// The world must have no other server or client.
SUNDER_C_API sunder_status sunder_server_create(sunder_world world, const sunder_server_def* def, sunder_server* out);
SUNDER_C_API sunder_status sunder_server_destroy(sunder_server server);

/// Any bytes are safe. A peer that is not known yet is let in if they are a greeting.
SUNDER_C_API sunder_status sunder_server_receive(sunder_server server, sunder_peer_id from, sunder_bytes packet);

/// In place of the world's step.
SUNDER_C_API sunder_status sunder_server_step(sunder_server server, double budget, const sunder_step_stats** out);
SUNDER_C_API sunder_status sunder_server_get_events(sunder_server server, const sunder_server_events** out);

SUNDER_LIST(sunder_packet_list, sunder_packet);

/// Call it once a tick, also while the world is paused.
SUNDER_C_API sunder_status sunder_server_send(sunder_server server, sunder_packet_list* out);
SUNDER_C_API sunder_status sunder_server_disconnect(sunder_server server, sunder_peer_id peer, sunder_parting parting);
SUNDER_C_API sunder_status sunder_server_get_peers(sunder_server server, sunder_peer_id_span* out);
SUNDER_C_API sunder_status sunder_server_get_stats(sunder_server server, sunder_peer_id peer,
                                                   const sunder_link_stats** found);

/// Whether every client has acknowledged all commands, and where each body rests.
SUNDER_C_API sunder_status sunder_server_is_drained(sunder_server server, bool* out);
SUNDER_C_API sunder_status sunder_server_set_carry(sunder_server server, sunder_part_id part, sunder_carry carry);
SUNDER_C_API sunder_status sunder_server_is_resting(sunder_server server, sunder_island_id body, bool* out);

/// Bodies near this point get more of the client's bandwidth.
SUNDER_C_API sunder_status sunder_server_set_view(sunder_server server, sunder_peer_id peer, sunder_dvec3 at);

/// Hands a body to a client's physics, or with 0 takes it back.
SUNDER_C_API sunder_status sunder_server_set_owner(sunder_server server, sunder_island_id body, sunder_peer_id peer);
SUNDER_C_API sunder_status sunder_server_get_owner(sunder_server server, sunder_island_id body, sunder_peer_id* out);

/// Up to 256 bytes that every peer gets after the same tick.
SUNDER_C_API sunder_status sunder_server_send_input(sunder_server server, sunder_bytes bytes);

/// Against the matter and the poses as they were after `tick`, but at most 250 ms ago.
SUNDER_C_API sunder_status sunder_server_cast_ray(sunder_server server, uint64_t tick, sunder_dvec3 from,
                                                  sunder_dvec3 direction, double range, const sunder_ray_hit** found);

typedef uint8_t sunder_client_phase;
enum {
    SUNDER_CLIENT_PHASE_GREETING = 0,
    SUNDER_CLIENT_PHASE_JOINING = 1,
    SUNDER_CLIENT_PHASE_PLAYING = 2,
    SUNDER_CLIENT_PHASE_PARTED = 3,
};

typedef struct sunder_client_def {
    uint32_t struct_size;
    uint64_t game_version;

    /// Ticks, up to 60, by which it shows the world behind the latest news, so that late packets are still in time.
    uint32_t delay;

    bool predicts;   ///< Its own damage shows at its next step, without waiting for the server.
    bool only_asks;  ///< It leaves as soon as it knows the server's `level`, so its world may be empty.
    float timeout;   ///< Seconds of silence after which it gives up.
} sunder_client_def;

/// Requests are numbered from 1, in the order in which they were made.
typedef struct sunder_verdict {
    uint32_t struct_size;
    uint32_t request;
    bool is_approved;
} sunder_verdict;

typedef struct sunder_owner_changed {
    uint32_t struct_size;
    sunder_island_id body;
    bool is_own;
} sunder_owner_changed;

SUNDER_LIST(sunder_verdict_list, sunder_verdict);
SUNDER_LIST(sunder_owner_changed_list, sunder_owner_changed);

/// Of the last step.
typedef struct sunder_client_events {
    uint32_t struct_size;
    bool has_loaded;  ///< The world has been replaced by the server's, as by a load.
    sunder_correction_list corrections;
    sunder_blast_list blasts;  ///< For the game's physics to push loose things with.
    sunder_input_list inputs;
    sunder_verdict_list verdicts;
    sunder_owner_changed_list owners_changed;
    sunder_part_id_span repaired;  ///< They differed from the server's. 0 stands for the anchors and zones.
} sunder_client_events;

typedef struct sunder_client_stats {
    uint32_t struct_size;
    const sunder_link_stats* link;
    uint32_t requests;      ///< Made so far, so the number of the last.
    uint32_t predicted;     ///< Those that are showing now, and wait for their verdict.
    uint64_t rollbacks;     ///< How often they have been taken back to let the server's commands go first.
    uint32_t ticks_behind;  ///< The latest tick that it has heard of, less the one that it shows.
} sunder_client_stats;

/// The world must know the server's shapes, and have no other server or client. Its state will be replaced.
SUNDER_C_API sunder_status sunder_client_create(sunder_world world, const sunder_client_def* def, sunder_client* out);
SUNDER_C_API sunder_status sunder_client_destroy(sunder_client client);

/// Any bytes are safe.
SUNDER_C_API sunder_status sunder_client_receive(sunder_client client, sunder_bytes packet);

/// How many steps to take in this tick of the game's: mostly 1, none while it waits, and up to 4 to catch up.
SUNDER_C_API sunder_status sunder_client_steps_due(sunder_client client, uint32_t* out);
SUNDER_C_API sunder_status sunder_client_step(sunder_client client, double budget, const sunder_step_stats** out);
SUNDER_C_API sunder_status sunder_client_get_events(sunder_client client, const sunder_client_events** out);

/// Call it once a tick of the game's.
SUNDER_C_API sunder_status sunder_client_send(sunder_client client, sunder_packet_list* out);
SUNDER_C_API sunder_status sunder_client_leave(sunder_client client);
SUNDER_C_API sunder_status sunder_client_get_phase(sunder_client client, sunder_client_phase* out);
SUNDER_C_API sunder_status sunder_client_get_parting(sunder_client client, sunder_parting* out);
SUNDER_C_API sunder_status sunder_client_get_reason(sunder_client client, const char** out);
SUNDER_C_API sunder_status sunder_client_get_level(sunder_client client, const char** out);
SUNDER_C_API sunder_status sunder_client_get_stats(sunder_client client, const sunder_client_stats** out);
SUNDER_C_API sunder_status sunder_client_is_drained(sunder_client client, bool* out);

// Requests. They fail unless it is playing, with 256 waiting for their verdict, or if they take over 4,096 bytes.

SUNDER_C_API sunder_status sunder_client_submit_bullet(sunder_client client, const sunder_bullet* bullet);
SUNDER_C_API sunder_status sunder_client_submit_blast(sunder_client client, const sunder_blast* blast);
SUNDER_C_API sunder_status sunder_client_submit_impact(sunder_client client, const sunder_impact* impact);
SUNDER_C_API sunder_status sunder_client_submit_slice(sunder_client client, const sunder_slice* slice);
SUNDER_C_API sunder_status sunder_client_submit_carve(sunder_client client, const sunder_carve* carve);
SUNDER_C_API sunder_status sunder_client_submit_convex_carve(sunder_client client, const sunder_convex_carve* carve);
SUNDER_C_API sunder_status sunder_client_submit_cutout(sunder_client client, const sunder_cutout* cutout);
SUNDER_C_API sunder_status sunder_client_submit_fill(sunder_client client, const sunder_fill* fill);

/// Asks to own a body. While it does, what the game tells the world of its motion goes to the server.
SUNDER_C_API sunder_status sunder_client_claim(sunder_client client, sunder_island_id body);
SUNDER_C_API sunder_status sunder_client_release(sunder_client client, sunder_island_id body);
SUNDER_C_API sunder_status sunder_client_owns(sunder_client client, sunder_island_id body, bool* out);
SUNDER_C_API sunder_status sunder_client_send_input(sunder_client client, sunder_bytes bytes);
SUNDER_C_API sunder_status sunder_client_set_view(sunder_client client, sunder_dvec3 at);

/// Where to draw a body: its pose, with the jumps of corrections spread over the following ticks.
SUNDER_C_API sunder_status sunder_client_get_shown_pose(sunder_client client, sunder_island_id body,
                                                        sunder_transform* out);

#ifdef __cplusplus
}
#endif
