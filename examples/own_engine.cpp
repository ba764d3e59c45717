// A game's own job system and physics engine. These two are toys, but they meet Sunder where real ones would.

#include <cstdio>
#include <future>
#include <map>
#include <vector>

#include "sunder/world.h"

namespace {

class Jobs final : public sunder::TaskSystem {
public:
    std::uint32_t worker_count() const override { return 2; }

    void parallel_for(std::uint32_t count, Task task, void* context) override {
        const auto work = [=](std::uint32_t worker) {
            for (std::uint32_t index = worker; index < count; index += 2) task(context, index, worker);
        };
        const std::future<void> other = std::async(std::launch::async, work, 1);
        work(0);
        other.wait();
    }

    // With these two, a break that is too large for one step's budget goes on in the background.
    void* start(Job job, void* context) override {
        return new std::future(std::async(std::launch::async, job, context));
    }
    void finish(void* handle) override { delete static_cast<std::future<void>*>(handle); }  // Which waits for it.
};

/// Bodies that fall straight to the floor. A real engine would also take `mass`, and the hulls as its shape.
class Physics {
public:
    void follow(const sunder::World& world) {
        const sunder::Events& events = world.events();
        for (const sunder::IslandId id : events.islands_removed) bodies_.erase(id);
        for (const sunder::IslandChanged& changed : events.islands_changed) reshape(world, changed.id);
        for (const sunder::IslandFreed& freed : events.islands_freed) {
            bodies_[freed.id].motion = freed.motion;
            bodies_[freed.id].motion.velocity.y += freed.kick.y;
            reshape(world, freed.id);
        }
        // `events.colliders_changed` lists the parts whose static colliders are to be fetched again.
    }

    /// Returns how many bodies lie on the floor.
    int step(sunder::World& world, double seconds) {
        int landed = 0;
        for (auto& [id, body] : bodies_) {
            double& height = body.motion.pose.position.y;
            double& speed = body.motion.velocity.y;
            speed -= 9.81 * seconds;
            height += speed * seconds;
            if (height + body.bottom <= 0) {
                height = -body.bottom;
                speed = 0;
                ++landed;
            }
            world.set_motion(id, body.motion);  // So that it can be hit where it now is.
        }
        return landed;
    }

private:
    struct Body {
        sunder::Motion motion;
        float bottom = 0;  ///< In the rest frame.
    };

    void reshape(const sunder::World& world, sunder::IslandId id) {
        float& bottom = bodies_[id].bottom = 1e6f;
        for (const sunder::Vec3& point : world.colliders(id).points) bottom = std::min(bottom, point.y);
    }

    std::map<sunder::IslandId, Body> bodies_;
};

}  // namespace

int main() {
    Jobs jobs;
    Physics physics;
    sunder::World world({.tasks = &jobs});
    sunder::Shape pillar;
    if (!sunder::make_shape(sunder::SolidDef{.box = {{0, 0, 0}, {1, 3, 1}}}, pillar)) return 1;
    world.add_anchor({{-10, -1, -10}, {10, 0, 10}});
    world.add_part({.shape = pillar, .material = sunder::concrete});
    if (!world.submit(sunder::Blast{.at = {1, 2.5, 1}, .radius = 0.8f, .energy = 1e6f})) return 1;

    int landed = 0;
    for (int tick = 0; tick < 600; ++tick) {
        world.step(1000);
        physics.follow(world);
        landed = physics.step(world, 1.0 / 60);
    }
    std::printf("%d of %zu fragments have landed\n", landed, world.bodies().size());
    return landed > 0 && world.bodies().size() == static_cast<std::size_t>(landed) ? 0 : 1;
}
