#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

const sunder_material* or_preset(const sunder_material* material, sunder_preset preset) {
    return material != nullptr ? material : sunder_preset_material(preset);
}

}  // namespace

sunder_status sunder_world_flat_add_sprite(sunder_world world, const sunder_sprite_def* def,
                                           const sunder_material* material, sunder_flat_pose pose,
                                           sunder_part_id* out) {
    return Call(__func__).add(out, flat::create_sprite, world, def, or_preset(material, SUNDER_PRESET_DIRT), pose);
}

sunder_status sunder_world_flat_add_polygon(sunder_world world, const sunder_flat_polygon_def* def,
                                            const sunder_material* material, sunder_flat_pose pose,
                                            sunder_part_id* out) {
    return Call(__func__).add(out, flat::create_polygon, world, def, or_preset(material, SUNDER_PRESET_WOOD), pose);
}

sunder_status sunder_world_flat_add_anchor(sunder_world world, sunder_rectangle rectangle, sunder_anchor_id* out) {
    return Call(__func__).add(out, flat::add_anchor, world, rectangle);
}

sunder_status sunder_flat_placement(sunder_flat_pose pose, double thickness, sunder_transform* out) {
    Call call(__func__);
    const auto work = [&](const flat::Pose& native) {
        if (out != nullptr) Writer{}(*out, flat::placement_of(native, thickness));
    };
    return call.run(work, pose);
}

sunder_status sunder_world_flat_carve(sunder_world world, const sunder_flat_stamp* stamp) {
    return Call(__func__).run(flat::carve, world, stamp);
}

sunder_status sunder_world_flat_fill(sunder_world world, const sunder_flat_stamp* stamp, int32_t substance,
                                     sunder_part_id part, int64_t island) {
    Call call(__func__);
    call.require(substance <= UINT8_MAX && island <= UINT32_MAX, "there is no such substance or island");
    const auto given_substance = substance >= 0 ? std::optional(static_cast<std::uint8_t>(substance)) : std::nullopt;
    const auto given_island = island >= 0 ? std::optional(static_cast<IslandId>(island)) : std::nullopt;
    return call.run(flat::fill, world, stamp, given_substance, PartId{part}, given_island);
}

sunder_status sunder_world_flat_slice(sunder_world world, sunder_dvec2 from, sunder_dvec2 to, bool is_bounded,
                                      sunder_cause cause) {
    return Call(__func__).run(flat::slice, world, from, to, is_bounded, cause);
}

sunder_status sunder_world_flat_submit_blast(sunder_world world, const sunder_flat_blast* blast) {
    return Call(__func__).run(flat::submit, world, blast);
}

sunder_status sunder_world_flat_cast_ray(sunder_world world, sunder_dvec2 from, sunder_dvec2 direction, double range,
                                         const sunder_flat_ray_hit** found) {
    return Call(__func__).ask(found, flat::cast_ray, world, from, direction, range);
}

sunder_status sunder_world_flat_overlap_circle(sunder_world world, sunder_dvec2 center, double radius,
                                               sunder_piece_id_span* out) {
    return Call(__func__).ask(out, flat::overlap_circle, world, center, radius);
}

sunder_status sunder_world_flat_overlap_rectangle(sunder_world world, sunder_rectangle rectangle,
                                                  sunder_piece_id_span* out) {
    return Call(__func__).ask(out, flat::overlap_rectangle, world, rectangle);
}

sunder_status sunder_world_flat_is_solid(sunder_world world, sunder_dvec2 point, bool* out) {
    return Call(__func__).ask(out, flat::is_solid, world, point);
}

sunder_status sunder_world_flat_get_body(sunder_world world, sunder_island_id body, const sunder_flat_body** found) {
    Call call(__func__);
    const auto work = [&](World& self) {
        const std::optional<IslandInfo> island = self.island(IslandId{body});
        return island ? std::optional(flat::body_of(*island)) : std::nullopt;
    };
    return call.ask(found, work, world);
}

sunder_status sunder_world_flat_set_motion(sunder_world world, sunder_island_id body, sunder_flat_motion motion) {
    return Call(__func__).run(flat::set_motion, world, IslandId{body}, motion);
}

sunder_status sunder_world_flat_find_dirty_rectangles(sunder_world world, sunder_part_id sprite,
                                                      sunder_flat_pixel_rectangle_span* out) {
    Call call(__func__);
    const auto work = [&](World& self) {
        Buffer<flat::PixelRectangle> rectangles;
        flat::find_dirty_rectangles(self, PartId{sprite}, rectangles);
        return rectangles;
    };
    return call.ask(out, work, world);
}

sunder_status sunder_world_flat_read_pixels(sunder_world world, sunder_part_id sprite, sunder_island_id island,
                                            sunder_flat_pixel_rectangle rectangle, sunder_bytes* out) {
    Call call(__func__);
    if (std::max(rectangle.size.x, rectangle.size.y) > limits::sprite_side) {
        call.fail(SUNDER_STATUS_OVER_LIMIT, "the rectangle is over 16,384 pixels a side");
    }
    const auto work = [&](World& self, const flat::PixelRectangle& native) {
        Buffer<std::uint8_t> pixels;
        flat::read_pixels(self, PartId{sprite}, IslandId{island}, native, pixels);
        return pixels;
    };
    return call.ask(out, work, world, rectangle);
}
