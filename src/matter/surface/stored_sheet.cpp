#include "base/trigonometry.h"
#include "geometry/cutters/motif.h"
#include "geometry/mesh/mesh_fields.h"
#include "matter/range_fields.h"
#include "matter/surface/flat_mesh.h"
#include "matter/surface/stored_plate.h"

// The stored form of a surface's shape. docs/formats.md gives its layout.

namespace sunder {

// clang-format off
template <class A, Is<DVec2> T> void fields(A& a, T& v) { a(v.x, v.y); }
template <class A, Is<Rectangle> T> void fields(A& a, T& r) { a(r.min, r.max); }
template <class A, Is<Decal> T> void fields(A& a, T& d) { a(d.place, d.uvs, d.material, d.is_on_back); }
// clang-format on

template <class Archive, Is<Chart> T>
void fields(Archive& archive, T& chart) {
    archive(chart.material);
    for (auto& own : chart.uvs) archive(own.base, own.slope);
    for (auto& own : chart.color) archive(own.base, own.slope);
}

namespace {

constexpr double farthest = 2 * limits::world_coordinate;

template <class Archive, class T>
void visit_look(Archive& archive, T& shape) {
    archive(shape.charts, shape.back_charts, shape.uv_sets, shape.has_colors, shape.rim, shape.uv_density);
    archive(shape.motif.points, shape.motif.cells, shape.decals);
}

/// The grid is fitted anew, so that its parts cannot disagree.
bool read_map(ByteReader& reader, SheetMap& map) {
    DVec3 normal{};
    double offset = 0;
    DVec2 low{};
    DVec2 high{};
    reader(normal, offset, map.thickness, map.bend_radius, low, high);
    const bool is_tube = reader.get<bool>();
    const auto is_sound_side = [](double from, double to) {
        return std::abs(from) <= farthest && is_between(to - from, 0, limits::surface_size + 1);
    };
    const double turns = map.is_curved() ? (high.x - low.x) / (2 * pi * map.bend_radius) : 0;
    const bool is_sound_bend = map.is_curved() ? is_between(map.bend_radius, 0.01f, 1000) && normal == DVec3{0, 0, 1} &&
                                                     offset == 0 && is_between(turns, is_tube ? 0.8 : 0, 1.2)
                                               : map.bend_radius == 0 && !is_tube;
    if (!reader.require(is_between(length(normal), 1 - 1e-9, 1 + 1e-9) && std::abs(offset) <= farthest &&
                        is_between(map.thickness, 1e-4f, 10) && is_sound_bend && is_sound_side(low.x, high.x) &&
                        is_sound_side(low.y, high.y))) {
        return false;
    }
    map.lay(normal, offset);
    map.fit(low, high, is_tube);
    return true;
}

bool is_sound(const Chart& chart) {
    const auto is_modest = [](const Gradient& own) {
        return std::abs(own.base) + std::abs(own.slope.x) + std::abs(own.slope.y) <= 1e25;
    };
    return std::all_of(chart.uvs.begin(), chart.uvs.end(), is_modest) &&
           std::all_of(chart.color.begin(), chart.color.end(), is_modest);
}

bool has_sound_look(const SheetShape& shape) {
    const auto are_sound = [](const auto& items) {
        return std::all_of(items.begin(), items.end(), [](const Chart& chart) { return is_sound(chart); });
    };
    return are_sound(shape.charts) && are_sound(shape.back_charts) &&
           (shape.back_charts.empty() || shape.back_charts.size() == shape.charts.size()) &&
           is_between(shape.uv_sets, 1, limits::uv_sets) && is_between(shape.uv_density, 1e-6, 1e6) &&
           (shape.motif.cells.empty() || bool(check(shape.motif))) &&
           std::all_of(shape.decals.begin(), shape.decals.end(), is_sound_decal);
}

}  // namespace

Status SheetShape::write(ByteWriter& writer) const {
    if (cutter != nullptr) return {Error::malformed, "an asset cannot hold a surface with a custom cutter"};
    writer(StoredKind::surface, map.plane.z, map.offset, map.thickness, map.bend_radius, map.fitted[0], map.fitted[1],
           map.period != 0);
    visit_look(writer, *this);
    writer(back.has_value(), back.value_or(0), count_of(fittings));
    for (const FittingData& fitting : fittings) writer(fitting.at, fitting.mesh);
    writer(count_of(plates));
    for (const std::shared_ptr<const Plate>& plate : plates) write_plate(*plate, writer);
    return {};
}

Shape read_surface_shape(ByteReader& reader, std::string_view name) {
    const auto shape = share<SheetShape>();
    if (!read_map(reader, shape->map)) return {};
    visit_look(reader, *shape);
    const bool has_back = reader.get<bool>();
    const auto back = reader.get<MaterialId>();
    if (has_back) shape->back = back;
    if (!has_sound_look(*shape)) return {};
    for (u32 count = reader.get_count(); count > 0; --count) {
        FittingData& fitting = shape->fittings.emplace_back();
        reader(fitting.at, fitting.mesh);
        const Mesh& mesh = fitting.mesh;
        if (!reader.ok() || !check_mesh(mesh.view()) || 3 * mesh.materials.size() != mesh.indices.size()) return {};
    }
    PlateLoader loader;
    for (u32 count = reader.get_count(); count > 0; --count) {
        shape->plates.push_back(loader.load(*shape, reader));
        if (shape->plates.back() == nullptr) return {};
    }
    return reader.ok() && shape->seal(name) ? Shape(shape) : Shape();
}

MaterialId SheetShape::highest_material() const {
    MaterialId highest = greater(rim, back.value_or(0));
    for (const Chart& chart : charts) highest = greater(highest, chart.material);
    for (const Chart& chart : back_charts) highest = greater(highest, chart.material);
    for (const Decal& decal : decals) highest = greater(highest, decal.material);
    for (const FittingData& fitting : fittings) {
        for (const MaterialId material : fitting.mesh.materials) highest = greater(highest, material);
    }
    return highest;
}

}  // namespace sunder
