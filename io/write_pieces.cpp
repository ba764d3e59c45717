#include "io/write_pieces.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/vectors.h"

namespace sunder::io {

namespace {

/// Adds `"key":value,` with the digits of a float; a list if there are several values.
void append_member(std::string& json, std::string_view key, std::initializer_list<double> values) {
    json.append("\"").append(key).append(values.size() > 1 ? "\":[" : "\":");
    for (const double value : values) {
        // Inertia goes with the fifth power of size, and can leave the range of a float.
        const bool fits = std::abs(value) > 1e-37 && std::abs(value) < 1e37;
        char digits[32];
        json.append(digits, fits ? fmt::format_to(digits, FMT_COMPILE("{},"), static_cast<float>(value))
                                 : fmt::format_to(digits, FMT_COMPILE("{},"), value));
    }
    if (values.size() == 1) return;
    json.back() = ']';
    json += ',';
}

void append_member(std::string& json, std::string_view key, const glm::dvec3& vector) {
    append_member(json, key, {vector.x, vector.y, vector.z});
}

void append_member(std::string& json, std::string_view key, const Symmetric3& matrix) {
    append_member(json, key, {matrix.xx, matrix.yy, matrix.zz, matrix.xy, matrix.xz, matrix.yz});
}

std::string piece_extras(std::uint32_t number, const MassProperties& mass) {
    std::string json = fmt::format(R"({{"piece":{},)", number);
    append_member(json, "volume", {mass.volume});
    append_member(json, "inertia", mass.inertia);
    json.back() = '}';
    return json;
}

std::string root_extras(std::span<const Bond> bonds) {
    std::string json = R"({"bonds":[)";
    for (const Bond& bond : bonds) {
        json += fmt::format(FMT_COMPILE(R"({{"pieces":[{},{}],)"), bond.a, bond.b);
        append_member(json, "area", {bond.area});
        append_member(json, "centroid", to_glm(bond.centroid));
        append_member(json, "normal", glm::dvec3(to_glm(bond.normal)));
        append_member(json, "section", bond.section);
        json.back() = '}';
        json += ',';
    }
    if (!bonds.empty()) json.pop_back();
    json += "]}";
    return json;
}

DVec3 origin_of(const Model& model, const Pieces& pieces) {
    return from_glm(to_glm(model.origin) + glm::dvec3(to_glm(pieces.origin)));
}

template <class Visit>
void visit_pieces(const Pieces& pieces, const Progress& progress, const Visit& visit) {
    for (std::uint32_t number = 0; number < pieces.pieces.size(); ++number) {
        if (progress.report) progress.report(progress.context, float(number) / float(pieces.pieces.size()));
        visit(number, pieces.pieces[number]);
    }
}

}  // namespace

Vec3 pivot_of(const Piece& piece) {
    const glm::vec3 reach = glm::max(-to_glm(piece.bounds.min), to_glm(piece.bounds.max));
    const float farthest = std::max({reach.x, reach.y, reach.z, std::numeric_limits<float>::min()});
    const double spacing = std::ldexp(double{std::numeric_limits<float>::epsilon()}, std::ilogb(farthest));
    return from_glm(glm::vec3(glm::round(to_glm(piece.mass.centroid) / spacing) * spacing + 0.0));
}

FileParts pieces_as_glb(const Model& model, const Pieces& pieces, const Progress& progress) {
    GlbWriter writer;
    visit_pieces(pieces, progress, [&](std::uint32_t number, const Piece& piece) {
        writer.add_node(fmt::format("piece_{}", number), pieces.mesh(number), model.finishes, pivot_of(piece),
                        piece_extras(number, piece.mass));
    });
    return writer.close("pieces", origin_of(model, pieces), root_extras(pieces.bonds), model.look);
}

FileParts hulls_as_glb(const Model& model, const Pieces& pieces, const Progress& progress) {
    GlbWriter writer;
    const Finish bare[1];
    std::vector<std::uint32_t> indices;
    visit_pieces(pieces, progress, [&](std::uint32_t number, const Piece& piece) {
        for (std::uint32_t index = 0; index < piece.hulls.count; ++index) {
            const HullView hull = pieces.hull(piece.hulls.first + index);
            indices.assign(hull.indices.begin(), hull.indices.end());
            writer.add_node(fmt::format("piece_{}_hull_{}", number, index), {hull.points, indices}, bare,
                            pivot_of(piece), fmt::format(R"({{"piece":{}}})", number));
        }
    });
    return writer.close("hulls", origin_of(model, pieces), {}, {});
}

}  // namespace sunder::io
