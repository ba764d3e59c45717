#include "io/scene/parse_event.h"

#include "io/scene/parse_geometry.h"
#include "io/scene/placing.h"
#include "sunder/world.h"

namespace sunder::io {

namespace {

constexpr double least_length = 1e-6;

float length_of(const Value& value) {
    return static_cast<float>(value.number(least_length, limits::world_coordinate));
}

float energy_of(const Value& hit) {
    return static_cast<float>(hit["energy"].number(0, limits::energy));
}

DVec3 direction_of(const Value& value) {
    const DVec3 direction = value.point();
    if (glm::length(to_glm(direction)) < least_length) value.refuse("a direction cannot be zero");
    return direction;
}

Bullet parse_bullet(const Value& hit) {
    hit.allow_keys({"type", "at", "direction", "energy", "diameter", "range"});
    Bullet bullet{.at = hit["at"].point(), .direction = direction_of(hit["direction"]), .energy = energy_of(hit)};
    if (const auto diameter = hit.find("diameter")) bullet.diameter = length_of(*diameter);
    if (const auto range = hit.find("range")) bullet.range = length_of(*range);
    return bullet;
}

Blast parse_blast(const Value& hit) {
    hit.allow_keys({"type", "at", "radius", "energy", "to", "core", "chunks", "norm"});
    Blast blast{.at = hit["at"].point(), .radius = length_of(hit["radius"]), .energy = energy_of(hit)};
    if (const auto to = hit.find("to")) blast.to = to->point();
    if (const auto core = hit.find("core")) blast.core = static_cast<float>(core->number(0, 1));
    hit.read("chunks", 0, limits::chunks, blast.chunks);
    if (const auto norm = hit.find("norm"))
        blast.norm = norm->enumerator<Norm>({"euclidean", "manhattan", "chebyshev"});
    return blast;
}

Impact parse_impact(const Value& hit) {
    hit.allow_keys({"type", "at", "direction", "energy", "search"});
    Impact impact{.at = hit["at"].point(), .energy = energy_of(hit)};
    if (const auto direction = hit.find("direction")) impact.direction = direction_of(*direction);
    if (const auto search = hit.find("search")) impact.search = length_of(*search);
    return impact;
}

Prism parse_prism(const Value& carve) {
    carve.allow_keys({"prism", "position", "rotation", "depth", "energy"});
    Prism prism{parse_rings(carve["prism"]), {.rings = {}, .placement = parse_placement(carve)}};
    carve.read("depth", least_length, limits::world_coordinate, prism.cutout.depth);
    carve.read("energy", 0, limits::energy, prism.cutout.energy);
    return prism;
}

Plane parse_plane(const Value& value) {
    const std::vector<double> plane = value.numbers(4);
    const glm::dvec3 normal(plane[0], plane[1], plane[2]);
    if (glm::length(normal) < least_length) value.refuse("a normal cannot be zero");
    return {from_glm(normal), plane[3]};
}

Convex parse_convex(const Value& carve) {
    carve.allow_keys({"planes", "points", "position", "rotation"});
    Convex convex{{}, {}, parse_placement(carve)};
    if (const auto planes = carve.find("planes")) {
        convex.planes.resize(planes->size(1, limits::planes));
        for (std::size_t index = 0; index < convex.planes.size(); ++index)
            convex.planes[index] = parse_plane(planes->item(index));
    }
    if (const auto points = carve.find("points")) {
        convex.points.resize(points->size(4, limits::hull_vertices));
        for (std::size_t index = 0; index < convex.points.size(); ++index)
            convex.points[index] = from_glm(glm::vec3(to_glm(points->item(index).point())));
    }
    if (const Status status = World().submit(convex.view()); !status) carve.refuse(status.message);
    return convex;
}

/// `keys` are those that it may have besides its shape's.
Carve parse_brush(const Value& entry, Value::Names keys) {
    const Value::Names shapes{"sphere", "capsule", "box", "prism"};
    keys.insert(keys.end(), shapes.begin(), shapes.end());
    if (entry.find("box")) keys.insert(keys.end(), {"position", "rotation"});
    entry.allow_keys(keys);
    const std::string_view shape = entry.only_key_of(shapes);
    if (shape == "box") {
        const Box box = entry[shape].box();
        const Transform placement = parse_placement(entry);
        const glm::dvec3 low = to_glm(box.min), high = to_glm(box.max);
        return {.at = from_glm(moved(to_matrix(placement), (low + high) / 2.0)),
                .half_size = from_glm((high - low) / 2.0),
                .rotation = placement.rotation};
    }
    const std::vector<double> n = entry[shape].numbers(shape == "sphere" ? 4 : 7);
    Carve carve{.at = {n[0], n[1], n[2]}, .radius = length_of(entry[shape].item(n.size() - 1))};
    if (shape == "capsule") carve.to = DVec3{n[3], n[4], n[5]};
    return carve;
}

}  // namespace

Action parse_hit(const Value& hit) {
    const std::string_view type = hit["type"].choice({"bullet", "blast", "impact"});
    if (type == "bullet") return parse_bullet(hit);
    if (type == "blast") return parse_blast(hit);
    return parse_impact(hit);
}

Action parse_carve(const Value& carve) {
    if (carve.find("prism")) return parse_prism(carve);
    if (carve.find("planes") || carve.find("points")) return parse_convex(carve);
    return parse_brush(carve, {});
}

Filling parse_fill(const Value& fill) {
    Filling filling{};
    if (fill.find("prism")) {
        fill.allow_keys({"prism", "position", "rotation", "depth", "substance", "part"});
        const Transform placement = parse_placement(fill);
        filling.rings = parse_rings(fill["prism"]);
        if (filling.rings.empty()) fill["prism"].refuse("it needs a ring");
        filling.fill = {
            .at = placement.position, .half_size = {0, 0, length_of(fill["depth"])}, .rotation = placement.rotation};
    } else {
        const Carve brush = parse_brush(fill, {"substance", "part"});
        filling.fill = {brush.at, brush.half_size, brush.radius, {}, brush.to, brush.rotation};
    }
    if (const auto substance = fill.find("substance"))
        filling.fill.substance = static_cast<std::uint8_t>(substance->whole(0, 255));
    return filling;
}

std::optional<Load> parse_load(const Value& entry) {
    entry.allow_keys({"name", "at", "force", "search"});
    if (!entry.find("at") && !entry.find("force")) return std::nullopt;
    const Value force = entry["force"];
    force.size(3, 3);
    const auto newtons = [&](std::size_t axis) { return force.item(axis).number(-limits::force, limits::force); };
    Load load{.at = entry["at"].point(), .force = {newtons(0), newtons(1), newtons(2)}};
    if (const auto search = entry.find("search")) load.search = length_of(*search);
    return load;
}

Slice parse_slice(const Value& slice) {
    slice.allow_keys({"plane"});
    const Plane plane = parse_plane(slice["plane"]);
    const glm::dvec3 normal = to_glm(plane.normal);
    return {.at = from_glm(normal * (plane.offset / glm::dot(normal, normal))), .normal = from_glm(normal)};
}

}  // namespace sunder::io
