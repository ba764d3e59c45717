#pragma once

#include "apps/common/playback.h"
#include "apps/sandbox/render/renderer.h"
#include "apps/sandbox/scene/clip_bodies.h"
#include "apps/sandbox/scene/island_bodies.h"
#include "apps/sandbox/scene/toolbox.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// A scene being played, with its copy on the graphics card. Needs a current OpenGL context for as long as it lives.
class SceneStage {
public:
    /// The scene must outlive it.
    SceneStage(const io::Scene& scene, const apps::PlaybackDef& def);

    const io::Scene& scene() const { return scene_; }
    std::uint64_t tick() const { return playback_.world().tick(); }
    const StepStats& stats() const { return stats_; }  ///< Of the last step.

    void step();
    void run_to(std::uint64_t last);

    /// Fires from the eye through a point of the last picture, which runs from -1 to 1 with y upward.
    void fire(const Toolbox& toolbox, glm::vec2 point);

    void trigger(std::size_t set_piece) { playback_.add(io::Trigger{set_piece}); }

    void draw(Renderer& renderer, const Settings& settings, glm::ivec2 size);

private:
    struct Overlays {
        bool bonds = false, stress = false, anchors = false;
        bool operator==(const Overlays&) const = default;
    };

    void update_batches();
    void update_lines(const Settings& settings);

    const io::Scene& scene_;
    apps::Playback playback_;
    StepStats stats_;
    Bounds bounds_;  ///< Of the scene as built, down to its floor.
    View view_{};
    Palette palette_;
    IslandBodies islands_;
    ClipBodies clips_;
    std::vector<GpuBodies> batches_;
    std::optional<GpuBodies> lines_;
    Overlays lines_shown_;
};

}  // namespace sunder::sandbox
