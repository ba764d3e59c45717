#include "geometry/contour/pixel_outline.h"

namespace sunder::contour {

// Every ring has an edge under a pixel, along which it runs toward +X. It is walked from the first of those.
void trace_pixels(const BitGrid& pixels, planar::Point origin, const Breaks& breaks, Buffer<planar::Point>& points,
                  Buffer<planar::Contour>& contours) {
    const Int3 size = pixels.size;
    std::array<u64, 66> rows{};  // With an empty one below and above.
    std::array<u64, 64> floors{};
    for (i32 y = 0; y < size.y; ++y) {
        rows[y + 1] = pixels.row(y, 0);
        floors[y] = rows[y + 1] & ~rows[y];
    }
    const auto is_set = [&](Int2 pixel) {
        return static_cast<u32>(pixel.x) < 64 && (rows[pixel.y + 1] >> pixel.x & 1) != 0;
    };
    const auto is_break = [&](Int2 at, Int2 heading) {
        if (heading.x == 0) return ((at.x == 0 ? breaks[0] : at.x == size.x ? breaks[1] : 0) >> at.y & 1) != 0;
        return ((at.y == 0 ? breaks[2] : at.y == size.y ? breaks[3] : 0) >> at.x & 1) != 0;
    };

    // The pixel to the left of the edge that leaves a corner along each heading, which turn to the left.
    constexpr std::array<Int2, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    constexpr std::array<Int2, 4> beside{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
    for (i32 y = 0; y < size.y; ++y) {
        while (floors[y] != 0) {
            const Int2 start{std::countr_zero(floors[y]), y};
            Int2 at = start;
            u32 way = 0;
            do {
                if (way == 0) floors[at.y] &= ~(u64{1} << at.x);
                at = at + headings[way];
                const u32 turn = !is_set(at + beside[way]) ? 1 : is_set(at + beside[(way + 3) % 4]) ? 3 : 0;
                if (turn != 0 || is_break(at, headings[way])) points.push_back(origin + at);
                way = (way + turn) % 4;
            } while (at != start || way != 0);
            contours.push_back({count_of(points), 1});
        }
    }
}

}  // namespace sunder::contour
