#include "sunder/set_piece.h"

#include <algorithm>

#include "base/float_mode.h"
#include "geometry/mesh/mesh_fields.h"
#include "geometry/mesh/well_formed.h"
#include "world/command.h"
#include "world/saving/envelope.h"

// Making, writing and reading set pieces. docs/formats.md gives the layout.

namespace sunder {

template <class Archive, Is<Clip::Key> T>
void fields(Archive& archive, T& key) {
    archive(key.frame, key.place, key.rotation);
}

template <class Archive, Is<Clip> T>
void fields(Archive& archive, T& clip) {
    archive(clip.mesh, clip.pivot, clip.first_frame, clip.end_frame, clip.keys);
}

namespace {

constexpr Format set_piece_format{"SNDP", 1, "it is not a Sunder set piece", "the set piece is damaged or cut short",
                                  "the set piece is from a later version of Sunder"};

constexpr u32 most_frames = 1'000'000;

/// Metres: half the side of the anchor that pins a part of the aftermath.
constexpr float pin_size = 0.02f;

bool is_sound(const Mesh& mesh) {
    return is_well_formed(mesh.view()) && mesh.indices.size() == 3 * mesh.materials.size() &&
           std::all_of(mesh.positions.begin(), mesh.positions.end(), is_in_world<float>);
}

bool is_sound(const Clip& clip, u32 frames) {
    u32 next = 0;
    for (const Clip::Key& key : clip.keys) {
        const Vec4& turn = key.rotation;
        const Transform pose{to_double(key.place), {turn.x, turn.y, turn.z, turn.w}};
        if (key.frame < next || key.frame >= frames || !check(pose)) return false;
        next = key.frame + 1;
    }
    return clip.first_frame < clip.end_frame && clip.end_frame <= frames && is_in_world(clip.pivot) &&
           is_sound(clip.mesh);
}

Status check_recording(const SetPiece& own) {
    if (!is_between(own.frames, 1, most_frames))
        return {Error::over_limit, "a set piece does not have from 1 to 1,000,000 frames"};
    if (own.aftermath.parts.size() > 2 || own.aftermath.anchors.size() != own.aftermath.parts.size())
        return {Error::malformed, "an aftermath does not have one or two parts, each with an anchor"};
    if (std::all_of(own.clips.begin(), own.clips.end(), [&](const Clip& clip) { return is_sound(clip, own.frames); }))
        return {};
    return {Error::malformed, "a clip's frames, keys or mesh do not fit"};
}

Vec3 middle_of_largest_face(std::span<const ChunkSource> sources) {
    float most = -1;
    Vec3 middle{};
    for (const ChunkSource& source : sources) {
        for (std::size_t first = 0; first < source.mesh.indices.size(); first += 3) {
            const auto corner = [&](u32 k) { return source.mesh.positions[source.mesh.indices[first + k]]; };
            const float area = length_squared(cross(corner(1) - corner(0), corner(2) - corner(0)));
            if (area > most) middle = (corner(0) + corner(1) + corner(2)) * (1.0f / 3);
            most = greater(most, area);
        }
    }
    return middle;
}

/// One small anchor holds all of it, however its pieces lie.
Status add_pinned(std::span<const ChunkSource> sources, const Material& material, Workspace& workspace, Asset& out) {
    PartDef part{.material = material, .damage_scale = 0};
    const BakeDef def{.sources = sources, .holds_together = true, .inside = 0, .prepare = {.keep_closed = true}};
    if (const Status status = bake(def, workspace, part.shape); !status) return status;
    const Vec3 middle = middle_of_largest_face(sources);
    out.parts.push_back(part);
    out.anchors.push_back(padded({middle, middle}, greater(pin_size, largest(abs(middle)) * 1e-6f)));
    return {};
}

}  // namespace

Transform Clip::pose(u32 frame) const {
    const FloatMode mode;
    if (keys.empty()) return {};
    const Key* next =
        std::partition_point(keys.begin(), keys.end(), [&](const Key& key) { return key.frame <= frame; });
    const Key& before = next == keys.begin() ? *next : next[-1];
    const Key& after = next == keys.end() ? before : *next;
    const float share = &after == &before
                            ? 0
                            : static_cast<float>(frame - before.frame) / static_cast<float>(after.frame - before.frame);
    const float side = dot(xyz(before.rotation), xyz(after.rotation)) + before.rotation.w * after.rotation.w;
    const Vec4 turn = before.rotation * (1 - share) + after.rotation * (side < 0 ? -share : share);
    const double scale = 1 / std::sqrt(length_squared(to_double(xyz(turn))) + double{turn.w} * turn.w);
    return compose({to_double(before.place + (after.place - before.place) * share),
                    {turn.x * scale, turn.y * scale, turn.z * scale, turn.w * scale}},
                   {-to_double(pivot)});
}

Status make_aftermath(const MeshView& standing, std::span<const Mesh> bodies, const Material& material,
                      Workspace& workspace, Asset& out) {
    const FloatMode mode;
    std::vector<ChunkSource> rubble;
    for (const Mesh& body : bodies) {
        // A crumb that has fallen far may have lost its volume to rounding.
        if (PreparedMesh prepared; prepare(body.view(), {.keep_closed = true}, prepared))
            rubble.push_back({body.view()});
    }
    ChunkSource remains{standing};
    if (standing.indices.empty()) {
        if (rubble.empty()) return {Error::empty, "nothing is left at the end of the recording"};
        const auto smallest =
            std::min_element(rubble.begin(), rubble.end(), [](const ChunkSource& a, const ChunkSource& b) {
                return largest(size_of(bounds_of(a.mesh.positions))) < largest(size_of(bounds_of(b.mesh.positions)));
            });
        remains = *smallest;
        rubble.erase(smallest);
    }
    Asset asset;
    Status status = add_pinned({&remains, 1}, material, workspace, asset);
    if (status && !rubble.empty()) status = add_pinned(rubble, material, workspace, asset);
    if (status) out = std::move(asset);
    return status;
}

Status write_set_piece(const SetPiece& set_piece, Buffer<u8>& out) {
    const FloatMode mode;
    Buffer<u8> intact;
    Buffer<u8> aftermath;
    Status status = write_asset(set_piece.intact, intact);
    if (status) status = write_asset(set_piece.aftermath, aftermath);
    if (status) status = check_recording(set_piece);
    if (!status) return status;
    begin_envelope(set_piece_format, out);
    ByteWriter writer(out);
    writer(intact, aftermath, set_piece.frames, count_of(set_piece.clips));
    for (const Clip& clip : set_piece.clips) writer(clip);
    end_envelope(out);
    return {};
}

Status read_set_piece(std::span<const u8> bytes, std::string_view name, SetPiece& out) {
    const FloatMode mode;
    if (const Status status = open_envelope(set_piece_format, bytes); !status) return status;
    ByteReader reader(bytes);
    SetPiece own;
    reader.require(bool(read_asset(reader.get_bytes(), name, own.intact)));
    reader.require(bool(read_asset(reader.get_bytes(), std::string(name) + "#aftermath", own.aftermath)));
    reader(own.frames);
    for (u32 count = reader.get_count(); count > 0 && reader.ok(); --count) reader(own.clips.emplace_back());
    if (!reader.ok() || !reader.at_end() || !check_recording(own)) return {Error::damaged, set_piece_format.damaged};
    out = std::move(own);
    return {};
}

}  // namespace sunder
