#pragma once

#include "matter/material_fields.h"
#include "matter/region.h"
#include "sunder/part.h"

namespace sunder {

/// Damage as one body sees it, in its rest frame.
struct Target {
    IslandId island;
    Vec3 at;
    Vec3 along;  ///< A direction or a normal; for a blast, from `at` to its other end; for a carve, its X axis.
    Vec3 up;     ///< The Y axis of a carve.

    /// The frame of a carve or a cutout.
    Frame tool() const {
        Frame frame;
        frame.x = to_double(along);
        frame.y = to_double(up);
        frame.z = cross(frame.x, frame.y);
        frame.origin = to_double(at);
        frame.turns = true;
        return frame;
    }
};

/// One change to the world, already rounded to what a log holds. Each type uses the fields that it needs.
struct Command {
    /// Logs hold these numbers, so new types go at the end.
    enum class Type : u8 {
        bullet,
        blast,
        impact,
        slice,
        carve,
        cutout,
        fill,
        add_part,
        add_anchor,
        settle,  ///< Lets fall what the parts and anchors just added do not hold.
        remove_part,
        remove_anchor,
        remove_body,  ///< `a.number` is its `first_unknown`.
        remove_piece,
        add_bond,
        break_bond,
        reset_part,
        reset_all,
        scale_part,
        scale_bond,
        set_immunity,
        add_zone,
        remove_zone,
        strain_bond,  ///< Takes `id` from its health. `amount` is its usage, and `box.min` its place.
        crack_bond,   ///< Likewise, but it leaves the half that lies toward `box.max`.
    };

    Type type = Type::settle;
    Cause cause{};

    // Damage.
    Buffer<Target> targets{};  ///< In the order of their islands.

    /// Islands from this one on were still a part of their ancestors when it was aimed. With 0 there are none.
    IslandId first_unknown{};

    float energy = 0;
    float radius = 0;  ///< Of a bullet, a blast, a slice or a carve; the search of an impact.
    float extent = 0;  ///< The range of a bullet, or the core of a blast.
    Vec3 half_size{};  ///< Of a carve; its Z is the depth of a cutout.
    Buffer<Vec2> ring_points{};
    Buffer<u32> ring_ends{};
    Buffer<Vec4> planes{};  ///< Of a convex carve, which is no more than its box; see ConvexTool.
    u32 chunks = 0;         ///< These two are of a blast.
    Norm norm = Norm::euclidean;
    u32 substance = none;  ///< Of a fill.

    // Edits.
    u32 id = 0;  ///< Also the part of a fill, if it names one.
    PieceId a{}, b{};
    Box box{};         ///< For a bond, both corners are its place.
    float amount = 0;  ///< A scale or an area.
    PartDef part{};

    bool is_damage() const { return type <= Type::fill; }
    bool is_prism() const { return type == Type::cutout || !ring_ends.empty(); }

    /// Such damage reaches only the part `id`, and a slice leaves its halves bonded but for the section that failed.
    bool is_from_stress() const { return (cause.tags & tags::stress) != 0 && id != 0 && type != Type::fill; }

    /// Around a cutout with this frame.
    Region region_of_cutout(const Frame& tool) const;
};

/// Refuses numbers that are not finite or are out of range, whether they came from the game or from a log.
Status check(const Command& command);
Status check(const PartDef& def);
Status check(const Transform& transform);

// clang-format off
template <class A, Is<PieceId> T> void fields(A& a, T& id) { a(id.part, id.number); }
template <class A, Is<Target> T> void fields(A& a, T& t) { a(t.island, t.at, t.along, t.up); }
// clang-format on

/// All but its shape.
template <class Archive, Is<PartDef> T>
void fields(Archive& archive, T& def) {
    archive(def.material, def.placement, def.loose, def.contact_gap, def.immune_to, def.damage_scale, def.damaged_at,
            def.broken_at, def.user_data);
}

/// All but the shape of its part.
template <class Archive, Is<Command> T>
void fields(Archive& archive, T& command) {
    archive(command.type, command.cause.who, command.cause.tags);
    if (command.is_damage()) {
        archive(command.targets, command.first_unknown, command.energy, command.radius, command.extent,
                command.half_size);
    } else {
        archive(command.id, command.a, command.b, command.box, command.amount);
    }
    const bool is_fill = command.type == Command::Type::fill;
    if (command.type == Command::Type::blast) archive(command.chunks, command.norm);
    if (command.type == Command::Type::cutout || is_fill) archive(command.ring_points, command.ring_ends);
    if (command.type == Command::Type::carve) archive(command.planes);
    if (is_fill) archive(command.id, command.substance);
    if (command.is_damage() && !is_fill && (command.cause.tags & tags::stress) != 0) archive(command.id);
    if (command.type == Command::Type::add_part) archive(command.part);
}

}  // namespace sunder
