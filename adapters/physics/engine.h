#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sunder/part.h"

namespace sunder::physics {

/// An engine's own number for one of its objects. It may be reused once the object is removed.
enum class Handle : std::uint32_t {};

/// What an object stands for. An engine only hands it back in contacts.
struct Label {
    enum class Kind : std::uint32_t { anchor, standing_part, body, stand_in };
    Kind kind;
    std::uint32_t id;  ///< The AnchorId, PartId or IslandId.
    friend auto operator<=>(const Label&, const Label&) = default;
};

/// A moving body in its own frame: the origin is its centroid, and the axes are its principal axes of inertia.
struct BodyDef {
    Label label{};
    std::span<const Vec3> points{};
    std::span<const Range> hulls{};  ///< Each is the convex hull of a run of `points`. With none, the body is the box.
    Vec3 half_size{};                ///< Of a box about the origin that roughly fills the body.
    float kilograms = 0;
    Vec3 moments{};         ///< kg m², about each axis.
    bool is_small = false;  ///< Two small bodies pass through each other.
    Motion motion{};
};

struct Contact {
    Label a, b;
    DVec3 at;      ///< World space.
    DVec3 normal;  ///< Unit length, from a toward b.
};

struct EngineDef {
    Vec3 gravity{0, -9.81f, 0};
    float friction = 0.6f;      ///< Between any two objects.
    float restitution = 0.1f;   ///< Likewise.
    float spin_damping = 0.3f;  ///< The fraction of spin lost in a second, roughly, so that round things stop rolling.

    /// m/s, roughly: how fast overlapping bodies are moved apart, which gives them no velocity. The hulls of what is
    /// left of a solid may cover the chips that came out of it.
    float parting_speed = 0.5f;
};

/// What a Simulation needs of a physics engine. Implement it to put debris into a physics world of the game's own.
/// An `add` returns nothing if the engine is full or can make no shape of its input.
class Engine {
public:
    virtual ~Engine() = default;

    virtual std::optional<Handle> add_static_box(Label label, const Box& box) = 0;
    virtual std::optional<Handle> add_static_mesh(Label label, const MeshView& mesh) = 0;
    virtual std::optional<Handle> add_body(const BodyDef& def) = 0;
    virtual void remove(Handle object) = 0;

    virtual Motion motion(Handle body) const = 0;
    virtual void set_motion(Handle body, const Motion& motion) = 0;  ///< Wakes it too.
    virtual void put_to_sleep(Handle body) = 0;                      ///< Until something disturbs it.
    virtual bool is_asleep(Handle body) const = 0;
    virtual void wake(const Box& region) = 0;

    /// Appends the contacts of bodies that are awake, new and lasting alike. A pair may have several.
    virtual void step(float seconds, std::vector<Contact>& contacts) = 0;
};

/// Those of "jolt" and "bullet" that this build has, the preferred one first. Never empty.
std::span<const std::string_view> engine_names();

/// Null if `name` is not among `engine_names`. An empty name gives the preferred engine.
[[nodiscard]] std::unique_ptr<Engine> make_engine(std::string_view name = {}, const EngineDef& def = {});

}  // namespace sunder::physics
