#include <algorithm>

#include "base/disjoint_sets.h"
#include "geometry/mesh/mesh_fields.h"
#include "matter/range_fields.h"
#include "matter/solid/solid_shape.h"

// The stored form of a baked shape. docs/formats.md gives its layout.

namespace sunder {

// clang-format off
template <class A, Is<Hull> T> void fields(A& a, T& h) { a(h.points, h.triangles); }
template <class A, Is<InnerBond> T> void fields(A& a, T& b) { a(b.a, b.b, b.patch.area, b.patch.centroid, b.patch.normal, b.patch.section); }
// clang-format on

namespace {

template <class Archive, class T>
void visit_lump(Archive& archive, T& lump) {
    archive(lump.mesh, lump.mass, lump.colliders.hulls, lump.colliders.points, lump.colliders.hull_indices);
}

template <class Archive>
void write_contents(Archive& archive, const SolidShape& shape) {
    const ChunkTree& tree = shape.tree;
    archive(shape.leaves_break, shape.look.inside, shape.look.uv_density, tree.support_level, count_of(tree.chunks));
    for (const Chunk& chunk : tree.chunks) {
        archive(chunk.parent, chunk.threshold, chunk.is_state);
        visit_lump(archive, *chunk.lump);
    }
    archive(tree.bonds);
}

bool has_sound_hulls(const Lump& lump) {
    const Colliders& colliders = lump.colliders;
    const auto is_sound = [&](const Hull& hull) {
        if (u64{hull.points.first} + hull.points.count > colliders.points.size()) return false;
        if (3 * (u64{hull.triangles.first} + hull.triangles.count) > colliders.hull_indices.size()) return false;
        const std::span<const u8> indices =
            part_of(colliders.hull_indices, {3 * hull.triangles.first, 3 * hull.triangles.count});
        return hull.points.count >= 4 && hull.points.count <= limits::hull_vertices && hull.triangles.count >= 4 &&
               hull.triangles.count <= 2 * hull.points.count &&
               *std::max_element(indices.begin(), indices.end()) < hull.points.count;
    };
    return !colliders.hulls.empty() && colliders.hulls.size() <= colliders.points.size() / 4 &&
           std::all_of(colliders.hulls.begin(), colliders.hulls.end(), is_sound) &&
           contains(lump.room(), bounds_of(colliders.points));
}

bool read_chunk(ByteReader& reader, Vector<Chunk>& chunks) {
    const std::shared_ptr<Lump> lump = share<Lump>();
    Chunk& chunk = chunks.emplace_back(Chunk{lump});
    reader(chunk.parent, chunk.threshold, chunk.is_state);
    visit_lump(reader, *lump);
    const Mesh& first = chunks[0].lump->mesh;
    if (!reader.require(is_between(chunk.threshold, 0.001f, 1e6) && is_sound(lump->mesh, first))) return false;
    lump->finish();
    return reader.require(bool(check_box(lump->room())) && lump->has_likely_mass() && has_sound_hulls(*lump));
}

bool is_likely(const ContactPatch& patch, const Box& bounds) {
    const Symmetric3& s = patch.section;
    const double size = largest(size_of(bounds));
    return is_between(patch.area, 1e-30, 1e18) && is_between(length(patch.normal), 0.5, 2) &&
           squared_distance(bounds, patch.centroid) <= size * size &&
           largest(max(abs(DVec3{s.xx, s.yy, s.zz}), abs(DVec3{s.xy, s.xz, s.yz}))) <= patch.area * 100 * size * size;
}

}  // namespace

Status SolidShape::seal(std::string_view own_name) {
    name.assign(own_name);
    bounds = empty_box();
    for (const Chunk& chunk : tree.chunks) enclose(bounds, chunk.lump->bounds);
    FieldHasher hasher;
    write_contents(hasher, *this);
    hash = hasher.value();
    return check_box(bounds);
}

Status SolidShape::write(ByteWriter& writer) const {
    if (is_baked()) {
        writer(StoredKind::baked);
        write_contents(writer, *this);
    } else {
        writer(StoredKind::solid, tree.chunks[0].lump->mesh, look.inside, look.uv_density, look.cutouts);
    }
    return {};
}

Shape read_baked_shape(ByteReader& reader, std::string_view name) {
    const auto shape = share<SolidShape>();
    ChunkTree& tree = shape->tree;
    reader(shape->leaves_break, shape->look.inside, shape->look.uv_density, tree.support_level);
    reader.require(is_between(shape->look.uv_density, 1e-20f, 1e20f));
    for (u32 count = reader.get_count(); count > 0; --count) {
        if (!read_chunk(reader, tree.chunks)) return {};
    }
    reader(tree.bonds);
    if (!reader.require(reader.ok() && tree.finish() && bool(shape->seal(name)))) return {};
    const auto is_sound = [&](const InnerBond& bond) { return is_likely(bond.patch, shape->bounds); };
    return reader.require(std::all_of(tree.bonds.begin(), tree.bonds.end(), is_sound)) ? Shape(shape) : Shape();
}

std::optional<BakeInfo> SolidShape::describe() const {
    if (!is_baked()) return std::nullopt;
    BakeInfo info{.support_level = tree.support_level,
                  .pieces = count_of(tree.support()),
                  .bonds = count_of(tree.bonds),
                  .leaves_break = leaves_break};
    DisjointSets groups;
    groups.reset(count_of(tree.chunks));
    for (const InnerBond& bond : tree.bonds) groups.join(bond.a, bond.b);
    for (u32 index = 0; index < tree.chunks.size(); ++index) {
        const Chunk& chunk = tree.chunks[index];
        info.chunks.resize(greater<std::size_t>(info.chunks.size(), chunk.level + 1));
        ++info.chunks[chunk.level];
        info.states += chunk.is_state ? 1 : 0;
        info.leaves += chunk.children.count == 0 ? 1 : 0;
        info.groups += chunk.children.count == 0 && groups.find(index) == index ? 1 : 0;
        info.hulls += chunk.lump->colliders.hulls.size();
        info.triangles += chunk.lump->triangles.size();
        info.volume += chunk.level == 0 ? chunk.lump->mass.volume : 0;
    }
    return info;
}

}  // namespace sunder
