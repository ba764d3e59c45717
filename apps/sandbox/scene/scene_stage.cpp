#include "apps/sandbox/scene/scene_stage.h"

#include "apps/sandbox/scene/overlays.h"
#include "apps/sandbox/scene/stock_textures.h"
#include "io/vectors.h"

namespace sunder::sandbox {

namespace {

/// The floor is the highest anchor under all the parts, if there is one, or else lies under the ground mesh.
Bounds bounds_of(const io::Scene& scene) {
    const io::Script& script = scene.script;
    Bounds bounds;
    const auto add = [&](const PartDef& part) {
        const Box box = io::placed_bounds(part);
        bounds.add(io::to_glm(box.min));
        bounds.add(io::to_glm(box.max));
    };
    for (const io::ScriptPart& part : script.parts) add(part.def);
    for (std::size_t index = 0; index < scene.set_pieces.size(); ++index) {
        const Asset intact = placed(scene.set_pieces[index].recording->intact, script.set_pieces[index].placement);
        for (const PartDef& part : intact.parts) add(part);
    }
    for (const Vec3 point : scene.ground_mesh.positions) bounds.low.y = std::min(bounds.low.y, point.y - 0.01f);
    std::optional<float> floor;
    for (const Box& anchor : script.anchors) {
        if (anchor.max.y <= bounds.low.y + script.contact_gap) floor = std::max(floor.value_or(-1e9f), anchor.max.y);
    }
    bounds.low.y = floor.value_or(bounds.low.y);
    return bounds;
}

/// With room on every side for what may fall from it, as a fraction of its height.
Bounds widened(const Bounds& bounds, float room) {
    const glm::vec3 margin = glm::vec3(room, 0, room) * (bounds.high.y - bounds.low.y);
    return {bounds.low - margin, bounds.high + margin};
}

io::Model look_of(const io::Scene& scene) {
    io::Model model;
    model.file = scene.file;
    model.finishes = scene.finishes;
    model.look = with_stock_textures(scene);
    return model;
}

}  // namespace

SceneStage::SceneStage(const io::Scene& scene, const apps::PlaybackDef& def)
    : scene_(scene), playback_(scene, def), bounds_(bounds_of(scene)), palette_(look_of(scene)) {}

void SceneStage::step() {
    stats_ = playback_.step();
    islands_.notice(playback_.world().events());
    if (stats_.commands_done > 0 || lines_shown_.stress) lines_.reset();
}

void SceneStage::run_to(std::uint64_t last) {
    stats_ = playback_.run_to(last);
    islands_ = {};
}

// In a flat scene the air can be aimed at too.
void SceneStage::fire(const Toolbox& toolbox, glm::vec2 point) {
    const glm::dvec4 far = glm::inverse(glm::dmat4(view_.to_clip)) * glm::dvec4(point, 1, 1);
    const glm::dvec3 eye(view_.eye);
    const glm::dvec3 direction = glm::normalize(glm::dvec3(far) / far.w - eye);
    const std::optional<RayHit> hit =
        playback_.world().cast_ray(io::from_glm(eye), io::from_glm(direction), limits::world_coordinate);
    const double distance = hit ? hit->distance : -eye.z / direction.z;
    if (!hit && !(scene_.script.is_flat && distance > 0 && distance < 10 * bounds_.radius())) return;
    glm::dvec3 at = eye + direction * distance;
    if (scene_.script.is_flat) at.z = 0;
    playback_.add(toolbox.use(at, direction));
}

void SceneStage::update_batches() {
    IslandBodies::Batches stale = islands_.update(scene_, playback_.world());
    if (clips_.update(scene_, playback_)) stale.set();
    for (std::size_t batch = 0; batch < stale.size(); ++batch) {
        if (!stale[batch]) continue;
        Bodies bodies = islands_.surfaces(batch, scene_, playback_.set_pieces());
        if (batch == 0) clips_.add_to(bodies, islands_.count(), scene_);
        if (batch < batches_.size()) {
            batches_[batch] = GpuBodies(bodies, Edges::none);
        } else {
            batches_.emplace_back(bodies, Edges::none);
        }
        lines_.reset();
    }
}

void SceneStage::update_lines(const Settings& settings) {
    const Overlays wanted{settings.show_bonds, settings.show_stress, settings.show_anchors};
    if (lines_ && wanted == lines_shown_) return;
    Bodies lines;
    if (settings.show_bonds) add_bond_lines(playback_.world(), islands_, lines);
    if (settings.show_stress) add_stress_lines(playback_.world(), islands_, lines);
    if (settings.show_anchors) {
        const float margin = bounds_.radius() / 8;
        add_anchor_lines(playback_.world(), {bounds_.low - margin, bounds_.high + margin}, lines);
    }
    lines_.emplace(lines, Edges::none);
    lines_shown_ = wanted;
}

void SceneStage::draw(Renderer& renderer, const Settings& settings, glm::ivec2 size) {
    const World& world = playback_.world();
    update_batches();
    update_lines(settings);
    if (!lines_) return;
    view_ = settings.camera.view(widened(bounds_, 0.2f), float(size.x) / float(size.y));
    std::vector<glm::mat4> poses = islands_.poses(world);
    clips_.append_poses(playback_, poses);
    renderer.draw({.size = size,
                   .view = view_,
                   .arrangement = {std::move(poses), widened(bounds_, 0.8f)},
                   .bodies = batches_,
                   .palette = palette_,
                   .lines = &*lines_,
                   .tints_bodies = settings.tint_pieces});
}

}  // namespace sunder::sandbox
