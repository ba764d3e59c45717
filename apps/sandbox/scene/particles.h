#pragma once

#include "apps/sandbox/game/arsenal.h"
#include "apps/sandbox/render/specks.h"

namespace sunder::sandbox {

/// Dust, sparks, fire and chips, made from a world's events. They are only for show, and know of nothing but the floor.
class Particles {
public:
    /// Clouds are kept in proportion to the scene.
    explicit Particles(const Box& scene);

    /// Call it after each step of the world.
    void advance(const Events& events, std::span<const Cue> cues);

    /// As they were `lag` of a tick ago.
    Specks specks(glm::vec3 eye, float lag) const;

private:
    enum class Kind { dust, fire, spark, chip };

    struct Particle {
        Kind kind;
        glm::vec3 at, velocity, color;
        float radius, life;
        float opacity = 1, age = 0, seed = 0;
    };

    /// Each of `count` is `like`, but moved by up to `scatter` metres and `spread` m/s, and varied in size and life.
    void emit(int count, const Particle& like, float scatter, float spread);
    void notice(const Effect& effect);
    void notice(const IslandFreed& body);
    void notice(const Cue& cue);
    void move(Particle& particle) const;

    float floor_, largest_;
    std::vector<Particle> particles_;
    glm::vec4 flash_{0};
    int dust_ = 0;  ///< Particles of that kind.
    Dice dice_;
};

}  // namespace sunder::sandbox
