#include "apps/sandbox/play/show.h"

#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

Show::Show(const ShowDef& def, Renderer* renderer, Mixer* mixer)
    : session(def.session), settings(def.settings), renderer_(renderer) {
    if (!def.script.empty()) script_ = io::naming(def.script, [&] { return InputScript(io::read_file(def.script)); });
    for (const std::string& warning : session.scene().warnings) apps::warn(session.scene().file, warning);
    const bool has_player = session.level().start || !def.script.empty();
    settings.orbits = def.camera.is_given() || !has_player || !session.takes_part();
    if (session.scene().script.is_flat) settings.camera.yaw = settings.camera.pitch = 0;
    settings.camera = first_camera_ = def.camera.over(settings.camera);
    if (renderer != nullptr) stage_.emplace(session);
    if (mixer != nullptr) soundscape_.emplace(*mixer);
    session.on_step = [this] { notice(); };
}

void Show::notice() {
    meters.notice(session);
    if (stage_) stage_->notice();
    if (!soundscape_) return;
    const View seen = view(1, 0);
    soundscape_->notice(session, {seen.eye, glm::normalize(seen.target - seen.eye)}, pacing.speed);
}

void Show::tick(const Controls& controls, bool finishes) {
    // A client or a replay solves no stress, unless there is someone to see it.
    World& world = session.playback().world();
    const StressRole role = settings.overlays.stress ? StressRole::observe : StressRole::follow;
    if (world.stress().role != StressRole::judge && world.stress().role != role) world.set_stress_role(role);

    const glm::vec3 before = session.player().feet();
    const bool follows_script = !script_.is_done() && session.link().is_under_way();
    session.advance(follows_script ? script_.next() : controls, finishes);
    last_stride_ = session.player().feet() - before;
}

std::optional<InputScript::Camera> Show::script_camera() const {
    return keeps_script_camera_ && !settings.orbits ? script_.camera() : std::nullopt;
}

View Show::view(float aspect, float lag) const {
    if (settings.orbits) return settings.camera.view(bounds_of(session, 0.2f), aspect);
    if (const auto camera = script_camera()) return view_from(narrow(camera->eye), narrow(camera->target), aspect);
    const Ray& sight = session.player().view();
    const glm::vec3 eye = sight.from - last_stride_ * lag;
    return view_from(eye, eye + 10.0f * sight.direction, aspect);
}

void Show::switch_camera() {
    if (script_camera()) {
        keeps_script_camera_ = false;
        return;
    }
    settings.orbits = !settings.orbits;
    if (!settings.orbits) return;
    const Ray& sight = session.player().view();
    settings.camera = {};
    settings.camera.look(sight.at(-8) + upward * 8.0f, sight.at(12));
}

void Show::draw(glm::ivec2 size, float lag) {
    last_view_ = view(static_cast<float>(size.x) / static_cast<float>(size.y), lag);
    stage_->draw(*renderer_, settings, {last_view_, size, is_in_first_person(), lag});
}

Ray Show::ray_through(glm::vec2 point) const {
    const glm::dvec4 ahead = glm::inverse(glm::dmat4(last_view_.to_clip)) * glm::dvec4(point, 0.9, 1);
    return {last_view_.eye, glm::normalize(glm::vec3(ahead / ahead.w) - last_view_.eye)};
}

}  // namespace sunder::sandbox
