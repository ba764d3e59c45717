#include "matter/solid/solid_shape.h"
#include "matter/stretch.h"

// Scaled and mirrored copies of solid shapes.

namespace sunder {
namespace {

std::shared_ptr<const Lump> stretched(const Lump& lump, const Stretch& map) {
    const std::shared_ptr<Lump> copy = share<Lump>();
    copy->mesh = lump.mesh;
    map.apply_in_place(copy->mesh);
    copy->mass = map.apply(lump.mass);
    copy->colliders = lump.colliders;
    for (Vec3& point : copy->colliders.points) point = map.apply(point);
    map.keep_outward(copy->colliders.hull_indices);
    copy->finish();
    return copy;
}

ContactPatch stretched(const ContactPatch& patch, const Stretch& map) {
    const DVec3 face = map.apply_to_face(normalized(patch.normal));
    const double growth = length(face);
    return {patch.area * growth, map.apply(patch.centroid), normalized(face), map.apply(patch.section) * growth};
}

}  // namespace

Status SolidShape::stretch(const Stretch& map, std::string_view own_name, Shape& out) const {
    if (!is_baked()) {
        Mesh mesh = tree.chunks[0].lump->mesh;
        map.apply_in_place(mesh);
        return make_solid_again(mesh, look, own_name, out);
    }
    const auto copy = share<SolidShape>();
    copy->look = look;
    copy->leaves_break = leaves_break;
    copy->tree.support_level = tree.support_level;
    for (const Chunk& chunk : tree.chunks)
        copy->tree.chunks.push_back({stretched(*chunk.lump, map), chunk.parent, chunk.threshold, chunk.is_state});
    for (const InnerBond& bond : tree.bonds) copy->tree.bonds.push_back({bond.a, bond.b, stretched(bond.patch, map)});
    copy->tree.finish();
    if (const Status status = copy->seal(own_name); !status) return status;
    out = Shape(copy);
    return {};
}

}  // namespace sunder
