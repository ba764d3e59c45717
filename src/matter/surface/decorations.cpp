#include "matter/surface/decorations.h"

#include "base/bytes.h"
#include "base/random.h"
#include "base/trigonometry.h"
#include "geometry/polygon/clip_ring.h"

namespace sunder {
namespace {

using planar::Point;

/// Metres off the face. A chip takes a poster with it, and of two of a kind that overlap one covers the other.
constexpr double decal_lift = 3e-4;
constexpr double lift_a_layer = 5e-5;
constexpr u32 layers = 8;
constexpr double chip_lift = decal_lift + layers * lift_a_layer;

constexpr double bar_radius = 0.006;

constexpr std::size_t most_kept_chips = 1024;

}  // namespace

void DecorationWriter::write(const SheetShape& shape, const Plate& plate, bool may_recur, Mesh& mesh) {
    shape_ = &shape;
    plate_ = &plate;
    mesh_ = &mesh;
    for (const Mark& mark : plate.marks) {
        if (mark.kind == Mark::Kind::decal) add_decal(mark);
        if (mark.kind == Mark::Kind::fitting) FaceWriter(shape, mesh).add_mesh(shape.fittings[mark.number].mesh);
        if (mark.kind >= Mark::Kind::splinter) add_spike(mark);
    }
    if (std::none_of(plate.marks.begin(), plate.marks.end(), [](const Mark& mark) { return mark.is_chip(); })) return;
    add_chips(false, may_recur);
    add_chips(true, may_recur);
}

void DecorationWriter::add_decal(const Mark& mark) {
    const SheetMap& map = shape_->map;
    const Decal& decal = shape_->decals[mark.number];
    const auto between = [&](double from, double to, double first, double last, DVec2 axis) {
        const double slope = (last - first) / (to - from);
        return Gradient{first + slope * (dot(axis, map.origin) - from), axis * (slope * map.unit)};
    };
    const auto [low, high] = decal.place;
    Chart chart{decal.material};
    for (u32 set = 0; set < shape_->uv_sets; ++set) {
        chart.uvs[2 * set] = between(decal.is_on_back ? high.x : low.x, decal.is_on_back ? low.x : high.x,
                                     decal.uvs.min.x, decal.uvs.max.x, {1, 0});
        chart.uvs[2 * set + 1] = between(high.y, low.y, decal.uvs.min.y, decal.uvs.max.y, {0, 1});
    }
    const Point far = mark.at + mark.along;
    patch_.clear();
    add_covered(std::array{mark.at, Point{far.x, mark.at.y}, far, Point{mark.at.x, far.y}}, mark.number, patch_);
    add_patch(patch_, chart, decal.is_on_back, decal_lift);
}

void DecorationWriter::add_chips(bool is_back, bool may_recur) {
    if (may_recur) kept_chips_.resize(most_kept_chips);
    const u64 key = may_recur ? hash_fields(*plate_, is_back) : 0;
    Patch& patch = may_recur ? kept_chips_[key % most_kept_chips] : patch_;
    if (key == 0 || std::exchange(patch.key, key) != key) find_chips(is_back, patch);

    const double slope = shape_->uv_density * shape_->map.unit;
    Chart chart{shape_->rim};
    for (u32 set = 0; set < shape_->uv_sets; ++set) {
        chart.uvs[2 * set].slope = {slope, 0};
        chart.uvs[2 * set + 1].slope = {0, -slope};
    }
    add_patch(patch, chart, is_back, chip_lift);
}

void DecorationWriter::find_chips(bool is_back, Patch& patch) {
    const DVec2 fine_step = on_circle(1.0 / 14);
    const DVec2 coarse_step = turned(fine_step, fine_step);
    patch.clear();
    for (const Mark& mark : plate_->marks) {
        const i32 radius = is_back ? mark.along.y : mark.along.x;
        if (!mark.is_chip() || radius <= 0) continue;
        Random random(mark.number + (is_back ? 1U : 0U));
        const u32 corners = mark.kind == Mark::Kind::chip ? 14 : 7;
        const DVec2 step = mark.kind == Mark::Kind::chip ? fine_step : coarse_step;
        DVec2 spoke = on_circle(random.unit());
        ring_.clear();
        for (u32 corner = 0; corner < corners; ++corner, spoke = turned(spoke, step)) {
            ring_.push_back(planar::to_real(mark.at) + spoke * (radius * random.between(0.62, 1)));
        }
        points_.clear();
        planar::append_rounded(ring_, spare_, points_);
        add_covered(points_, mark.number, patch);
    }
}

void DecorationWriter::add_covered(std::span<const Point> ring, u32 layer, Patch& patch) {
    plate_->figure().for_each_label([&](u32 label) {
        common_.find(ring, plate_->figure(), label);
        if (common_.edges().empty()) return;
        triangles_.clear();
        triangulator_.fill(common_.points(), common_.edges(), triangles_);

        const u32 first = count_of(patch.points);
        const std::size_t before = patch.triangles.size();
        for (const DVec2 point : common_.points())
            patch.points.push_back(planar::nearest_within(point, plate_->bounds));
        const Point* points = &patch.points[first];
        for (const auto [a, b, c] : triangles_) {
            if (planar::turn(points[a], points[b], points[c]) > 0)
                patch.triangles.push_back({first + a, first + b, first + c});
        }
        if (patch.triangles.size() == before) return patch.points.resize(first);
        std::fill_n(patch.layers.grow(common_.points().size()), common_.points().size(), layer % layers);
    });
}

void DecorationWriter::add_patch(const Patch& patch, const Chart& chart, bool is_back, double lift) {
    if (patch.triangles.empty()) return;
    const double z = is_back ? -lift : shape_->map.thickness + lift;
    std::size_t vertex = mesh_->positions.size();
    FaceWriter(*shape_, *mesh_).add_face(patch.points, patch.triangles, chart, z, is_back, chart.material);
    for (const u8 layer : patch.layers) {
        mesh_->positions[vertex] += mesh_->normals[vertex] * static_cast<float>(lift_a_layer * layer);
        ++vertex;
    }
}

// A splinter tapers to a point, from the face that the hit left by. A bar keeps its width, from the middle, and has a
// bend.
void DecorationWriter::add_spike(const Mark& mark) {
    const SheetMap& map = shape_->map;
    const SheetFacet facet = map.facet_at(plate_->cell.min.x);
    const bool is_bar = mark.kind == Mark::Kind::bar;
    Random random(mark.number);
    const DVec3 along = facet.x * mark.along.x + facet.y * mark.along.y;
    const double span = length(along);
    const DVec3 out = mark.leans_back != (!is_bar && random.below(3) == 0) ? -facet.normal : facet.normal;
    const DVec3 side = normalized(cross(out, along), facet.x * (1 / length(facet.x)));
    const double radius = lesser(is_bar ? bar_radius : span * random.between(0.04, 0.09), map.thickness / 2);
    const double rise = span * random.between(0.1, is_bar ? 0.6 : 0.9);
    const double drift = span * random.between(-0.15, 0.15);
    const double height = is_bar ? 0 : (map.thickness / 2 - radius) * random.between(0.3, 1);
    const DVec3 root = facet.position(planar::to_real(mark.at)) + out * height - along * 0.15;
    const std::array<DVec3, 3> path{root, root + along * 0.6 + out * (rise * 0.25),
                                    root + along * 1.15 + out * rise + side * drift};

    const u32 sides = is_bar ? 6 : 3;
    const DVec2 step{is_bar ? 0.5 : -0.5, std::sqrt(0.75)};
    FaceWriter writer(*shape_, *mesh_);
    DVec2 turn{1, 0};
    for (u32 index = 0; index < sides; ++index) {
        const DVec3 first = (side * turn.x + out * turn.y) * radius;
        turn = turned(turn, step);
        const DVec3 second = (side * turn.x + out * turn.y) * radius;
        for (u32 joint = 0; is_bar && joint < 2; ++joint) {
            writer.add_facet(path[joint] + first, path[joint] + second, path[joint + 1] + first);
            writer.add_facet(path[joint + 1] + second, path[joint + 1] + first, path[joint] + second);
        }
        writer.add_facet(path[is_bar ? 2 : 0] + first, path[is_bar ? 2 : 0] + second, path[2]);
    }
}

}  // namespace sunder
