#include "geometry/carve/carving.h"

#include <algorithm>

#include "base/index_table.h"

namespace sunder::carve {

template <class Archive, Is<Face> T>
void fields(Archive& archive, T& face) {
    archive(face.points[0], face.points[1], face.points[2], face.looks[0], face.looks[1], face.looks[2]);
    archive(face.body, face.kind);
}

namespace {

constexpr i32 normal_steps = 32767;

/// Between the lower half of the octahedron and the corners of the square that it is laid out on.
DVec2 folded(DVec2 v) {
    return {(1 - std::abs(v.y)) * (v.x < 0 ? -1 : 1), (1 - std::abs(v.x)) * (v.y < 0 ? -1 : 1)};
}

bool is_sound(const Patch& patch, u32 sources) {
    return !patch.faces.empty() && std::all_of(patch.faces.begin(), patch.faces.end(), [&](const Face& face) {
        const auto [a, b, c] = face.points;
        return greater(greater(a, b), c) < patch.points.size() && face.kind <= Face::Kind::last &&
               patch.points[a] != patch.points[b] && patch.points[b] != patch.points[c] &&
               patch.points[c] != patch.points[a] &&
               (!face.is_skin() || greater(greater(face.looks[0], face.looks[1]), face.looks[2]) < sources);
    });
}

/// An edge and its reverse cancel, so this sums to zero over a closed surface.
u64 boundary_of(const Patch& patch) {
    u64 sum = 0;
    for (const Face& face : patch.faces) {
        for (u32 k = 0; k < 3; ++k) {
            const u64 from = sunder::hash_of(patch.points[face.points[k]]) + face.body;
            const u64 to = sunder::hash_of(patch.points[face.points[(k + 1) % 3]]) + face.body;
            sum += mix(mix(from) + to) - mix(mix(to) + from);
        }
    }
    return sum;
}

}  // namespace

u32 pack_normal(DVec3 normal) {
    const double size = sum_of(abs(normal));
    DVec2 place = size > 0 ? DVec2{normal.x, normal.y} * (1 / size) : DVec2{};
    if (normal.z < 0) place = folded(place);
    const auto whole = [](double value) { return static_cast<u32>(round_even(value * normal_steps) + normal_steps); };
    return whole(place.x) << 16 | whole(place.y);
}

Vec3 unpack_normal(u32 packed) {
    const i32 x = static_cast<i32>(packed >> 16) - normal_steps;
    const i32 y = static_cast<i32>(packed & 0xffff) - normal_steps;
    const i32 z = normal_steps - std::abs(x) - std::abs(y);
    const auto unfolded = [&](i32 own) { return z >= 0 ? own : own < 0 ? own - z : own + z; };
    const Vec3 normal = to_float(Vector3<i32>{unfolded(x), unfolded(y), z});
    const float size = length(normal);
    return {normal.x / size, normal.y / size, normal.z / size};
}

Face::Kind round_kind(DVec3 normal) {
    const u32 axis = largest_axis(abs(normal));
    return static_cast<Face::Kind>(static_cast<u32>(Face::Kind::round) + 2 * axis +
                                   (component(normal, axis) > 0 ? 1 : 0));
}

void Patch::finish(DVec3 reference) {
    bounds = sunder::bounds_of(points);
    MomentSum sum;
    for (const Face& face : faces) {
        const DVec3 a = to_double(points[face.points[0]]) - reference;
        const DVec3 b = to_double(points[face.points[1]]) - reference;
        const DVec3 c = to_double(points[face.points[2]]) - reference;
        sum.add(a, b, c, dot(a, cross(b - a, c - a)));
    }
    moments = sum.of_volume();
}

void Carving::finish() {
    bounds = empty_box();
    face_count = 0;
    Moments sum;
    for (const Entry& entry : entries) {
        enclose(bounds, entry.bounds);
        sum += entry.patch->moments;
        face_count += count_of(entry.patch->faces);
    }
    mass = sum.measure > 0 ? mass_properties(sum, center_of(space)) : MassProperties{};
}

Carving Carving::of(std::shared_ptr<Patch> patch, const Box& space, bool is_one_shell) {
    Carving carving;
    carving.space = space;
    carving.is_one_shell = is_one_shell;
    patch->finish(center_of(space));
    const Box bounds = patch->bounds;
    carving.entries.push_back({root_tile, bounds, std::move(patch)});
    carving.finish();
    return carving;
}

const Patch* Carving::patch_in(u32 tile) const {
    if (tile == 0 || level_of(tile) > deepest_level) return nullptr;
    const auto entry = std::partition_point(entries.begin(), entries.end(),
                                            [&](const Entry& own) { return start_of(own.tile) < start_of(tile); });
    return entry != entries.end() && entry->tile == tile ? entry->patch.get() : nullptr;
}

void find_changed_tiles(const Carving& before, const Carving& after, Buffer<u32>& tiles) {
    auto old = before.entries.begin();
    for (const Carving::Entry& entry : after.entries) {
        for (; old != before.entries.end() && old->tile != entry.tile && start_of(old->tile) <= start_of(entry.tile);
             ++old) {
            tiles.push_back(old->tile);
        }
        const bool was_there = old != before.entries.end() && old->tile == entry.tile;
        if (!was_there || old->patch != entry.patch) tiles.push_back(entry.tile);
        if (was_there) ++old;
    }
    for (; old != before.entries.end(); ++old) tiles.push_back(old->tile);
}

u64 hash_of(const Carving& carving) {
    FieldHasher add;
    add(carving.is_one_shell);
    for (const Carving::Entry& entry : carving.entries) {
        const Patch& patch = *entry.patch;
        if (patch.hash == 0) patch.hash = hash_fields(patch.points, patch.faces);
        add(entry.tile, patch.hash);
    }
    return add.value();
}

void write(const Carving& carving, ByteWriter& writer) {
    writer(carving.is_one_shell, count_of(carving.entries));
    for (const Carving::Entry& entry : carving.entries) writer(entry.tile, entry.patch->points, entry.patch->faces);
}

Carving read_carving(ByteReader& reader, const Box& space, u32 sources) {
    Carving carving;
    carving.space = space;
    reader(carving.is_one_shell);
    u32 next_start = 0;
    u64 boundary = 0;
    for (u32 count = reader.get_count(); count > 0; --count) {
        const u32 tile = reader.get<u32>();
        const auto patch = share<Patch>();
        reader(patch->points, patch->faces);
        const bool is_next = tile != 0 && level_of(tile) <= deepest_level && start_of(tile) >= next_start;
        if (!reader.require(is_next && is_sound(*patch, sources))) return {};
        next_start = end_of_tile(tile);
        boundary += boundary_of(*patch);
        patch->finish(center_of(space));
        carving.entries.push_back({tile, patch->bounds, patch});
    }
    reader.require(boundary == 0 && !carving.entries.empty());
    carving.finish();
    return carving;
}

}  // namespace sunder::carve
