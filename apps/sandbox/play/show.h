#pragma once

#include "apps/sandbox/audio/soundscape.h"
#include "apps/sandbox/game/input_script.h"
#include "apps/sandbox/play/meters.h"
#include "apps/sandbox/scene/scene_stage.h"

namespace sunder::sandbox {

struct ShowDef {
    SessionDef session;
    Settings settings{};
    CameraWish camera{};  ///< If it is given, the camera orbits even where there is a player.
    std::filesystem::path script{};
    std::uint32_t ticks = 0;  ///< Played before the first picture.
};

/// How time passes in a window.
struct Pacing {
    bool is_paused = false;
    float speed = 1;
    bool takes_step = false;              ///< One, though it is paused.
    std::optional<std::uint64_t> goal{};  ///< A tick that it is hurrying to.
};

/// A session with all that watches it: its picture, its sound and its meters. Its calls throw io::FileError.
class Show {
public:
    Session session;
    Settings settings;
    Pacing pacing;
    Meters meters;

    /// Without a renderer it cannot be drawn, and without a mixer it is silent. They must outlive it.
    Show(const ShowDef& def, Renderer* renderer, Mixer* mixer);

    /// For as long as the script lasts, it takes the place of `controls`.
    void tick(const Controls& controls, bool finishes = false);
    const InputScript& script() const { return script_; }

    /// `lag` is as in Shot.
    void draw(glm::ivec2 size, float lag = 0);

    /// Of the last picture.
    std::uint32_t draw_calls() const { return renderer_ != nullptr ? renderer_->draw_call_count() : 0; }
    std::size_t material_count() const { return stage_ ? stage_->material_count() : 0; }

    /// Through a point of the last picture, from -1 to 1 with Y up.
    Ray ray_through(glm::vec2 point) const;

    bool is_in_first_person() const { return !settings.orbits && !script_camera(); }
    void switch_camera();
    void reset_camera() { settings.camera = first_camera_; }

private:
    std::optional<InputScript::Camera> script_camera() const;
    View view(float aspect, float lag) const;
    void notice();

    Renderer* renderer_;
    InputScript script_;
    std::optional<SceneStage> stage_;
    std::optional<Soundscape> soundscape_;
    OrbitCamera first_camera_;
    glm::vec3 last_stride_{0};  ///< Of the player, in the last tick.
    View last_view_{};
    bool keeps_script_camera_ = true;
};

}  // namespace sunder::sandbox
