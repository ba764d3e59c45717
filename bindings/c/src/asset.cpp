#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

/// The layers of the walls of sunder_wall_preset.
struct Walls {
    Walls() {
        const std::array natives{layers::stud_wall, layers::timber_wall, layers::brick_veneer, layers::plastered_brick};
        for (std::size_t index = 0; index < natives.size(); ++index)
            Writer{&arena, Copies::owned}(spans[index], natives[index]);
    }

    Arena arena;
    std::array<sunder_layer_span, 4> spans{};
};

}  // namespace

sunder_status sunder_workspace_bake(sunder_workspace workspace, const sunder_bake_def* def, sunder_shape* out) {
    return Call(__func__).make(
        out, [](Workspace& self, const BakeDef& native, Shape& shape) { return bake(native, self, shape); }, workspace,
        def);
}

sunder_status sunder_shape_describe(sunder_shape shape, const sunder_bake_info** found) {
    return Call(__func__).ask(
        found, [](const Shape& self) { return describe(self); }, shape);
}

sunder_status sunder_asset_create(sunder_asset* out) {
    return Call(__func__).create(out, hold<Asset>);
}

sunder_status sunder_asset_read(sunder_bytes bytes, const char* name, sunder_asset* out) {
    return Call(__func__).make(out, read_asset, bytes, name);
}

sunder_status sunder_asset_destroy(sunder_asset asset) {
    return Call(__func__).destroy(asset);
}

sunder_status sunder_asset_write(sunder_asset asset, sunder_bytes* out) {
    Call call(__func__);
    const auto work = [&](const Asset& self) {
        Buffer<std::uint8_t> bytes;
        call.check(write_asset(self, bytes));
        return bytes;
    };
    return call.ask(out, work, asset);
}

sunder_status sunder_asset_get_info(sunder_asset asset, const sunder_asset_info** out) {
    return Call(__func__).ask(out, itself<Asset>, asset);
}

sunder_status sunder_asset_get_part_shape(sunder_asset asset, uint32_t index, sunder_shape* out) {
    Call call(__func__);
    const auto work = [&](const Asset& self) {
        const bool exists = call.require(index < self.parts.size(), "there is no such part");
        return exists ? hold<Shape>(self.parts[index].shape) : nullptr;
    };
    return call.create(out, work, asset);
}

sunder_status sunder_asset_add_part(sunder_asset asset, const sunder_part_def* def, sunder_part_label label) {
    Call call(__func__);
    call.require(def != nullptr, "a part needs a shape");
    const auto work = [](Asset& self, const PartDef& part, const PartLabel& name) {
        self.labels.resize(self.parts.size());
        self.labels.push_back(name);
        self.parts.push_back(part);
    };
    return call.run(work, asset, def, label);
}

sunder_status sunder_asset_add_anchor(sunder_asset asset, sunder_box box) {
    return Call(__func__).run([](Asset& self, const Box& native) { self.anchors.push_back(native); }, asset, box);
}

sunder_status sunder_asset_set_extra(sunder_asset asset, sunder_bytes extra) {
    Call call(__func__);
    const auto work = [](Asset& self, std::span<const std::uint8_t> bytes) {
        self.extra = std::vector(bytes.begin(), bytes.end());
    };
    return call.run(work, asset, extra);
}

sunder_status sunder_asset_placed(sunder_asset asset, sunder_transform placement, sunder_asset* out) {
    Call call(__func__);
    const auto work = [](const Asset& self, const Transform& native) { return hold<Asset>(placed(self, native)); };
    return call.create(out, work, asset, placement);
}

sunder_status sunder_asset_check(sunder_asset asset) {
    return Call(__func__).run(sunder::check, asset);
}

sunder_status sunder_world_add_instance(sunder_world world, sunder_asset asset, sunder_transform placement,
                                        sunder_part_id* out) {
    return Call(__func__).add(out, add_instance, world, asset, placement);
}

sunder_status sunder_preset_layers(sunder_wall_preset preset, sunder_layer_span* out) {
    Call call(__func__);
    static const Walls walls;
    const bool exists = call.require(preset < walls.spans.size(), "there is no such preset");
    if (out != nullptr) *out = exists ? walls.spans[preset] : sunder_layer_span{};
    return call.status();
}

sunder_status sunder_asset_add_layers(sunder_asset asset, const sunder_wall_def* def) {
    return Call(__func__).run(add_layers, def, asset);
}

sunder_status sunder_asset_add_panel(sunder_asset asset, const sunder_panel_def* def, sunder_workspace workspace) {
    return Call(__func__).run(add_panel, def, workspace, asset);
}

sunder_status sunder_kit_create(sunder_kit* out) {
    return Call(__func__).create(out, hold<Kit>);
}

sunder_status sunder_kit_destroy(sunder_kit kit) {
    return Call(__func__).destroy(kit);
}

sunder_status sunder_kit_place(sunder_kit kit, sunder_asset piece, const sunder_placing* placing, sunder_asset house) {
    Call call(__func__);
    call.require(piece.id != house.id, "an asset cannot be placed in itself");
    return call.run(&Kit::place, kit, piece, placing, house);
}

sunder_status sunder_kit_add_instance(sunder_kit kit, sunder_world world, sunder_asset asset,
                                      const sunder_placing* placing, sunder_part_id* out) {
    return Call(__func__).add(out, &Kit::add_instance, kit, world, asset, placing);
}

sunder_status sunder_asset_find_anchors(sunder_asset asset, const sunder_ground_def* def) {
    Call call(__func__);
    const auto work = [](Asset& self, const GroundDef& native) {
        return find_anchors(self.parts, native, self.anchors);
    };
    return call.run(work, asset, def);
}

sunder_status sunder_world_find_floating(sunder_world world, sunder_floating_list* out) {
    return Call(__func__).ask(out, find_floating, world);
}
