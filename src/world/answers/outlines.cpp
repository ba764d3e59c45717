#include <algorithm>

#include "geometry/polygon/figure_union.h"
#include "world/world_data.h"

// The functions of World that give flat matter as polygons.

namespace sunder {
namespace {

/// The figures of a mesh's pieces, and the way from their grid to the world's answer.
class PolygonWriter {
public:
    PolygonWriter(WorldData& world, MeshId id, Polygons& answer)
        : all(world.answers.room.scratch.get<planar::FigureUnion>()), out(answer) {
        all.clear();
        out.points.clear();
        out.rings.clear();
        if (!world.state.has(id.part) || world.state.part(id.part).tiled == nullptr) return;
        const Part& part = world.state.part(id.part);
        for (const u32 number : numbers_in(world, id)) {
            const std::optional<Slab> slab = part.tiled->outline(number, world.answers.room);
            if (!slab) continue;
            all.add(slab->figure);
            frame_ = part.frame.after(slab->frame);
            unit_ = slab->unit;
        }
    }

    double on_grid(float tolerance) const { return tolerance > 0 ? tolerance / unit_ : 0; }

    // Seen from +Z, a part that has been turned over winds the other way.
    void add(std::span<const planar::Point> ring) {
        out.rings.push_back({count_of(out.points), count_of(ring)});
        for (const planar::Point corner : ring) {
            const Vec3 point = to_float(frame_.apply(DVec3{corner.x * unit_, corner.y * unit_, 0}));
            out.points.push_back({point.x, point.y});
        }
        if (cross(frame_.x, frame_.y).z < 0) std::reverse(out.points.end() - ring.size(), out.points.end());
    }

    planar::FigureUnion& all;
    Polygons& out;

private:
    Frame frame_;
    double unit_ = 1;
};

}  // namespace

const Polygons& World::outlines(MeshId id, float tolerance) const {
    const WorldScope scope(data_->def);
    PolygonWriter writer(*data_, id, data_->answers.outlines);
    const planar::Figures& figures = writer.all.finish(writer.on_grid(tolerance));
    for (u32 index = 0; index < figures.size(); ++index)
        figures[index].for_each_ring([&](std::span<const planar::Point> ring, u32) { writer.add(ring); });
    return writer.out;
}

const Polygons& World::convex_polygons(MeshId id, float tolerance, u32 max_corners) const {
    const WorldScope scope(data_->def);
    PolygonWriter writer(*data_, id, data_->answers.convex_polygons);
    writer.all.for_each_convex_part(writer.on_grid(tolerance), std::clamp(max_corners, 3U, limits::corners),
                                    [&](std::span<const planar::Point> polygon) { writer.add(polygon); });
    return writer.out;
}

}  // namespace sunder
