#pragma once

#include <array>

#include "base/bit_coder.h"
#include "sunder/net.h"

namespace sunder::net {

/// The point of a body whose place and velocity are sent. It is near the centroid, but does not move with each chip
/// that the body loses, so a report means the same to a client that is behind with its commands.
struct Pivot {
    Int3 cell{};   ///< In the rest frame.
    u8 reach = 0;  ///< Each more halves the steps of its turn, so that its rim is placed as well as its middle.

    static Pivot of(const IslandInfo& body);
    DVec3 point() const;
    friend bool operator==(const Pivot&, const Pivot&) = default;
};

/// The motion of a body at one tick, in whole numbers.
struct Report {
    static constexpr u8 coarsest = 7;

    IslandId id{};
    u64 tick = 0;
    Carry carry = Carry::state;
    bool is_resting = false;
    bool has_velocity = false;
    u8 grain = 0;  ///< Each more doubles its steps.
    Pivot pivot{};

    Int3 place{};  ///< How far the pivot has come.
    Int3 turn{};   ///< The quaternion but for its largest component, which is positive and is the `dropped` one.
    u8 dropped = 3;
    Int3 velocity{};
    Int3 spin{};

    /// Rounds a motion whose velocity is that of `centroid`. Its grain, pivot and `has_velocity` must be set.
    void set_motion(const Motion& motion, DVec3 centroid);
    Motion motion(DVec3 centroid) const;

    bool has_pose_of(const Report& other) const {
        return pivot == other.pivot && place == other.place && turn == other.turn && dropped == other.dropped;
    }
};

/// An id above `last`, by its distance from that.
IslandId code_next_id(BitCoder& coder, IslandId id, IslandId last, u32 order);

/// All but its id and its tick, by its difference from an earlier one.
void code_report(BitCoder& coder, Report& report, const Report& base, u32 tick_rate);

/// The base for a body of which nothing is known: unmoved, with the looks of the one before it in a list.
Report blank_after(const Report& neighbour);

/// A list of at most `most`, by rising id, that needs no base. A reader gives them `tick`.
void code_reports(BitCoder& coder, Buffer<Report>& reports, u64 tick, u32 most);

}  // namespace sunder::net
