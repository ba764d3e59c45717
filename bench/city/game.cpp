#include "city/game.h"

#include <cstdlib>

#include "base/memory.h"
#include "base/vector.h"
#include "session.h"

namespace sunder::bench {
namespace {

using physics::Handle;
using physics::Label;

class TimedEngine final : public physics::Engine {
public:
    explicit TimedEngine(double& ms) : ms_(ms) {}

    std::optional<Handle> add_static_box(Label label, const Box& box) override {
        return timed()->add_static_box(label, box);
    }
    std::optional<Handle> add_static_mesh(Label label, const MeshView& mesh) override {
        return timed()->add_static_mesh(label, mesh);
    }
    std::optional<Handle> add_body(const physics::BodyDef& def) override { return timed()->add_body(def); }
    void remove(Handle object) override { timed()->remove(object); }
    Motion motion(Handle body) const override { return timed()->motion(body); }
    void set_motion(Handle body, const Motion& motion) override { timed()->set_motion(body, motion); }
    void put_to_sleep(Handle body) override { timed()->put_to_sleep(body); }
    bool is_asleep(Handle body) const override { return timed()->is_asleep(body); }
    void wake(const Box& region) override { timed()->wake(region); }
    void step(float seconds, std::vector<physics::Contact>& contacts) override { timed()->step(seconds, contacts); }

private:
    /// It lives until the end of the call that is made through it.
    struct Call {
        const TimedEngine& owner;
        double start = now_ms(Clock::wall);

        ~Call() { owner.ms_ += now_ms(Clock::wall) - start; }
        Engine* operator->() const { return owner.engine_.get(); }
    };

    Call timed() const { return {*this}; }

    double& ms_;
    std::unique_ptr<Engine> engine_ = physics::make_engine();
};

}  // namespace

void* Ledger::allocate(std::size_t size) {
    const std::size_t held = bytes_ += size;
    for (std::size_t peak = peak_; peak < held && !peak_.compare_exchange_weak(peak, held);) {
    }
    return std::malloc(size);
}

void Ledger::release(void* block, std::size_t size) {
    bytes_ -= size;
    std::free(block);
}

io::Scene read_scene(const std::filesystem::path& name, Ledger& ledger) {
    const AllocatorScope scope(&ledger);
    return io::read_scene(SUNDER_SCENES / name);
}

void build(const io::Scene& scene, DVec3 offset, World& world) {
    for (const Box& box : scene.script.anchors)
        world.add_anchor({box.min + to_float(offset), box.max + to_float(offset)});
    for (const io::ScriptPart& part : scene.script.parts) {
        PartDef def = part.def;
        def.placement.position += offset;
        require(world.add_part(def) != PartId{}, "city", "a part was refused");
    }
}

std::unique_ptr<physics::Engine> make_timed_engine(double& ms) {
    return std::make_unique<TimedEngine>(ms);
}

std::size_t pull_meshes(const World& world) {
    std::size_t indices = 0;
    for (const MeshChanged& changed : world.events().meshes_changed) {
        if (!changed.removed)
            indices += world.mesh(changed.id).indices.size() + world.decorations(changed.id).indices.size();
    }
    return indices / 3;
}

}  // namespace sunder::bench
