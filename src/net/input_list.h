#pragma once

#include "base/integers.h"
#include "sunder/net.h"

namespace sunder::net {

/// Inputs with copies of their bytes.
class InputList {
public:
    void add(const Input& input) {
        heads_.push_back({input.from, count_of(input.bytes)});
        bytes_.append(input.bytes);
    }

    void clear() {
        heads_.clear();
        bytes_.clear();
    }

    /// They are valid until it is changed.
    void list(Buffer<Input>& out) const {
        out.clear();
        const u8* bytes = bytes_.data();
        for (const Head& head : heads_)
            out.push_back({head.from, {std::exchange(bytes, bytes + head.size), head.size}});
    }

private:
    struct Head {
        PeerId from;
        u32 size;
    };

    Buffer<Head> heads_;
    Buffer<u8> bytes_;
};

}  // namespace sunder::net
