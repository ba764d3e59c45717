#include "matter/solid/lump.h"

#include <algorithm>

#include "base/range.h"
#include "geometry/fracture/workspace.h"
#include "matter/solid/solid_shape.h"

namespace sunder {

void Lump::finish() {
    bounds = bounds_of(mesh.positions);
    triangles.resize(mesh.indices.size() / 3);
    std::memcpy(triangles.data(), mesh.indices.data(), triangles.size() * sizeof(Triangle));
    find_run_bounds({mesh.positions, triangles, bounds}, runs);
}

void Lump::set_carving(std::shared_ptr<const carve::Carving> own_carving, std::shared_ptr<const Lump> own_skin) {
    carving = std::move(own_carving);
    skin = std::move(own_skin);
    bounds = carving->bounds;
    mass = carving->mass;
}

void Lump::weigh() {
    const DVec3 reference = center_of(bounds);
    MomentSum sum;
    for (const Triangle& triangle : triangles) {
        const auto [a, b, c] = surface().corners(triangle);
        sum.add(a - reference, b - reference, c - reference, dot(a - reference, cross(b - a, c - a)));
    }
    mass = mass_properties(sum.of_volume(), reference);
}

Box Lump::room() const {
    const float reach = largest(max(abs(bounds.min), abs(bounds.max)));
    return padded(bounds, static_cast<float>(largest(size_of(bounds))) + reach * 1e-5f);
}

// Overlapping shells count more than once, so the volume may be many times that of its bounds.
bool Lump::has_likely_mass() const {
    const double size = largest(size_of(room()));
    const Symmetric3& m = mass.inertia;
    return mass.volume > 1e-40 && mass.volume <= 1e3 * size * size * size &&
           squared_distance(room(), mass.centroid) == 0 &&
           largest(max(abs(DVec3{m.xx, m.yy, m.zz}), abs(DVec3{m.xy, m.xz, m.yz}))) <=
               1e3 * size * size * size * size * size;
}

void append_lump(const Lump& lump, u32 tile, const SolidLook& look, Scratch& scratch, Mesh& mesh) {
    if (lump.carving == nullptr) return append_mesh(lump.mesh.view(), {}, mesh);
    auto& dresser = scratch.get<carve::Dresser>();
    if (tile != 0) return dresser.dress(*lump.carving->patch_in(tile), look.outfit(*lump.skin), mesh);
    for (const carve::Carving::Entry& entry : lump.carving->entries)
        dresser.dress(*entry.patch, look.outfit(*lump.skin), mesh);
}

Status prepare_lump(const Lump& lump, const SolidLook& look, Scratch& scratch, PreparedMesh& out) {
    Mesh dressed;
    if (lump.carving != nullptr) append_lump(lump, 0, look, scratch, dressed);
    return prepare((lump.carving != nullptr ? dressed : lump.mesh).view(), {.keep_closed = true}, out);
}

void fill_hulls(const Lump& lump, const SolidLook& look, Workspace& workspace) {
    PreparedMesh prepared;
    if (lump.colliders.hulls.empty() && prepare_lump(lump, look, workspace.data().scratch, prepared))
        make_hulls(prepared, workspace, lump.colliders);
}

bool is_sound(const Mesh& mesh, const Mesh& like) {
    const std::size_t count = mesh.positions.size();
    const auto fits = [&](const auto& own, const auto& model) { return own.size() == (model.empty() ? 0 : count); };
    bool sound =
        fits(mesh.normals, like.normals) && fits(mesh.tangents, like.tangents) && fits(mesh.colors, like.colors);
    for (u32 set = 0; set < limits::uv_sets; ++set) sound = sound && fits(mesh.uvs[set], like.uvs[set]);
    return sound && !mesh.materials.empty() && mesh.indices.size() == 3 * mesh.materials.size() &&
           *std::max_element(mesh.indices.begin(), mesh.indices.end()) < count;
}

std::shared_ptr<Lump> lump_of(const Pieces& pieces, std::span<const u32> numbers) {
    auto lump = share<Lump>();
    for (const u32 number : numbers) {
        append_mesh(pieces.mesh(number), pieces.origin, lump->mesh);
        add_hulls(pieces, pieces.pieces[number], lump->colliders);
    }
    lump->finish();
    lump->mass = pieces.pieces[numbers[0]].mass;
    lump->mass.centroid += to_double(pieces.origin);
    if (numbers.size() > 1) lump->weigh();
    return lump;
}

ContactPatch patch_of(const Pieces& pieces, const Bond& bond) {
    return {bond.area, bond.centroid + to_double(pieces.origin), to_double(bond.normal), bond.section};
}

void append_mesh(const MeshView& source, Vec3 offset, Mesh& mesh) {
    const u32 first = count_of(mesh.positions);
    mesh.indices.append(source.indices);
    for (u32& index : std::span(mesh.indices).last(first != 0 ? source.indices.size() : 0)) index += first;
    mesh.positions.append(source.positions);
    for (Vec3& position : std::span(mesh.positions).last(offset != Vec3{} ? source.positions.size() : 0))
        position += offset;
    mesh.normals.append(source.normals);
    mesh.tangents.append(source.tangents);
    mesh.colors.append(source.colors);
    for (u32 set = 0; set < limits::uv_sets; ++set) mesh.uvs[set].append(source.uvs[set]);
    mesh.materials.append(source.materials);
}

void add_hulls(const Pieces& pieces, const Piece& piece, Colliders& out) {
    const u32 first = count_of(out.points);
    for (u32 hull = piece.hulls.first; hull < end_of(piece.hulls); ++hull) add_hull(pieces.hull(hull), out);
    for (Vec3& point : part_of(out.points, range_since(first, out.points))) point += pieces.origin;
}

}  // namespace sunder
