#pragma once

#include "apps/sandbox/render/renderer.h"
#include "apps/sandbox/scene/island_bodies.h"
#include "apps/sandbox/scene/particles.h"
#include "apps/sandbox/scene/stock_textures.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// How one picture of a session is taken.
struct Shot {
    View view;
    glm::ivec2 size;
    bool shows_hands = false;
    float lag = 0;  ///< The fraction of a tick by which it is behind the world, which smooths slow motion.
};

/// The picture of a session, with its copy on the graphics card. Needs a current OpenGL context for as long as it
/// lives.
class SceneStage {
public:
    /// The session must outlive it.
    explicit SceneStage(const Session& session) : session_(session) {}

    /// Call it after each step of the world.
    void notice();

    void draw(Renderer& renderer, const Settings& settings, const Shot& shot);

    /// That the last picture has.
    std::size_t material_count() const { return bodies_.materials().size(); }

private:
    void catch_up();
    void update_overlays(const Settings& settings);
    std::vector<glm::mat4> poses(const Shot& shot);

    const Session& session_;
    std::uint32_t generation_ = 0;
    StockTextures stock_;
    io::Model looks_;  ///< The scene's finishes, and then that of the props.
    std::optional<Palette> palette_;
    std::optional<IslandBodies> islands_;
    std::optional<Particles> particles_;
    GpuBodies bodies_;
    std::optional<GpuBodies> marks_, colliders_;  ///< Made when they are shown, and dropped when they are outdated.
    Overlays marked_;
    std::vector<glm::mat4> poses_, poses_before_;
    std::uint64_t posed_tick_ = 0;
};

/// Of the scene as built, with room on every side for what may fall from it, as a fraction of its height.
Bounds bounds_of(const Session& session, float room);

}  // namespace sunder::sandbox
