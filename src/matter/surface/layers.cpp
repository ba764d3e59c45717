#include "sunder/layers.h"

#include "base/float_mode.h"
#include "geometry/polygon/clip_ring.h"
#include "geometry/polygon/convex_parts.h"
#include "matter/surface/thick_mesh.h"

// From thick meshes to surfaces.

namespace sunder {
namespace {

constexpr u32 most_layers = 16;
constexpr u32 most_leaves = 1000;

Status check(std::span<const Layer> layers) {
    if (layers.empty()) return {Error::empty, "a wall has no layers"};
    if (layers.size() > most_layers) return {Error::over_limit, "a wall has more than 16 layers"};
    for (const Layer& layer : layers) {
        const bool are_studs_sound =
            is_between(layer.stud_spacing, 0.05f, 64) && is_between(layer.stud_width, 0.005f, 1);
        if (!is_between(layer.thickness, 0, 10) || (layer.stud_spacing != 0 && !are_studs_sound))
            return {Error::malformed, "a layer's thickness, or the spacing or width of its studs, is past its limits"};
    }
    return {};
}

Status share_thickness(std::span<const Layer> layers, double whole, Buffer<double>& out) {
    double given = 0;
    u32 open = 0;
    for (const Layer& layer : layers) {
        given += layer.thickness;
        open += layer.thickness == 0 ? 1 : 0;
    }
    if (whole < (open > 0 ? given + 0.001 * open : 0.001))
        return {Error::malformed, "the wall is too thin for its layers"};
    for (const Layer& layer : layers) {
        out.push_back(open == 0             ? layer.thickness * whole / given
                      : layer.thickness > 0 ? layer.thickness
                                            : (whole - given) / open);
    }
    return {};
}

/// Gives a face one material, and UVs whose U is level, or upright as the grain of a stud is.
Mesh with_plain_look(const Mesh& face, DVec3 normal, const Layer& layer, float uv_density) {
    const DVec3 level = perpendicular(normal);
    const DVec3 u = (layer.stud_spacing > 0 ? cross(normal, level) : level) * uv_density;
    const DVec3 v = cross(u, normal);
    Mesh plain;
    plain.positions = face.positions;
    plain.indices = face.indices;
    plain.materials.assign(face.indices.size() / 3, layer.face);
    for (const Vec3 position : face.positions)
        plain.uvs[0].push_back(
            {static_cast<float>(dot(u, to_double(position))), static_cast<float>(dot(v, to_double(position)))});
    return plain;
}

/// Draws the timbers of a frame over an outline.
class Framer {
public:
    Status run(const Mesh& face, const Layer& layer, Mesh& out) {
        SheetShape sheet;
        planar::Figures figures;
        if (const Status status = read_flat_mesh({face.positions, face.indices}, {}, sheet, figures); !status)
            return status;
        width_ = layer.stud_width / sheet.map.unit;
        for (u32 index = 0; index < figures.size(); ++index) {
            const planar::Figure figure = figures[index];
            figure.for_each_ring([&](std::span<const planar::Point> ring, u32) {
                overlay_.add_ring(ring, {.matter = 1});
                add_border(ring);
            });
            add_studs(planar::Bounds::of(figure.points), layer.stud_spacing / sheet.map.unit);
        }
        overlay_.run(
            [](planar::Winding w) {
                return planar::Fill{w.matter != 0 && w.cell != 0 ? 1U : 0U, 0};
            },
            figures);
        planar::FigureFiller filler;
        for (u32 index = 0; index < figures.size(); ++index) {
            for (const Triangle& triangle : filler.fill(figures[index])) {
                for (const u32 corner : triangle) out.indices.push_back(count_of(out.positions) + corner);
            }
            for (const planar::Point point : figures[index].points)
                out.positions.push_back(sheet.map.position(point, 0));
        }
        return {};
    }

private:
    /// Each timber also covers some of the outside, so that rounding leaves no sliver bare, and runs on past the
    /// corners of an opening.
    void add_border(std::span<const planar::Point> ring) {
        const auto corner = [&](std::size_t index) { return ring[index % ring.size()]; };
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const DVec2 from = planar::to_real(corner(index + 1));
            const DVec2 to = planar::to_real(corner(index + 2));
            const DVec2 along = (to - from) * (width_ / std::sqrt(dot(to - from, to - from)));
            const DVec2 inward{-along.y, along.x};
            const auto overrun = [&](std::size_t first) {
                const DVec2 a = planar::to_real(corner(first + 1) - corner(first));
                const DVec2 b = planar::to_real(corner(first + 2) - corner(first + 1));
                const double mitre = -cross(a, b) / greater(std::sqrt(dot(a, a) * dot(b, b)) + dot(a, b), 1.0);
                return along * lesser(greater(mitre, 0.0) + 8 / width_, 1.0);
            };
            const DVec2 start = from - overrun(index);
            const DVec2 end = to + overrun(index + 1);
            add_timber({start - inward * 0.25, end - inward * 0.25, end + inward, start + inward});
        }
    }

    void add_studs(const planar::Bounds& bounds, double spacing) {
        const double span = bounds.max.x - bounds.min.x - width_;
        const double bays = std::ceil(span / spacing - 1e-3);
        const DVec2 low = planar::to_real(bounds.min);
        const DVec2 high = planar::to_real(bounds.max);
        for (u32 stud = 1; stud < bays; ++stud) {
            const double x = low.x + span * stud / bays;
            add_timber({DVec2{x, low.y}, {x + width_, low.y}, {x + width_, high.y}, {x, high.y}});
        }
    }

    void add_timber(const std::array<DVec2, 4>& corners) {
        ring_.assign(corners);
        points_.clear();
        planar::append_rounded(ring_, spare_, points_);
        overlay_.add_ring(points_, {.cell = 1});
    }

    double width_ = 0;  ///< Grid units.
    planar::Overlay overlay_;
    Buffer<DVec2> ring_, spare_;
    Buffer<planar::Point> points_;
};

Mesh turned_over(Mesh face) {
    for (std::size_t first = 0; first < face.indices.size(); first += 3)
        std::swap(face.indices[first + 1], face.indices[first + 2]);
    return face;
}

/// Gathers the parts that come of one mesh.
class PartList {
public:
    PartList(std::string_view name, bool is_numbered) : name_(name), is_numbered_(is_numbered) {}

    Status add(SurfaceDef def) {
        std::string name(name_);
        if (is_numbered_ && !name.empty()) name += '/' + std::to_string(own_.parts.size());
        def.name = name;
        PartDef part{.material = def.material};
        if (const Status status = make_shape(def, part.shape); !status) return status;
        own_.parts.push_back(part);
        own_.labels.push_back({name});
        return {};
    }

    Status append_to(Asset& out) const {
        if (const Status status = check(own_); !status) return status;
        out.labels.resize(out.parts.size());
        out.labels.insert(out.labels.end(), own_.labels.begin(), own_.labels.end());
        out.parts.insert(out.parts.end(), own_.parts.begin(), own_.parts.end());
        return {};
    }

private:
    std::string_view name_;
    bool is_numbered_;
    Asset own_;
};

/// The front of each leaf. Only the front is broken, as a thin sheet, so that every cut goes straight through.
Status break_front(const ThickMesh& panel, FractureDef def, Workspace& workspace, Vector<Mesh>& fronts) {
    if (def.pieces > most_leaves) return {Error::over_limit, "a panel has more than 1,000 leaves"};
    PreparedMesh prepared;
    if (const Status status = prepare(panel.front.view(), {}, prepared); !status) return status;
    def.noise = 0;
    def.interior = {.material = std::numeric_limits<MaterialId>::max()};
    def.reach = 0;
    def.colliders.enabled = false;
    Pieces pieces;
    if (const Status status = fracture(prepared, def, workspace, pieces); !status) return status;

    // A concave pane gives more than were asked for, and sites or planes as many as they like.
    if (pieces.pieces.size() > most_leaves * 3 / 2) return {Error::over_limit, "a panel has more than 1,500 leaves"};
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        // Triangles are sorted by material, so the cut faces come last.
        MeshView skin = pieces.mesh(piece);
        const auto cut = std::lower_bound(skin.materials.begin(), skin.materials.end(), def.interior.material);
        skin.indices = skin.indices.first(3 * static_cast<std::size_t>(cut - skin.materials.begin()));
        Mesh front = side_of(skin, panel.normal);
        for (Vec3& position : front.positions) position += pieces.origin;
        if (!front.indices.empty()) fronts.push_back(panel.at_depth(front, 0));
    }
    return {};
}

}  // namespace

Status add_layers(const WallDef& def, Asset& out) {
    const FloatMode mode;
    ThickMesh wall;
    Buffer<double> thicknesses;
    Status status = check(def.layers);
    if (status) status = take_apart(def.mesh, wall);
    if (status) status = share_thickness(def.layers, wall.thickness, thicknesses);
    PartList parts(def.name, true);
    double depth = 0;
    for (u32 index = 0; status && index < def.layers.size(); depth += thicknesses[index++]) {
        const Layer& layer = def.layers[index];
        const bool is_sheet = layer.stud_spacing == 0;
        Mesh frame;
        if (status = is_sheet ? Status{} : Framer().run(wall.front, layer, frame); !status) break;
        const Mesh plain =
            with_plain_look(wall.at_depth(is_sheet ? wall.front : frame, depth), wall.normal, layer, def.uv_density);
        const Mesh plain_back = turned_over(plain);
        const Mesh& front = is_sheet && index == 0 ? wall.front : plain;
        const Mesh& back = is_sheet && index + 1 == def.layers.size() ? wall.back : plain_back;
        status = parts.add({.mesh = front.view(),
                            .back_mesh = back.view(),
                            .thickness = static_cast<float>(thicknesses[index]),
                            .rim = layer.rim,
                            .uv_density = def.uv_density,
                            .material = layer.material});
    }
    return status ? parts.append_to(out) : status;
}

Status add_panel(const PanelDef& def, Workspace& workspace, Asset& out) {
    const FloatMode mode;
    ThickMesh panel;
    Vector<Mesh> fronts;
    Status status = take_apart(def.mesh, panel);
    if (status && def.leaves) status = break_front(panel, *def.leaves, workspace, fronts);
    if (!def.leaves) fronts.push_back(panel.front);
    PartList parts(def.name, def.leaves.has_value());
    for (u32 index = 0; status && index < fronts.size(); ++index) {
        status = parts.add({.mesh = fronts[index].view(),
                            .back_mesh = panel.back.view(),
                            .thickness = panel.thickness > 0 ? static_cast<float>(panel.thickness) : def.thickness,
                            .rim = def.rim,
                            .uv_density = def.uv_density,
                            .material = def.material});

        // A leaf may be too slight for a surface's grid.
        if (def.leaves && status.error == Error::empty) status = {};
    }
    return status ? parts.append_to(out) : status;
}

}  // namespace sunder
