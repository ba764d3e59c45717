#include "support/invariants.h"

#include <set>

#include "base/bytes.h"
#include "base/vector.h"
#include "support/measure.h"

namespace sunder::invariants {
namespace {

/// Merged voxel faces meet in T-junctions, so those meshes are only asked to have as much area facing each way.
bool is_closed(const World& world, PartId part, const MeshView& mesh) {
    if (world.part(part)->def.shape.kind() != "voxels") return measure::open_edges(mesh) == 0;
    DVec3 area{};
    for (u32 first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](u32 k) { return to_double(mesh.positions[mesh.indices[first + k]]); };
        area += cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    return length(area) < 1e-9;
}

std::string name_of(IslandId island) {
    return "island " + std::to_string(static_cast<u32>(island));
}

}  // namespace

std::vector<IslandId> all_islands(const World& world) {
    std::vector<IslandId> islands(world.bodies().begin(), world.bodies().end());
    islands.push_back(ground);
    return islands;
}

u64 look_of(const World& world, MeshId id) {
    u64 sum = 0;
    for (const MeshView& mesh : {world.mesh(id), world.decorations(id)}) {
        for (const u32 index : mesh.indices) sum += hash_fields(mesh.positions[index]);
    }
    return sum;
}

Fault check_islands(const World& world) {
    std::map<PieceId, PieceId> parents{{PieceId{}, PieceId{}}};
    std::map<PieceId, IslandId> islands{{PieceId{}, ground}};
    const std::span<const PartId> listed = world.parts();
    const std::vector<PartId> parts(listed.begin(), listed.end());
    for (const PartId part : parts) {
        for (const PieceInfo& piece : world.pieces(part)) {
            parents[piece.id] = piece.id;
            islands[piece.id] = piece.island;
        }
    }
    const auto root = [&](PieceId id) {
        for (id = id.part == PartId{} ? PieceId{} : id; parents.at(id) != id;) id = parents.at(id);
        return id;
    };
    for (const PartId part : parts) {
        for (const BondInfo& bond : world.bonds(part)) parents[root(bond.a)] = root(bond.b);
    }
    std::set<PieceId> roots;
    for (const auto& [id, island] : islands) {
        if (islands.at(root(id)) != island) return name_of(island) + " is bonded to another";
        roots.insert(root(id));
    }
    return roots.size() == world.bodies().size() + 1 ? "" : "an island does not hold together";
}

Fault check_meshes(const World& world) {
    for (const IslandId island : all_islands(world)) {
        double volume = 0;
        for (const PartId part : world.parts()) {
            const MeshView mesh = world.mesh({part, island});
            if (!is_closed(world, part, mesh))
                return name_of(island) + " has an open mesh of part " + std::to_string(static_cast<u32>(part));
            volume += measure::volume(mesh);
        }
        const double expected = world.island(island)->mass.volume;
        if (!(std::abs(volume - expected) <= 1e-5))
            return name_of(island) + " encloses " + std::to_string(volume) + " m³ of " + std::to_string(expected);
        const Colliders& colliders = world.colliders(island);
        const bool has_colliders = island == ground ? volume == 0 || !colliders.triangle_indices.empty()
                                                    : !colliders.hulls.empty() && colliders.triangle_indices.empty();
        if (!has_colliders) return name_of(island) + " has the wrong colliders";
    }
    return {};
}

double accounted_volume(const World& world) {
    double volume = world.removed_volume();
    for (const IslandId island : all_islands(world)) volume += world.island(island)->mass.volume;
    return volume;
}

Fault Listener::apply(const World& world) {
    const Events& events = world.events();
    for (const IslandId id : events.islands_removed) {
        if (bodies_.erase(id) == 0) return name_of(id) + " was removed, but never freed";
    }
    for (const IslandChanged& changed : events.islands_changed) {
        if (!bodies_.contains(changed.id)) return name_of(changed.id) + " has changed, but was never freed";
        bodies_[changed.id] = world.island(changed.id)->mass.volume;
    }
    for (const IslandFreed& freed : events.islands_freed) {
        if (!bodies_.emplace(freed.id, freed.mass.volume).second) return name_of(freed.id) + " was freed twice";
    }
    for (const auto& [id, removed] : events.meshes_changed) {
        if (removed && meshes_.erase(id) == 0) return "a mesh was removed, but never shown";
        if (!removed) meshes_[id] = look_of(world, id);
    }
    return {};
}

Fault Listener::keep_up(const World& world) {
    if (Fault fault = apply(world); !fault.empty()) return fault;
    std::map<IslandId, double> bodies;
    std::map<MeshId, u64> meshes;
    for (const IslandId island : all_islands(world)) {
        if (island != ground) bodies[island] = world.island(island)->mass.volume;
        for (const MeshId id : world.meshes(island)) meshes[id] = look_of(world, id);
    }
    return bodies != bodies_   ? "a body has changed unannounced"
           : meshes != meshes_ ? "a mesh has changed unannounced"
                               : "";
}

}  // namespace sunder::invariants
