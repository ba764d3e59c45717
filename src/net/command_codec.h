#pragma once

#include "net/recent.h"
#include "world/command.h"
#include "world/saving/shape_library.h"

namespace sunder::net {

/// Codes a run of commands, each by what has gone before. All that affects the state is kept to the bit; the place and
/// the usage of a strained bond, which only events show, are rounded. `first_unknown` is not kept: see `resolve`.
class CommandCodec {
public:
    void write(BitCoder& coder, const Command& command);

    /// False if it is malformed, or if it `lacks_shape`.
    bool read(BitCoder& coder, const ShapeLibrary& shapes, Command& command);
    bool lacks_shape() const { return lacks_shape_; }
    const ShapeName& shape() const { return shape_; }

private:
    enum class Form : u8 { hit, bond, removal, plain };

    /// What the hits of one weapon share. The energy is that of its last.
    struct Weapon {
        Command::Type type;
        Tags tags;
        float radius, extent;
        u32 chunks;
        Norm norm;
        float energy;

        bool operator==(const Weapon& other) const {
            return type == other.type && tags == other.tags && radius == other.radius && extent == other.extent &&
                   chunks == other.chunks && norm == other.norm;
        }
    };

    static Form form_of(const Command& command);
    void code(BitCoder& coder, Form form, Command& command);
    void code_hit(BitCoder& coder, Command& command);
    void code_targets(BitCoder& coder, Command& command);
    void code_bond(BitCoder& coder, Command& command);
    void code_plain(BitCoder& coder, Command& command);

    Recent<u64, 64> causers_;
    Recent<Weapon, 16> weapons_;
    u32 island_ = 0;
    Int3 place_{};
    PieceId piece_;
    Int3 bond_place_{};
    std::array<Buffer<u8>, 32> plain_;  ///< The start of the last of each type.

    Command copy_;
    Buffer<u8> bytes_;
    ShapeName shape_;
    bool lacks_shape_ = false;
};

}  // namespace sunder::net
