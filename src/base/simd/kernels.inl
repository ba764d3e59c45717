// The bodies of Kernels. Include this in an unnamed namespace that defines `Floats`: eight lanes with load, splat,
// store, + - *, min, max, less (a bit a lane) and where_less(a, b, value), which is value where a < b and 0 elsewhere.

struct Points {
    Floats x, y, z;
};

inline Points load(const PointBlock& block) {
    return {Floats::load(block.x), Floats::load(block.y), Floats::load(block.z)};
}

inline Points splat(const Vec3& point) {
    return {Floats::splat(point.x), Floats::splat(point.y), Floats::splat(point.z)};
}

inline Points operator-(const Points& a, const Points& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Floats dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Floats magnitude(const Floats& value) {
    return max(value, Floats::splat(0) - value);
}

inline Points magnitude(const Points& p) {
    return {magnitude(p.x), magnitude(p.y), magnitude(p.z)};
}

inline Floats squared_distances(const BoxNode& node, const Points& point) {
    const Points beyond = magnitude(load(node.center) - point) - load(node.half_size);
    const Floats zero = Floats::splat(0);
    const Points gap{max(beyond.x, zero), max(beyond.y, zero), max(beyond.z, zero)};
    return dot(gap, gap);
}

inline Sides sides(const PointBlock* points, u32 count, const FloatPlane& plane, float margin) {
    const Points normal = splat(plane.normal);
    const Floats low = Floats::splat(plane.offset - margin);
    const Floats high = Floats::splat(plane.offset + margin);
    Sides result{0, 0};
    for (u32 first = 0; first < count; first += lanes) {
        const Floats along = dot(normal, load(*points++));
        result.maybe_outside |= u64{less(low, along)} << first;
        result.surely_outside |= u64{less(high, along)} << first;
    }
    const u64 used = low_bits(count);
    return {result.maybe_outside & used, result.surely_outside & used};
}

inline u32 cull_boxes(const BoxNode& node, const PlaneSubset& subset, u8* reaching) {
    const Points center = load(node.center);
    const Points half_size = load(node.half_size);
    u32 outside = 0;
    for (u32 i = 0; i < subset.count; ++i) {
        const FloatPlane& plane = subset.planes[subset.chosen[i]];
        const Points normal = splat(plane.normal);
        const Floats along = dot(normal, center);
        const Floats reach = dot(magnitude(normal), half_size);
        outside |= less(Floats::splat(plane.offset + subset.margin), along - reach);
        reaching[i] = static_cast<u8>(less(Floats::splat(plane.offset - subset.margin), along + reach));
    }
    return outside;
}

inline u32 cull_triangles(const TriangleBlock& triangles, const PlaneSubset& subset, u8* reaching) {
    u32 outside = 0;
    for (u32 i = 0; i < subset.count; ++i) {
        const FloatPlane& plane = subset.planes[subset.chosen[i]];
        const Points normal = splat(plane.normal);
        const Floats a = dot(normal, load(triangles.corners[0]));
        const Floats b = dot(normal, load(triangles.corners[1]));
        const Floats c = dot(normal, load(triangles.corners[2]));
        outside |= less(Floats::splat(plane.offset + subset.margin), min(min(a, b), c));
        reaching[i] = static_cast<u8>(less(Floats::splat(plane.offset - subset.margin), max(max(a, b), c)));
    }
    return outside;
}

inline u32 farthest(const PointBlock* points, u32 blocks, const Vec3& direction) {
    const Points along = splat(direction);
    const Floats one = Floats::splat(1);
    Floats best = dot(along, load(points[0]));
    Floats best_block = Floats::splat(0);
    Floats block = best_block;
    for (u32 i = 1; i < blocks; ++i) {
        const Floats height = dot(along, load(points[i]));
        block = block + one;
        best_block = max(best_block, where_less(best, height, block));
        best = max(best, height);
    }
    float heights[lanes];
    float numbers[lanes];
    best.store(heights);
    best_block.store(numbers);
    const float top = greater(greater(greater(heights[0], heights[1]), greater(heights[2], heights[3])),
                              greater(greater(heights[4], heights[5]), greater(heights[6], heights[7])));
    u32 at_top = ~less(best, Floats::splat(top));
    const u32 lane = pop_lowest_bit(at_top);
    return static_cast<u32>(numbers[lane]) * lanes + lane;
}

/// Adds the points of a leaf that are within reach, with no branch that depends on them.
inline u32 collect(const PointTree& tree, u32 leaf, const Points& center, float reach, FoundPoints found, u32 count) {
    const Points apart = load(tree.leaves[leaf]) - center;
    const Floats squared = dot(apart, apart);
    const u32 within = less(squared, Floats::splat(reach));
    float values[lanes];
    squared.store(values);
    for (u32 lane = 0; lane < lanes; ++lane) {
        found.points[count] = leaf * lanes + lane;
        found.squared_distances[count] = values[lane];
        count += within >> lane & 1;
    }
    return count;
}

inline u32 points_within_node(const PointTree& tree, u32 index, const Points& center, float reach, u32 most,
                              FoundPoints found, u32 count) {
    const BoxNode& node = tree.nodes[index];
    const u32 near = less(squared_distances(node, center), Floats::splat(reach)) & node.used_mask;
    for (u32 leaves = near & node.leaf_mask; leaves != 0;) {
        count = collect(tree, node.children[pop_lowest_bit(leaves)], center, reach, found, count);
    }
    for (u32 nodes = near & ~node.leaf_mask; nodes != 0 && count <= most;) {
        count = points_within_node(tree, node.children[pop_lowest_bit(nodes)], center, reach, most, found, count);
        if (count > most) break;
    }
    return count;
}

inline u32 points_within(const PointTree& tree, const Vec3& center, float radius, u32 most, FoundPoints found) {
    return points_within_node(tree, 0, splat(center), radius * radius, most, found, 0);
}

struct NearestSearch {
    Points center;
    const PointTree& tree;
    FoundPoints found;
    float slack;
    float reach;  ///< The squared radius, which shrinks as nearer points turn up.
    u32 count;
};

inline void nearest_in_node(NearestSearch& search, u32 index) {
    const BoxNode& node = search.tree.nodes[index];
    const Floats squared = squared_distances(node, search.center);
    float distances[lanes];
    squared.store(distances);
    for (u32 left = node.used_mask; (left &= less(squared, Floats::splat(search.reach))) != 0;) {
        u32 others = left;
        u32 nearest = pop_lowest_bit(others);
        while (others != 0) {
            const u32 lane = pop_lowest_bit(others);
            nearest = distances[lane] < distances[nearest] ? lane : nearest;
        }
        left ^= 1U << nearest;
        if ((node.leaf_mask >> nearest & 1) == 0) {
            nearest_in_node(search, node.children[nearest]);
            continue;
        }
        const u32 first = search.count;
        search.count = collect(search.tree, node.children[nearest], search.center, search.reach, search.found, first);
        for (u32 i = first; i < search.count; ++i) {
            const float radius = std::sqrt(search.found.squared_distances[i]) + search.slack;
            search.reach = lesser(search.reach, radius * radius);
        }
    }
}

inline u32 nearest_points(const PointTree& tree, const Vec3& center, float radius, float slack, FoundPoints found) {
    NearestSearch search{splat(center), tree, found, slack, radius * radius, 0};
    nearest_in_node(search, 0);
    return search.count;
}

// A key's place is the number of keys below it, which takes no branch to count.
inline void sort_few(const float* keys, u32 count, u8* order) {
    float distinct[64 + lanes];
    for (u32 i = 0; i < count; ++i) distinct[i] = bits_as<float>((bits_as<u32>(keys[i] + 1.0f) & ~63U) | i);
    const Floats one = Floats::splat(1);
    one.store(distinct + count);
    float places[64];
    for (u32 first = 0; first < count; first += lanes) {
        const Floats block = Floats::load(distinct + first);
        Floats even = Floats::splat(0);
        Floats odd = even;
        u32 i = 0;
        for (; i + 1 < count; i += 2) {
            even = even + where_less(Floats::splat(distinct[i]), block, one);
            odd = odd + where_less(Floats::splat(distinct[i + 1]), block, one);
        }
        if (i < count) even = even + where_less(Floats::splat(distinct[i]), block, one);
        (even + odd).store(places + first);
    }
    for (u32 i = 0; i < count; ++i) order[static_cast<i32>(places[i])] = static_cast<u8>(i);
}

constexpr Kernels kernels{sides, cull_boxes, cull_triangles, farthest, points_within, nearest_points, sort_few};
