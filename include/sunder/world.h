#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "sunder/events.h"
#include "sunder/hooks.h"
#include "sunder/queries.h"
#include "sunder/tasks.h"

namespace sunder {

/// What decides the tick at which a worker's result is taken. The result itself is the same.
enum class Pace : std::uint8_t {
    counted,      ///< Work counts alone, so that a run repeats tick for tick. A step may wait for a late worker.
    when_ready,   ///< The first step after the worker has finished. No step waits.
    synchronous,  ///< For debugging: each step does all that is waiting, on the calling thread, whatever its budget.
};

/// Which waiting command goes first. A log, and a server's clients, get the order that was taken.
enum class Order : std::uint8_t {
    as_submitted,  ///< So the budget never changes the result.

    /// Bullets, then other damage and the removal of bodies, then what contacts and stress break. Damage that waits for
    /// a worker is passed by any to other parts, and nothing passes other commands. Contact damage lapses after 30
    /// steps. Bullets, and damage that has been with a worker for three steps, may take four times a step's budget.
    by_urgency,
};

/// The hooks must outlive the world.
struct WorldDef {
    float contact_gap = 1e-4f;  ///< Metres. Faces this close touch.

    /// From one step to the next, from 1e-4 to 1. Workers are counted on for half of it, and overloaded bonds wear.
    float step_seconds = 1.0f / 60;

    Pace pace = Pace::counted;
    Order order = Order::as_submitted;
    StressDef stress{};
    TaskSystem* tasks = nullptr;
    Allocator* allocator = nullptr;
    Profiler* profiler = nullptr;
    RegionStore* store = nullptr;

    /// Bytes that it takes at the start, and gives back when an allocation fails, to finish the work in hand with.
    std::uint64_t spare_memory = 0;
};

struct WorldData;

/// Parts, and all that has happened to them. For one thread at a time.
///
/// Whatever changes the world is a command: it is queued, and takes effect in a later `step`, in its `Order`. The
/// state is a pure function of the shapes and the commands. Budgets and workers change when it is reached, never what
/// it is. A command with a number that is not finite or is past sunder/limits.h is refused: it returns a failed Status,
/// or the id 0.
class SUNDER_API World {
public:
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    explicit World(const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    // Building. Parts and anchors that are added one after another are bonded before anything is let fall, so their
    // order does not matter. They bond to what stands, never to a moving body.

    PartId add_part(const PartDef& def);
    AnchorId add_anchor(const Box& box);
    void remove(PartId part);
    void remove(AnchorId anchor);
    void remove(IslandId body, std::uint64_t who = 0);
    void remove(PieceId piece, std::uint64_t who = 0);

    /// Bonds two pieces of one island that need not touch, as a bolt would. `at` is in the rest frame. A new part that
    /// touches nothing has become a body by then, so it cannot be hung this way.
    Status add_bond(PieceId a, PieceId b, DVec3 at, float area);
    void break_bond(PieceId a, PieceId b, std::uint64_t who = 0);

    /// Makes a part, or every part, whole again where it was built.
    void reset(PartId part);
    void reset();

    // Protection. Damage is multiplied by the scales of its part, its bond and the zones around it. They range from 0,
    // which is unbreakable, to 255. A zone is a box in the rest frame, so it stays with matter that moves.

    Status set_damage_scale(PartId part, float scale);
    Status set_damage_scale(PieceId a, PieceId b, float scale);
    void set_immunity(PartId part, Tags immune_to);
    ZoneId add_zone(const Box& box, float damage_scale);
    void remove(ZoneId zone);

    // Damage. It is aimed at bodies where they are now, and reaches whatever they have split into by its turn.

    Status submit(const Bullet& bullet);
    Status submit(const Blast& blast);
    Status submit(const Impact& impact);
    Status submit(const Slice& slice);
    Status submit(const Carve& carve);
    Status submit(const ConvexCarve& carve);
    Status submit(const Cutout& cutout);
    Status submit(const Fill& fill);

    /// Starts on the costly part of a blast with spare work and workers, and changes nothing. `commit` then submits it,
    /// and uses what is still valid. The result is that of `submit`.
    PlanId plan(const Blast& blast);
    Status commit(PlanId plan);
    void cancel(PlanId plan);

    /// Carries out commands until `budget` is spent (but see Order), at about 1,000 units a ms, and publishes `events`.
    StepStats step(double budget = unlimited);

    /// Whether no command is waiting.
    bool is_idle() const;
    std::uint64_t tick() const;    ///< The number of steps so far.
    const Events& events() const;  ///< Of the last step.

    /// Tells the world where the game's physics has moved a body. That is not a command, and is not in the hash.
    void set_motion(IslandId body, const Motion& motion);

    // Stress. Loads and answers are not state; what fails is, by commands that a step gives itself.

    /// Replaces the forces that come from `source`, a number of the game's own. They act until they are replaced, and
    /// turn with their bodies. The strongest since the last solve are never skipped.
    Status set_loads(std::uint64_t source, std::span<const Load> loads);

    const StressDef& stress() const;
    void set_stress_role(StressRole role);  ///< A change forgets all loads.

    /// Whether everything has been solved and nothing is failing. Until then the next two are estimates, and may leave
    /// out what has just changed. A body is solved only while its loads could matter.
    bool is_stress_settled() const;
    std::span<const BondStress> stresses(IslandId island = ground) const;
    std::span<const Reaction> reactions() const;  ///< One for each anchor, unless stress is off.

    // Looking. These see what has been committed. What they return is valid until the next call of the same name, or of
    // one that carries out commands: `step`, `save`, `load`, `start_log` and `replay`.

    std::optional<PartInfo> part(PartId id) const;
    std::optional<IslandInfo> island(IslandId id) const;  ///< For `ground` this visits every piece.
    std::optional<PieceInfo> piece(PieceId id) const;
    std::optional<Box> anchor(AnchorId id) const;
    std::span<const PartId> parts() const;
    std::span<const AnchorId> anchors() const;
    std::span<const IslandId> bodies() const;
    std::span<const MeshId> meshes(IslandId id) const;
    std::span<const PieceInfo> pieces(PartId id) const;
    std::span<const BondInfo> bonds(PartId id) const;  ///< Each that has an end in the part, once.
    double removed_volume() const;                     ///< m³ that commands have taken away, less what fills added.

    /// In the frame of the part's shape, with triangles sorted by material. Built when asked for. Closed, unless
    /// it is one tile: tiles meet corner to corner, and are closed together.
    MeshView mesh(MeshId id) const;

    /// A surface's decals, chips, splinters and fittings, to be drawn with `mesh`. They have no mass and stop nothing.
    MeshView decorations(MeshId id) const;
    Transform transform(MeshId id) const;  ///< From that frame to where it is now.
    const PartMesh& part_mesh(PartId id) const;

    /// For movement. Those of a surface are a few prisms that ignore small holes; those of one tile are its exact
    /// triangles.
    const Colliders& colliders(MeshId id) const;
    const Colliders& colliders(IslandId body) const;  ///< Those of all its meshes.

    /// The edges of a sprite or a flat surface, to within `tolerance` metres. Those of one tile are closed along its
    /// borders.
    const Polygons& outlines(MeshId id, float tolerance = 0) const;

    /// What those enclose, as convex polygons of at most `max_corners` corners. Box2D takes 8.
    const Polygons& convex_polygons(MeshId id, float tolerance = 0, std::uint32_t max_corners = 8) const;

    // Terrain, voxels and sprites. docs/volumes.md is their manual. Answers last as those above do.

    std::optional<CellLayout> cell_layout(PartId id) const;

    /// What terrain has on `ground` at a level of detail, to be drawn in place of its tiles.
    MeshView terrain_mesh(PartId id, const TerrainBlock& block) const;

    /// Fills `out`, which must have room for the block of cells, X first and then Y, with the substance of each voxel
    /// or pixel that the part has in an island, or 0.
    void read_cells(PartId id, IslandId island, Int3 first, Int3 size, std::span<std::uint8_t> out) const;

    /// Packs the edited bricks in a box of the rest frame and hands them to the world's `store`, or keeps them packed
    /// if it has none. That changes no result: whatever needs one brings it back.
    void unload(PartId id, const Box& region);

    /// Brings them back ahead of need. A brick that the store fails to return is not drawn and takes no damage.
    Status reload(PartId id, const Box& region);

    // Exact queries, in world space. An answer is valid until the next query.

    std::optional<RayHit> cast_ray(DVec3 from, DVec3 direction, double range = 1000) const;
    std::span<const PieceId> overlap_sphere(DVec3 center, double radius) const;
    std::span<const PieceId> overlap_box(DVec3 center, DVec3 half_size) const;

    /// What the bullet would pass through, in order, without firing it.
    std::span<const Passage> penetrate(const Bullet& bullet) const;

    /// From 0 to 1: how much of a ball around `point` is hidden from `source`, judged by 13 rays.
    float cover(DVec3 source, DVec3 point, double radius = 0.3) const;

    /// Hangs something of the game's on the piece nearest to `at`, within `search`, or returns 0. It follows that piece
    /// through every break, and `events` tell when it loses support.
    AttachmentId attach(DVec3 at, double search = 0.1);
    void detach(AttachmentId id);
    std::optional<PieceInfo> attached_piece(AttachmentId id) const;

    /// Whether nothing lies between two points but matter that `Material::is_clear`. Bodies count.
    bool has_line_of_sight(DVec3 from, DVec3 to) const;

    // Barriers. They are not commands, and are kept up to date by each step. Lists are valid until the next of these
    // calls or step.

    /// Returns 0 if `def` is past its limits. Its openings are first found by the next step.
    BarrierId add_barrier(const BarrierDef& def);
    void remove(BarrierId barrier);  ///< Its openings go without events.
    std::optional<BarrierInfo> barrier(BarrierId id) const;
    std::span<const Opening> openings(BarrierId id) const;  ///< In the order of their ids. They do not overlap.

    /// Rectangles that opaque matter covers wholly, largest first. They do not overlap.
    std::span<const BarrierRectangle> occluders(BarrierId id, const OccluderQuery& query = {}) const;

    /// From 0 to 1: the share of the energy of a sound that gets through. 1 if there is no such barrier.
    float sound_transmission(BarrierId id, float hertz = 500) const;

    // Saving. Snapshots and logs hold no shapes: the world that reads one must know them.

    /// Makes a shape known for `load` and `replay`, in place of any of the same name. `add_part` does so too.
    void add_shape(const Shape& shape);

    /// Of the committed state, not of the tick or of motion. The same on every platform.
    std::uint64_t hash() const;
    std::uint64_t hash(PartId part) const;

    /// Finishes the commands that are waiting, and replaces `out` with a snapshot. It fails, and empties `out`, past
    /// limits::saved_pieces or if `store` does not return a brick.
    Status save(Buffer<std::uint8_t>& out);

    /// Replaces the state and drops waiting commands; the next step's events rebuild the game's view. Parts whose shape
    /// has changed since the save are reset, and listed in `reset_parts`. On failure nothing changes.
    Status load(std::span<const std::uint8_t> snapshot, Buffer<PartId>* reset_parts = nullptr);

    /// Finishes the commands that are waiting, and records all later ones until `stop_log` or `load`.
    void start_log();
    void write_log(Buffer<std::uint8_t>& out) const;
    void stop_log();

    /// Queues a log's commands, each for as many ticks from now as it came after `start_log`. The world must be in the
    /// state that it was in then. On failure nothing is queued. A world that judges stress follows it from then on.
    Status replay(std::span<const std::uint8_t> log);

    WorldData& data() const { return *data_; }  ///< For the library's own use.

private:
    std::unique_ptr<WorldData> data_;
};

}  // namespace sunder
