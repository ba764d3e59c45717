#pragma once

#include "geometry/mesh/material_sorter.h"
#include "world/answers/attachments.h"
#include "world/answers/barriers.h"
#include "world/command_queue.h"
#include "world/damage/damage_commit.h"
#include "world/damage/damage_planner.h"
#include "world/job_board.h"
#include "world/overlay.h"
#include "world/saving/shape_library.h"
#include "world/stress/shift.h"
#include "world/witness.h"

namespace sunder {

/// A piece whose bounds a ray enters.
struct PieceAhead {
    double distance;
    u32 node;
};

/// What the const functions of World fill and return.
struct Answers {
    Buffer<PartId> parts;
    Buffer<AnchorId> anchors;
    Buffer<MeshId> meshes;
    Buffer<PieceInfo> pieces;
    Buffer<BondInfo> bonds;
    Buffer<PieceId> overlaps;
    Buffer<BondStress> stresses;
    Buffer<Reaction> reactions;
    Mesh mesh;
    Mesh terrain_mesh;
    Mesh decorations;
    PartMesh part_mesh;
    Colliders colliders;
    Polygons outlines;
    Polygons convex_polygons;

    Mesh collision_mesh;
    Buffer<u32> numbers;
    Buffer<stress::Force> forces;
    Buffer<PieceAhead> ahead;
    Buffer<Seam> seams;
    Buffer<u32> vertex_pieces;
    MaterialSorter sorter;
    Workspace workspace;
    PieceFinder finder;
    SurfaceRoom room;
    Command bullet;
    DamagePlanner planner;
};

/// A blast whose jobs are under way before it has been submitted.
struct Plan {
    PlanId id;
    Blast blast;
};

struct Log {
    bool is_recording = false;
    u64 first_tick = 0;
    u64 first_hash = 0;
    u32 count = 0;
    Buffer<u8> commands;
};

/// The ids given out so far, which run ahead of the state while commands wait.
struct IssuedIds {
    u32 parts = 0;
    u32 anchors = 0;
    u32 zones = 0;
};

struct WorldData : Allocated {
    explicit WorldData(const WorldDef& own_def)
        : reserve(own_def.allocator, own_def.spare_memory), def{own_def, &reserve} {}

    Reserve reserve;
    WorldSetup def;
    State state;
    u64 tick = 0;
    ShapeLibrary shapes;

    CommandQueue queue;
    IssuedIds issued;
    bool needs_settling = false;  ///< The last command added a part or an anchor.
    PartId fullest_part{};        ///< The last that has been seen to run out of piece numbers.
    Log log;
    Buffer<Plan> plans;  ///< In the order of their ids.
    u32 plans_made = 0;

    Journal journal;
    Editor editor{state, journal};
    DamagePlanner planner;
    DamagePlanner guesser;
    DamageCommitter committer{state, journal, editor};
    JobBoard jobs{def};
    Buffer<Job*> guessed_jobs;

    /// Of the first command while it waits for its jobs. The sequence is 0 once the state has changed.
    u64 planned_sequence = 0;
    const DamagePlan* plan = nullptr;
    Buffer<Job*> planned_jobs;

    /// The commands that have been set aside in this step, and the parts that they reach.
    u32 set_aside = 0;
    Buffer<PartId> reserved_parts;

    Witness* witness = nullptr;
    bool is_follower = false;  ///< It is a client's.
    Overlay overlay{*this, def};

    /// Null if stress is off.
    const std::unique_ptr<stress::Analyst> analyst =
        def.stress.mode != StressMode::off ? std::make_unique<stress::Analyst>(state, def.stress, def.step_seconds)
                                           : nullptr;
    stress::Shift shift{def, state, analyst.get()};
    double stress_debt = 0;  ///< Work units that it has taken beyond its budgets.

    Events events;
    Attachments attachments;
    Barriers barriers;
    Answers answers;
};

/// Checks the queue's draft and adds it, for `due_tick` or at once.
Status enqueue(WorldData& world, u64 due_tick = 0, u32 ticket = 0);

/// The same for a command that has been checked and must not be refused, such as one of another world's. An id that it
/// gives out counts as issued.
void enqueue_checked(WorldData& world, u64 due_tick, u32 ticket = 0);

/// Has the parts and anchors that were just added settled. Any other command does this first.
void end_building(WorldData& world);

/// Carries out the commands that are due while the budget lasts, or with `finish_all` every one.
void run_commands(WorldData& world, double budget, bool finish_all, StepStats& stats);

/// Carries out every command that is waiting, and lifts predictions until the next step.
void finish_commands(WorldData& world);

/// As World::step. With `finish_all` it waits for workers at any pace.
StepStats step_world(WorldData& world, double budget, bool finish_all = false);

/// As World::set_motion, unseen by the witness. False if there is no such body or the motion is not sound.
bool place_body(WorldData& world, IslandId body, const Motion& motion);

// In stress/rounds.cpp.

/// Ends the analyst's shift, if it is on one, and queues what that has broken.
void collect_stress(WorldData& world);

/// Gives the analyst its share of a step's budget, and calls `carry_out` for each round of failures.
void run_stress(WorldData& world, double step_budget, StepStats& stats, void (*carry_out)(WorldData&, StepStats&));

/// Whether a step with this budget leaves stress to a worker, and what then ends the step.
bool has_stress_shifts(const WorldData& world, double step_budget);
void start_stress_shift(WorldData& world);

void set_stress_role(WorldData& world, StressRole role);

/// The numbers of its pieces, in rising order. Valid until the next answer is made.
std::span<const u32> numbers_in(WorldData& world, MeshId id);

/// Fails for a client's world, which takes no commands of the game's.
Status check_leads(const WorldData& world);

/// Fails while the world would not take so many more commands of damage or parts.
Status check_room(const WorldData& world, std::size_t commands = 1);

/// Takes the first command off the queue and into the log.
void retire_first(WorldData& world);

/// Ends the log with the commands that are waiting.
void stop_log(WorldData& world);

}  // namespace sunder
