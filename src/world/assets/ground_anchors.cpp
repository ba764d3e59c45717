#include <algorithm>

#include "base/float_mode.h"
#include "matter/matter.h"
#include "sunder/kit.h"
#include "world/command.h"

// Anchors are boxes, so a ground mesh becomes boxes around the surface of the parts that lies in it.

namespace sunder {
namespace {

constexpr std::size_t most_steps = 1'000'000;

/// Metres that an anchor reaches past what it holds, sideways and down. Steps that differ by the first are one.
constexpr float margin = 0.001f;
constexpr float footing = 0.05f;

using Corners = std::array<DVec3, 3>;
using Outline = Buffer<DVec3>;

Box bounds_around(std::span<const DVec3> corners) {
    Box box = empty_box();
    for (const DVec3 corner : corners) enclose(box, to_float(corner));
    return box;
}

/// Joins each box to the one before it along `axis`, where the two have the same section. Those are next in the list.
void join_along(u32 axis, Buffer<Box>& boxes) {
    const Vec3 across = Vec3{1, 1, 1} - unit_axis<float>(axis);
    u32 count = 0;
    for (const Box box : boxes) {
        Box& last = boxes[greater(count, 1U) - 1];
        const bool is_alike = largest(times(max(abs(box.min - last.min), abs(box.max - last.max)), across)) <= margin;
        if (count > 0 && is_alike && overlap(padded(last, margin), box)) {
            enclose(last, box);
        } else {
            boxes[count++] = box;
        }
    }
    boxes.resize(count);
}

class FootingFinder {
public:
    explicit FootingFinder(const GroundDef& def) : def_(def) {
        for (std::size_t first = 0; first < def.mesh.indices.size(); first += 3) {
            const auto corner = [&](u32 k) { return to_double(def.mesh.positions[def.mesh.indices[first + k]]); };
            const Corners own{corner(0), corner(1), corner(2)};
            if (normal_of(own).y < 0.01) continue;
            Box reach = bounds_around(own);
            reach.min.y -= def.depth;
            reach.max.y += def.gap;
            ground_.push_back({own, reach});
        }
    }

    /// False if there are too many steps.
    bool add(const PartDef& part) {
        const Frame frame(part.placement);
        const Box bounds = frame.apply(part.shape.bounds());
        std::unique_ptr<Matter> matter;
        for (const Patch& patch : ground_) {
            if (!overlap(patch.reach, bounds)) continue;
            if (matter == nullptr) matter = part.shape.data().make_matter();
            pieces_.clear();
            matter->find(Region::of_box(patch.reach).undone(frame), pieces_);
            for (const u32 piece : pieces_) add_sunk({matter->surface(piece, room_), frame}, patch);
        }
        return steps_.size() <= most_steps;
    }

    void finish(std::vector<Box>& anchors) const {
        Buffer<Box> boxes;
        for (const auto& step : steps_) boxes.push_back(step.second);
        join_along(0, boxes);
        std::stable_sort(boxes.begin(), boxes.end(), [](const Box& a, const Box& b) {
            return std::floor(a.min.x / margin + 0.5f) < std::floor(b.min.x / margin + 0.5f);
        });
        join_along(2, boxes);
        for (const Box& box : boxes)
            anchors.push_back({box.min - Vec3{margin, footing, margin}, box.max + Vec3{margin, 0, margin}});
    }

private:
    struct Patch {
        Corners corners;
        Box reach;
    };

    void add_sunk(const PlacedSurface& piece, const Patch& patch) {
        const Corners& ground = patch.corners;
        const DVec3 normal = cross(ground[1] - ground[0], ground[2] - ground[0]);
        const DVec3 up = normal * (1 / normal.y);  // Along it, a distance is a height.
        const auto is_near = [&](const Box& box) { return overlap(piece.frame.apply(box), patch.reach); };
        piece.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
            sunk_.clear();
            for (const DVec3 corner : piece.surface.corners(triangle)) sunk_.push_back(piece.frame.apply(corner));
            const bool is_underside = normal_of(sunk_).y < -0.5;
            keep_below(up, dot(up, ground[0]) + (is_underside ? def_.gap : 0), sunk_);
            keep_below(-up, def_.depth - dot(up, ground[0]), sunk_);
            for (u32 k = 0; k < 3; ++k) {
                const DVec3 outward = cross(ground[(k + 1) % 3] - ground[k], DVec3{0, 1, 0});
                keep_below(outward, dot(outward, ground[k]), sunk_);
            }
            if (sunk_.size() >= 3) add_to_steps();
        });
    }

    void add_to_steps() {
        const Box box = bounds_around(sunk_);
        const auto step_at = [&](double place) { return static_cast<i32>(std::floor(place / def_.step)); };
        for (i32 z = step_at(box.min.z); z <= step_at(box.max.z) && steps_.size() <= most_steps; ++z) {
            keep_step(2, z, sunk_, row_);
            if (row_.empty()) continue;
            const Box row = bounds_around(row_);
            for (i32 x = step_at(row.min.x); x <= step_at(row.max.x) && steps_.size() <= most_steps; ++x) {
                keep_step(0, x, row_, cell_);
                if (has_area(cell_))
                    enclose(steps_.try_emplace({z, x}, empty_box()).first->second, bounds_around(cell_));
            }
        }
    }

    static bool has_area(const Outline& outline) {
        DVec3 sum{};
        for (u32 i = 2; i < outline.size(); ++i) sum += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
        return length(sum) > 1e-8;
    }

    void keep_step(u32 axis, i32 step, const Outline& whole, Outline& part) {
        part = whole;
        keep_below(unit_axis<double>(axis), (step + 1.0) * def_.step, part);
        keep_below(-unit_axis<double>(axis), -step * double{def_.step}, part);
    }

    void keep_below(DVec3 normal, double offset, Outline& outline) {
        outline.swap(spare_);
        outline.clear();
        for (u32 i = 0; i < spare_.size(); ++i) {
            const DVec3 from = spare_[i];
            const DVec3 to = spare_[(i + 1) % spare_.size()];
            const double start = dot(normal, from) - offset;
            const double end = dot(normal, to) - offset;
            if (start <= 0) outline.push_back(from);
            if ((start <= 0) != (end <= 0)) outline.push_back(from + (to - from) * (start / (start - end)));
        }
    }

    const GroundDef& def_;
    Buffer<Patch> ground_;
    std::map<std::pair<i32, i32>, Box> steps_;  ///< By Z, then X.
    SurfaceRoom room_;
    Buffer<u32> pieces_;
    Outline sunk_, row_, cell_, spare_;
};

Status check(const GroundDef& def) {
    if (!is_between(def.gap, 0, 1) || !is_between(def.depth, 0.001f, 1000) || !is_between(def.step, 0.01f, 100))
        return {Error::malformed, "the ground's gap, depth or step is past its limits"};
    const MeshView& mesh = def.mesh;
    if (mesh.indices.size() / 3 > limits::triangles)
        return {Error::over_limit, "the ground has more than 10,000,000 triangles"};
    const auto is_sound = [&](u32 index) {
        return index < mesh.positions.size() && is_in_world(mesh.positions[index]);
    };
    if (mesh.indices.size() % 3 == 0 && std::all_of(mesh.indices.begin(), mesh.indices.end(), is_sound)) return {};
    return {Error::malformed, "the ground's indices do not fit its positions, or those are not within 1e6"};
}

}  // namespace

Status find_anchors(std::span<const PartDef> parts, const GroundDef& def, std::vector<Box>& anchors) {
    const FloatMode mode;
    if (const Status status = check(def); !status) return status;
    FootingFinder finder(def);
    for (const PartDef& part : parts) {
        if (const Status status = check(part); !status) return status;
        if (!part.loose && !finder.add(part))
            return {Error::over_limit, "the parts stand on more than 1,000,000 steps of ground"};
    }
    finder.finish(anchors);
    return {};
}

}  // namespace sunder
