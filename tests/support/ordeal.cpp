#include "support/ordeal.h"

#include <algorithm>

#include "base/box.h"
#include "support/bunker.h"
#include "support/grounds.h"

namespace sunder::invariants {
namespace {

constexpr std::size_t most_commands = 48;

/// Eight bytes.
struct Move {
    u8 sort, x, y, z, way, size, power, subject;

    /// On a lattice of 1/16 m, or a hair off it.
    DVec3 at() const {
        const auto along = [](u8 byte) {
            constexpr std::array<double, 7> nudges{0, 0, 0, 1e-6, -1e-4, 0.003, 0.03};
            return byte % 37 / 16.0 - 0.125 + nudges[byte / 37];
        };
        return {along(x), along(y), along(z)};
    }

    DVec3 direction() const {
        const DVec3 own = to_double(Vector3<int>{way % 5 - 2, way / 5 % 5 - 2, way / 25 % 5 - 2});
        return own == DVec3{} ? DVec3{0, 0, -1} : normalized(own);
    }

    Rotation rotation() const {
        const DVec3 axis = direction() * (way < 125 ? 0 : 0.6);
        return {axis.x, axis.y, axis.z, way < 125 ? 1 : 0.8};
    }

    float reach() const { return static_cast<float>(1 + size % 32) / (size < 224 ? 32 : 1024); }
    float energy() const { return static_cast<float>((1 + power % 8) << power / 12); }
};

WorldDef def_of(u8 settings) {
    return {.order = static_cast<Order>(settings % 2), .stress = {.mode = static_cast<StressMode>(settings / 2 % 3)}};
}

World empty_world(const WorldDef& def) {
    World world(def);
    for (const PartDef& part : every_kind()) world.add_shape(part.shape);
    return world;
}

class Ordeal {
public:
    explicit Ordeal(u8 settings) : def_(def_of(settings)), world_(empty_world(def_)) {
        world_.add_anchor(sites::floor);
        for (u32 index = 0; index < every_kind().size(); ++index) {
            if (settings >= 192 || (settings / 6 + index) % 8 < 4) world_.add_part(every_kind()[index]);
        }
        begin_log();
        whole_ = accounted_volume(world_);
    }

    Fault make(const Move& move) {
        const u32 sort = move.sort % 32;
        sort < 20 ? damage(move, sort % 10) : edit(move, sort - 20);
        return move.sort < 96 ? Fault() : step(move.sort < 160 ? 5.0 * move.subject : World::unlimited);
    }

    Fault finish() {
        Buffer<u8> snapshot, again, log;
        if (!world_.save(snapshot)) return "it cannot be saved";
        world_.write_log(log);
        const u64 hash = world_.hash();
        if (Fault fault = step(0); !fault.empty()) return fault;
        if (Fault fault = check_meshes(world_); !fault.empty()) return fault;
        if (whole_ && !(std::abs(accounted_volume(world_) - *whole_) < 1e-4)) return "volume is unaccounted for";

        World copy = empty_world(def_);
        if (!copy.load(snapshot) || copy.hash() != hash) return "its snapshot gives another world";
        if (!copy.save(again) || !std::equal(snapshot.begin(), snapshot.end(), again.begin(), again.end()))
            return "it saves differently";
        if (!copy.load(start_) || !copy.replay(log)) return "its log is refused";
        return copy.save(again) && copy.hash() == hash ? "" : "its log gives another world";
    }

private:
    void begin_log() {
        if (!world_.save(start_)) std::abort();
        world_.start_log();
    }

    Fault step(double budget) {
        world_.step(budget);
        const Fault fault = listener_.keep_up(world_);
        return fault.empty() ? check_islands(world_) : fault;
    }

    // A refusal is no fault.
    void damage(const Move& move, u32 sort) {
        const DVec3 at = move.at(), way = move.direction();
        const float reach = move.reach(), energy = move.energy();
        const DVec3 half = DVec3{1, 1 + move.subject % 4 * 0.5, 0.5} * reach;
        const std::optional<DVec3> to = move.subject < 64 ? std::optional(at + way) : std::nullopt;
        const std::array<Vec2, 4> ring{
            {{-reach, 0}, {reach, 0}, {move.subject % 2 == 0 ? reach : -reach, reach}, {0, reach}}};
        const std::array<Ring, 1> rings{ring};
        const std::array<Plane, 2> planes{{{way, 0}, {-way, reach}}};
        const Transform place{at, move.rotation()};
        const Cause cause{1, move.subject < 32 ? tags::contact : Tags{}};
        const auto submit = [&](const auto& own) { static_cast<void>(world_.submit(own)); };
        if (sort <= 1) submit(Bullet{at - way * sort, way, energy, sort == 0 ? reach / 8 : 0.00762f});
        if (sort == 2) submit(Blast{at, reach, energy, to, 0.5f, {}, move.subject % 8U, Norm::manhattan});
        if (sort == 3) submit(Impact{at, way, energy, reach, {}, cause});
        if (sort == 4) submit(Slice{at, way, move.subject < 128 ? reach : 0});
        if (sort == 5) submit(Carve{at, {}, reach / 2, {}, to});
        if (sort == 6) submit(Carve{at, half, 0, {}, {}, move.rotation()});
        if (sort == 7) submit(Cutout{rings, place, move.subject < 128 ? reach : 4, move.power < 128 ? 0 : energy});
        if (sort == 8) submit(ConvexCarve{planes, {}, place});
        if (sort == 9) submit(Fill{at, move.power < 128 ? half : DVec3{}, move.power < 64 ? 0 : reach / 2, {}, to});
    }

    void edit(const Move& move, u32 sort) {
        const PartId part{1U + move.subject % 6};
        const PieceId piece = piece_of(part, move.size), other = piece_of(PartId{1U + move.way % 6}, move.power);
        const Box box{to_float(move.at()), to_float(move.at() + DVec3{1, 1, 1} * move.reach())};
        const IslandId body = world_.bodies().empty() ? ground : world_.bodies()[move.subject % world_.bodies().size()];
        if (sort == 0) move.size < 128 ? world_.remove(body) : world_.remove(piece);
        if (sort == 1) world_.set_motion(body, {{move.direction() * move.reach(), move.rotation()}, {}, move.at()});
        if (sort == 2) static_cast<void>(world_.add_bond(piece, other, move.at(), move.reach() / 100));
        if (sort == 3) break_a_bond(part, move.size);
        if (sort == 4) move.size < 192 ? world_.reset(part) : world_.reset();
        if (sort == 5) move.size < 192 ? world_.remove(part) : world_.remove(AnchorId{1U + move.subject % 2});
        if (sort == 6) add_part(move);
        if (sort == 7) world_.add_anchor(box);
        if (sort == 8) move.size < 192 ? void(world_.add_zone(box, move.power % 3)) : world_.remove(ZoneId{1});
        if (sort == 9) static_cast<void>(world_.set_damage_scale(part, move.power % 3));
        if (sort == 10) world_.unload(part, box);
        if (sort == 11) reload();
    }

    PieceId piece_of(PartId part, u32 choice) const {
        const std::span<const PieceInfo> pieces = world_.pieces(part);
        return pieces.empty() ? PieceId{} : pieces[choice % pieces.size()].id;
    }

    void break_a_bond(PartId part, u32 choice) {
        const std::span<const BondInfo> bonds = world_.bonds(part);
        if (!bonds.empty()) world_.break_bond(bonds[choice % bonds.size()].a, bonds[choice % bonds.size()].b);
    }

    void add_part(const Move& move) {
        if (++parts_added_ > 3) return;
        PartDef def = every_kind()[move.subject % every_kind().size()];
        def.placement = {move.at(), move.rotation()};
        def.loose = move.size < 32;
        world_.add_part(def);
        whole_.reset();
    }

    void reload() {
        begin_log();
        if (world_.load(start_)) world_.start_log();
    }

    WorldDef def_;
    World world_;
    Listener listener_;
    Buffer<u8> start_;             ///< The snapshot that its log begins with.
    std::optional<double> whole_;  ///< m³, while it has only the parts that it began with.
    u32 parts_added_ = 0;
};

}  // namespace

const std::vector<PartDef>& every_kind() {
    constexpr Material coarse{.max_depth = 2, .pieces_per_hit = 5};
    static const std::vector<PartDef> parts{
        {.shape = grounds::terrain({.name = "soil", .box = {{}, {2, 0.5f, 1}}, .cell = 0.1f}), .material = dirt},
        {sites::structure(sites::grid_blocks(2, 2, 2, 0.5f), "blocks"), brick, {{0, 0.5, 0}}},
        {sites::solid(Box{{0, 1.5f, 0}, {2, 1.75f, 1}}, "slab"), coarse},
        {sites::panel(2, 1.75f, 0.0625f), drywall, {{0, 0, 1}}},
        {grounds::voxels({.name = "post", .box = {{}, {0.5f, 1, 0.5f}}, .cell = 0.05f}), stone, {{1.5, 0.5, 0}}},
        {grounds::sprite({.name = "sign", .size = {80, 70}}), concrete, {{0, 0, 1.0625}}},
        {sites::baked_with_solid_leaves({{1, 0, 1.0625f}, {2, 0.5f, 1.5f}}, 1), coarse},
        {sites::panel(0.75f, 1, 0.01f, 0.25f), glass, {{1, 0, 1.75}}}};
    return parts;
}

Fault run_ordeal(std::span<const u8> script) {
    if (script.empty()) return {};
    Ordeal ordeal(script[0]);
    for (std::size_t index = 0; index < lesser((script.size() - 1) / sizeof(Move), most_commands); ++index) {
        Move move{};
        std::memcpy(&move, &script[1 + index * sizeof(Move)], sizeof move);
        if (Fault fault = ordeal.make(move); !fault.empty())
            return "after command " + std::to_string(index) + ", " + fault;
    }
    return ordeal.finish();
}

}  // namespace sunder::invariants
