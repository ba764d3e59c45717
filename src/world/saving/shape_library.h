#pragma once

#include <algorithm>

#include "matter/matter.h"

namespace sunder {

/// How a save or a log names a shape.
struct ShapeName {
    Buffer<char> name;
    u64 hash = 0;
};

template <class Archive, Is<ShapeName> T>
void fields(Archive& archive, T& shape) {
    archive(shape.name, shape.hash);
}

/// The shapes that a world knows, by name, or by hash if they have none.
class ShapeLibrary {
public:
    void add(const Shape& shape) {
        const Key key = key_of(shape);
        const auto place = place_of(key);
        const auto index = static_cast<std::size_t>(place - shapes_.cbegin());
        if (place == shapes_.end() || key_of(*place) != key) {
            shapes_.insert(place, shape);
        } else {
            shapes_[index] = shape;
        }
    }

    /// Empty if it is not known. One that is found by name may have another hash. If none has the name, any with the
    /// hash will do, since an asset file does not keep the names of its shapes.
    Shape find(const ShapeName& shape) const {
        const Key key{{shape.name.data(), shape.name.size()}, shape.name.empty() ? shape.hash : 0};
        const auto place = place_of(key);
        if (place != shapes_.end() && key_of(*place) == key) return *place;
        const auto has_hash = [&](const Shape& known) { return known.hash() == shape.hash; };
        const auto same = std::find_if(shapes_.begin(), shapes_.end(), has_hash);
        return same != shapes_.end() ? *same : Shape();
    }

    std::span<const Shape> all() const { return shapes_; }

private:
    using Key = std::pair<std::string_view, u64>;

    static Key key_of(const Shape& shape) { return {shape.name(), shape.name().empty() ? shape.hash() : 0}; }

    Vector<Shape>::const_iterator place_of(const Key& key) const {
        return std::partition_point(shapes_.begin(), shapes_.end(),
                                    [&](const Shape& shape) { return key_of(shape) < key; });
    }

    Vector<Shape> shapes_;
};

inline void write_name(ByteWriter& writer, const Shape& shape) {
    writer(shape.data().name, shape.hash());
}

}  // namespace sunder
