#include "apps/sandbox/scene/scene_stage.h"

#include "apps/sandbox/scene/overlays.h"
#include "apps/sandbox/scene/props.h"

namespace sunder::sandbox {

Bounds bounds_of(const Session& session, float room) {
    const glm::vec3 low = io::to_glm(session.bounds().min), high = io::to_glm(session.bounds().max);
    const glm::vec3 margin = glm::vec3(room, 0, room) * (high.y - low.y);
    return {low - margin, high + margin};
}

void SceneStage::catch_up() {
    if (std::exchange(generation_, session_.generation()) == session_.generation()) return;
    const io::Scene& scene = session_.scene();
    io::Model looks = stock_.dress(scene);
    looks.finishes.push_back({io::add_material(looks.look, {.name = "props", .roughness = 0.45f}), true, false, true});
    if (looks.finishes != looks_.finishes || looks.look.materials != looks_.look.materials) palette_.emplace(looks);
    looks_ = std::move(looks);

    Bodies fixtures = model_props(looks_.finishes.back().material);
    fixtures.add(0, scene.ground_mesh.view(), looks_.finishes);
    bodies_ = GpuBodies(std::move(fixtures), Edges::none);
    islands_.emplace(session_, looks_.finishes, last_prop + 1);
    particles_.emplace(session_.bounds());
    marks_.reset();
    colliders_.reset();
    poses_.clear();
    poses_before_.clear();
}

void SceneStage::notice() {
    catch_up();
    const Events& events = session_.world().events();
    islands_->notice(events);
    particles_->advance(events, session_.cues());
    const bool has_changed = session_.stats().commands_done > 0 || !events.meshes_changed.empty();
    if (has_changed) colliders_.reset();
    if (has_changed || marked_.stress || marked_.navigation) marks_.reset();
}

void SceneStage::update_overlays(const Settings& settings) {
    if (!marks_ || marked_ != settings.overlays) {
        marked_ = settings.overlays;
        marks_.emplace(marks_of(session_, *islands_, marked_), Edges::none);
    }
    if (!settings.show_colliders) colliders_.reset();
    if (settings.show_colliders && !colliders_)
        colliders_.emplace(colliders_of(session_.world(), *islands_), Edges::creases);
}

std::vector<glm::mat4> SceneStage::poses(const Shot& shot) {
    const std::vector<std::uint32_t> newcomers = islands_->update(bodies_);
    if (const std::uint64_t tick = session_.world().tick(); tick != posed_tick_) {
        poses_before_ = tick == posed_tick_ + 1 ? std::move(poses_) : std::vector<glm::mat4>();
        posed_tick_ = tick;
    }
    poses_ = islands_->poses();
    pose_props(session_, poses_);

    // A pose of zeros is of something that is not there.
    poses_before_.resize(poses_.size(), glm::mat4(0));
    for (const std::uint32_t body : newcomers) poses_before_[body] = glm::mat4(0);
    std::vector<glm::mat4> shown = poses_;
    for (std::size_t body = 0; body < shown.size(); ++body) {
        if (shown[body][3][3] * poses_before_[body][3][3] != 0)
            shown[body] += (poses_before_[body] - shown[body]) * shot.lag;
    }
    if (shot.shows_hands) pose_hands(session_.player(), shot.view, shown);
    return shown;
}

void SceneStage::draw(Renderer& renderer, const Settings& settings, const Shot& shot) {
    catch_up();
    const Arrangement arrangement{poses(shot), bounds_of(session_, 0.8f)};
    update_overlays(settings);
    const Specks specks = particles_->specks(shot.view.eye, shot.lag);
    renderer.draw({.size = shot.size,
                   .view = shot.view,
                   .arrangement = arrangement,
                   .bodies = bodies_,
                   .palette = *palette_,
                   .overlay = colliders_ ? &*colliders_ : nullptr,
                   .marks = &*marks_,
                   .specks = settings.hides_dust ? nullptr : &specks,
                   .is_outdoors = session_.level().start.has_value(),
                   .tints_bodies = settings.tint_pieces});
}

}  // namespace sunder::sandbox
