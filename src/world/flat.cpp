#include "sunder/flat.h"

#include <algorithm>

#include "base/float_mode.h"
#include "base/simd/byte_masks.h"
#include "base/transform.h"
#include "base/trigonometry.h"
#include "geometry/contour/pixel_outline.h"

namespace sunder::flat {
namespace {

/// Metres to either side of the plane that anchors and stamps reach: past the thickest sprite.
constexpr float depth = 100;

constexpr i32 most_mask_side = 1024;

DVec3 in_space(DVec2 point) {
    return {point.x, point.y, 0};
}

DVec2 in_plane(DVec3 point) {
    return {point.x, point.y};
}

/// An angle that is not finite gives a rotation that the world refuses.
Transform transform_of(const Pose& pose) {
    const DVec2 half = std::abs(pose.angle) < 1e9 ? on_circle(pose.angle / (4 * pi)) : DVec2{};
    return {in_space(pose.position), {0, 0, half.y, half.x}};
}

/// A mask as one ring. It goes from each outline to the next and comes back the same way, which winds around nothing.
void trace(const Mask& mask, Buffer<Vec2>& ring) {
    Buffer<planar::Point> points;
    Buffer<planar::Contour> contours;
    std::array<u64, 64> rows;
    contour::for_each_in({{}, {(mask.size.x + 63) / 64, (mask.size.y + 63) / 64, 1}}, [&](Int3 tile) {
        const Int3 first = tile * 64;
        const Int3 size = min(Int3{mask.size.x, mask.size.y, 1} - first, {64, 64, 1});
        for (i32 y = 0; y < size.y; ++y)
            rows[y] = high_bytes(&mask.alpha[(mask.size.y - 1 - first.y - y) * mask.size.x + first.x], size.x);
        contour::trace_pixels({rows, size}, {first.x, first.y}, {}, points, contours);
    });
    const auto add = [&](planar::Point point) {
        const planar::Point doubled = point * 2 - mask.size;
        ring.push_back(Vec2{static_cast<float>(doubled.x), static_cast<float>(doubled.y)} * (mask.cell / 2));
    };
    Buffer<planar::Point> way_back;
    planar::Figure{points, contours}.for_each_ring([&](std::span<const planar::Point> outline, u32) {
        std::for_each(outline.begin(), outline.end(), add);
        add(outline[0]);
        way_back.push_back(outline[0]);
    });
    std::for_each(std::make_reverse_iterator(way_back.end()), std::make_reverse_iterator(way_back.begin()), add);
}

/// Calls `submit(rings)` with those of a stamp, which are none for a rounded rectangle.
template <class Submit>
Status with_rings(const Stamp& stamp, Submit submit) {
    const Mask& mask = stamp.mask;
    if (!stamp.rings.empty() || (mask.alpha.empty() && mask.size == Int2{})) return submit(stamp.rings);
    if (greater(mask.size.x, mask.size.y) > most_mask_side)
        return {Error::over_limit, "a mask has more than 1,024 pixels a side"};
    if (lesser(mask.size.x, mask.size.y) <= 0 || mask.alpha.size() != static_cast<u32>(mask.size.x * mask.size.y) ||
        !(mask.cell > 0))
        return {Error::malformed, "a mask's pixels do not fit its size, or its cell is not above 0"};
    Buffer<Vec2> ring;
    trace(mask, ring);
    const std::array<Ring, 1> rings{ring};
    return ring.empty() ? Status{} : submit(rings);
}

}  // namespace

Transform placement_of(const Pose& pose, double thickness) {
    const FloatMode mode;
    Transform placement = transform_of(pose);
    placement.position.z = -thickness / 2;
    return placement;
}

PartId create_sprite(World& world, const SpriteDef& def, const Material& material, const Pose& pose) {
    Shape shape;
    if (!make_shape(def, shape)) return {};
    return world.add_part({.shape = shape, .material = material, .placement = placement_of(pose, def.thickness)});
}

PartId create_polygon(World& world, const PolygonDef& def, const Material& material, const Pose& pose) {
    return create_surface(world, {.name = def.name,
                                  .outline = def.outline,
                                  .thickness = def.thickness,
                                  .material = material,
                                  .placement = placement_of(pose, def.thickness)});
}

AnchorId add_anchor(World& world, const Rectangle& rectangle) {
    return world.add_anchor({{rectangle.min.x, rectangle.min.y, -depth}, {rectangle.max.x, rectangle.max.y, depth}});
}

Status carve(World& world, const Stamp& stamp) {
    const FloatMode mode;
    const Transform pose = transform_of(stamp.pose);
    return with_rings(stamp, [&](std::span<const Ring> rings) {
        if (!rings.empty()) return world.submit(Cutout{rings, pose, depth, 0, stamp.cause});
        return world.submit(
            Carve{pose.position, in_space(stamp.half_size), stamp.radius, stamp.cause, {}, pose.rotation});
    });
}

Status fill(World& world, const Stamp& stamp, std::optional<u8> substance, PartId part,
            std::optional<IslandId> island) {
    const FloatMode mode;
    const Transform pose = transform_of(stamp.pose);
    return with_rings(stamp, [&](std::span<const Ring> rings) {
        const DVec3 half_size{stamp.half_size.x, stamp.half_size.y, 1e-3};
        return world.submit(Fill{
            pose.position, half_size, stamp.radius, stamp.cause, {}, pose.rotation, rings, substance, part, island});
    });
}

Status slice(World& world, DVec2 from, DVec2 to, bool is_bounded, const Cause& cause) {
    const FloatMode mode;
    const DVec3 normal{from.y - to.y, to.x - from.x, 0};
    const auto radius = static_cast<float>(is_bounded ? length(normal) / 2 : 0);
    return world.submit(Slice{in_space((from + to) * 0.5), normal, radius, cause});
}

Status submit(World& world, const Blast& blast) {
    return world.submit(sunder::Blast{
        in_space(blast.at), blast.radius, blast.energy, {}, blast.core, blast.cause, blast.chunks, blast.norm});
}

std::optional<RayHit> cast_ray(const World& world, DVec2 from, DVec2 direction, double range) {
    const std::optional<sunder::RayHit> hit = world.cast_ray(in_space(from), in_space(direction), range);
    if (!hit) return std::nullopt;
    return RayHit{hit->piece, hit->island, hit->distance, in_plane(hit->at), in_plane(hit->normal)};
}

std::span<const PieceId> overlap_circle(const World& world, DVec2 center, double radius) {
    return world.overlap_sphere(in_space(center), radius);
}

std::span<const PieceId> overlap_rectangle(const World& world, const Rectangle& rectangle) {
    const FloatMode mode;
    const Box box{{rectangle.min.x, rectangle.min.y, -depth}, {rectangle.max.x, rectangle.max.y, depth}};
    return world.overlap_box(center_of(box), size_of(box) * 0.5);
}

bool is_solid(const World& world, DVec2 point) {
    return !overlap_circle(world, point, 0).empty();
}

Body body_of(const IslandInfo& island) {
    const FloatMode mode;
    const sunder::Motion& motion = island.motion;
    const Pose pose{in_plane(motion.pose.position), 2 * pi * turns_of(in_plane(Frame(motion.pose).x))};
    return {island.mass.kilograms,
            in_plane(island.mass.centroid),
            island.mass.inertia.zz,
            {pose, in_plane(motion.velocity), motion.spin.z}};
}

void set_motion(World& world, IslandId body, const Motion& motion) {
    const FloatMode mode;
    world.set_motion(body, {transform_of(motion.pose), in_space(motion.velocity), {0, 0, motion.spin}});
}

void find_dirty_rectangles(const World& world, PartId sprite, Buffer<PixelRectangle>& out) {
    const FloatMode mode;
    out.clear();
    const std::optional<CellLayout> layout = world.cell_layout(sprite);
    const Events& events = world.events();
    const auto is_own = [&](const MeshChanged& changed) {
        return changed.id.part == sprite && changed.id.island == ground;
    };
    if (!layout || std::none_of(events.meshes_changed.begin(), events.meshes_changed.end(), is_own)) return;

    const Frame inverse = Frame(world.transform({sprite, ground})).inverse();
    const auto pixel_at = [&](Vec3 point, double slack) {
        const auto whole = [](double place) {
            return static_cast<i32>(std::floor(std::clamp(place, -0x1p15, 0x1p15)));
        };
        return Int2{whole((point.x - layout->origin.x) / layout->cell.x + slack),
                    whole((point.y - layout->origin.y) / layout->cell.y + slack)};
    };
    for (const Box& changed : events.bounds_changed) {
        const Box own = inverse.apply(changed);
        const Int2 low = pixel_at(own.min, 0.25);
        const Int2 high = pixel_at(own.max, 0.75);
        if (low.x < high.x && low.y < high.y) out.push_back({{low.x, layout->size.y - high.y}, high - low});
    }
}

void read_pixels(const World& world, PartId sprite, IslandId island, const PixelRectangle& rectangle, Buffer<u8>& out) {
    const Int2 size{greater(rectangle.size.x, 0), greater(rectangle.size.y, 0)};
    const auto width = static_cast<std::size_t>(size.x);
    out.assign(width * static_cast<std::size_t>(size.y), 0);
    const std::optional<CellLayout> layout = world.cell_layout(sprite);
    if (!layout) return;
    world.read_cells(sprite, island, {rectangle.first.x, layout->size.y - rectangle.first.y - size.y, 0},
                     {size.x, size.y, 1}, out);
    for (i32 row = 0; row < size.y / 2; ++row)
        std::swap_ranges(out.begin() + row * width, out.begin() + (row + 1) * width, out.end() - (row + 1) * width);
}

}  // namespace sunder::flat
