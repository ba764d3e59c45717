#include "io/scene/animation.h"

#include <fmt/core.h>

#include "io/asset_file.h"
#include "io/require.h"
#include "io/scene/islands.h"
#include "io/scene/placing.h"

namespace sunder::io {

namespace {

float seconds_at(std::uint64_t frame) {
    return static_cast<float>(static_cast<double>(frame) / 60);
}

// It shows and hides half a frame early, so that a player which samples each frame never lands on the change.
NodeTrack track_of(const Clip& clip, std::uint32_t frames) {
    NodeTrack track;
    for (const Clip::Key& key : clip.keys) track.keys.push_back({seconds_at(key.frame), key.place, key.rotation});
    const float early = seconds_at(1) / 2;
    if (clip.first_frame > 0) track.appears = seconds_at(clip.first_frame) - early;
    if (clip.end_frame < frames) track.vanishes = seconds_at(clip.end_frame) - early;
    return track;
}

}  // namespace

void AnimationRecorder::record(const World& world) {
    for (const MeshChanged& changed : world.events().meshes_changed) {
        open_.erase(changed.id);
        if (!changed.removed) begin_clip(world, changed.id);
    }
    for (const auto& [id, index] : open_) {
        const std::optional<IslandInfo> body = id.island != ground ? world.island(id.island) : std::nullopt;
        if (body) add_pose(clips_[index], body->motion.pose);
        clips_[index].end_frame = frame_ + 1;
    }
    ++frame_;
}

void AnimationRecorder::begin_clip(const World& world, MeshId id) {
    const std::optional<PartInfo> part = world.part(id.part);
    if (!part) return;
    Clip clip{.first_frame = frame_};
    append_placed(scene_, part->def, world.mesh(id), {}, clip.mesh);
    append_placed(scene_, part->def, world.decorations(id), {}, clip.mesh);
    if (clip.mesh.indices.empty()) return;
    const std::optional<IslandInfo> body = id.island != ground ? world.island(id.island) : std::nullopt;
    if (body) clip.pivot = from_glm(glm::vec3(to_glm(body->mass.centroid)));
    open_[id] = clips_.size();
    clips_.push_back(std::move(clip));
    sources_.push_back(id);
}

// A body at rest gets keys only at the two ends of its rest.
void AnimationRecorder::add_pose(Clip& clip, const Transform& pose) const {
    Buffer<Clip::Key>& keys = clip.keys;
    const Rotation& r = pose.rotation;
    glm::vec4 turn(glm::normalize(glm::dvec4(r.x, r.y, r.z, r.w)));
    if (!keys.empty() && glm::dot(turn, to_glm(keys.back().rotation)) < 0) turn = -turn;
    const Clip::Key key{
        frame_, from_glm(glm::vec3(moved(to_matrix(pose), to_glm(clip.pivot)))), {turn.x, turn.y, turn.z, turn.w}};
    const auto is_same = [&](const Clip::Key& other) {
        return other.place == key.place && other.rotation == key.rotation;
    };
    if (keys.size() >= 2 && is_same(keys.back()) && is_same(keys[keys.size() - 2])) keys.pop_back();
    keys.push_back(key);
}

FileParts AnimationRecorder::as_glb() const {
    if (clips_.empty()) throw BadInput("there is nothing of the scene to animate");
    GlbWriter writer;
    for (std::size_t index = 0; index < clips_.size(); ++index) {
        const Clip& clip = clips_[index];
        const std::string name =
            fmt::format("part_{}_island_{}_frame_{}", static_cast<std::uint32_t>(sources_[index].part),
                        static_cast<std::uint32_t>(sources_[index].island), clip.first_frame);
        writer.add_node(name, clip.mesh.view(), scene_.finishes, clip.pivot, {}, track_of(clip, frame_));
    }
    return writer.close("scene", {}, {}, scene_.look);
}

// The scene's anchors were only the stage for the recording.
FileParts AnimationRecorder::as_set_piece(const World& world) const {
    if (!scene_.set_pieces.empty()) throw BadInput("a set piece cannot be made of a scene that has set pieces");
    SetPiece set_piece{.intact = asset_of(scene_), .frames = frame_, .clips = clips_};
    set_piece.intact.anchors.clear();
    std::vector<Mesh> bodies;
    for (const IslandInfo& island : islands_of(world)) {
        if (island.id != ground) bodies.push_back(island_mesh(scene_, world, island.id, island.motion.pose));
    }
    sunder::Material material = set_piece.intact.parts[0].material;
    material.is_clear = false;
    Workspace workspace;
    require(
        make_aftermath(island_mesh(scene_, world, ground).view(), bodies, material, workspace, set_piece.aftermath));
    return set_piece_as_file(std::move(set_piece), scene_);
}

}  // namespace sunder::io
