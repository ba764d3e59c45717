#include "geometry/repair/edge_table.h"

#include <algorithm>

namespace sunder::mending {
namespace {

void sort_uses(EdgeUse* first, EdgeUse* end) {
    constexpr std::ptrdiff_t few = 16;
    if (end - first > few) {
        std::sort(first, end);
        return;
    }
    // An insertion sort that never leaves its inner loop early, because that branch cannot be predicted.
    for (EdgeUse* last = first; last != end; ++last) {
        EdgeUse carried = *last;
        for (EdgeUse* use = first; use != last; ++use) {
            const EdgeUse held = *use;
            *use = lesser(held, carried);
            carried = greater(held, carried);
        }
        *last = carried;
    }
}

}  // namespace

EdgeTable::EdgeTable(const Soup& soup, std::span<const Face> faces) : ends_(soup.points.size(), 0) {
    for (const Face& face : faces) {
        if (face.kind == FaceKind::copy) continue;
        const auto [a, b, c] = face.points;
        ++ends_[lesser(a, b)];
        ++ends_[lesser(b, c)];
        ++ends_[lesser(c, a)];
    }
    u32 total = 0;
    for (u32& end : ends_) total += std::exchange(end, total);

    uses_.resize(total);
    for (u32 face = 0; face < faces.size(); ++face) {
        if (faces[face].kind == FaceKind::copy) continue;
        const Triangle points = faces[face].points;
        for (u32 corner = 0; corner < 3; ++corner) {
            const u32 from = points[corner];
            const u32 to = points[next_corner(corner)];
            uses_[ends_[lesser(from, to)]++] = {greater(from, to), face, corner, from < to};
        }
    }
    u32 first = 0;
    for (const u32 end : ends_) sort_uses(uses_.data() + std::exchange(first, end), uses_.data() + end);
}

}  // namespace sunder::mending
