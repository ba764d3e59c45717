#pragma once

#include "world/command.h"
#include "world/lookup.h"
#include "world/stress/model.h"

namespace sunder::stress {

struct Overload {
    u32 joint;
    Usage usage;
};

/// Appends the joints among these whose usage is above `least`.
void find_overloads(const Model& model, u32 first, u32 last, float least, Buffer<Overload>& overloads, double& peak);

/// Turns the overloads of a solved model into commands.
class Judge {
public:
    enum class Ruling : u8 {
        stands,
        wears,  ///< It is to be judged again after `wear_steps`.
        slips,  ///< Joints of the model have been released, so it is to be solved again.
        fails,
    };

    static constexpr u32 wear_steps = 6;

    /// Appends commands to `commands`. It uses up `overloads`.
    Ruling rule(const State& state, Model& model, Solver* solver, Buffer<Overload>& overloads, u64 who);

    Vector<Command> commands;
    float step_seconds = 0;
    u64 tick = 0;

private:
    /// Wear that no bond's health can hold. It is found again by its place, since pieces come and go under fire.
    struct Wear {
        PartId part;
        DVec3 at;
        float worn;
        u64 tick;
    };

    void keep_worst(Buffer<Overload>& overloads);
    DVec3 way_of_crack(const Overload& overload) const;
    bool wears_health(const Overload& overload) const;
    Wear& wear_of(u32 joint);
    void wear(const Overload& overload);
    bool part(const Overload& overload);
    bool slip(u32 joint);
    void slit(u32 joint);
    void find_heirs(u32 joint, PieceId& a, PieceId& b);
    Command& add(Command::Type type);
    Command& add_for_bond(Command::Type type, const Overload& overload);

    const State* state_ = nullptr;
    Model* model_ = nullptr;
    Solver* solver_ = nullptr;
    u64 who_ = 0;
    Buffer<Wear> wears_;
    Buffer<float> worst_;  ///< By cell. Zero between calls.
    PieceFinder finder_;
};

}  // namespace sunder::stress
