#include "apps/cli/report.h"

#include <fmt/format.h>

#include <array>

#include "apps/common/recipe.h"
#include "io/vectors.h"

namespace sunder::apps {

namespace {

struct Repair {
    const char* key;
    std::uint32_t RepairReport::*count;
    const char* verb;
    const char* one;
    const char* many;
};

constexpr std::array<Repair, 7> repairs{{
    {"welded_vertices", &RepairReport::welded_vertices, "welded", "vertex", "vertices"},
    {"t_junctions", &RepairReport::t_junctions, "sewed", "T-junction", "T-junctions"},
    {"degenerate_faces", &RepairReport::degenerate_faces, "dropped", "degenerate face", "degenerate faces"},
    {"doubled_faces", &RepairReport::doubled_faces, "dropped", "doubled face", "doubled faces"},
    {"flipped_faces", &RepairReport::flipped_faces, "turned", "face", "faces"},
    {"filled_holes", &RepairReport::filled_holes, "filled", "hole", "holes"},
    {"thickened_sheets", &RepairReport::thickened_sheets, "thickened", "sheet", "sheets"},
}};

std::string counted(std::size_t count, std::string_view one, std::string_view many = {}) {
    if (count == 1) return fmt::format("1 {}", one);
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::size_t triangle_count(const Mesh& mesh) {
    return mesh.indices.size() / 3;
}

/// The corners of the repaired model's bounds, in the frame of its file.
std::array<glm::dvec3, 2> bounds_of(const io::Model& model, const PreparedMesh& prepared) {
    const glm::dvec3 origin = io::to_glm(model.origin) + glm::dvec3(io::to_glm(prepared.origin()));
    const Box box = prepared.bounds();
    return {origin + glm::dvec3(io::to_glm(box.min)), origin + glm::dvec3(io::to_glm(box.max))};
}

void print_text(const io::Model& model, const PreparedMesh& prepared, const FractureOutcome* outcome) {
    const auto [low, high] = bounds_of(model, prepared);
    const glm::dvec3 size = high - low, middle = (low + high) / 2.0;
    fmt::print("Model     {}: {}, {:.4g} x {:.4g} x {:.4g} m around {:.7g},{:.7g},{:.7g}\n", model.file.string(),
               counted(triangle_count(model.mesh), "triangle"), size.x, size.y, size.z, middle.x, middle.y, middle.z);

    const RepairReport& report = prepared.report();
    std::vector<std::string> done;
    for (const Repair& repair : repairs) {
        const std::uint32_t count = report.*repair.count;
        if (count > 0) done.push_back(fmt::format("{} {}", repair.verb, counted(count, repair.one, repair.many)));
    }
    if (done.empty()) done.emplace_back("none needed");
    fmt::print("Repairs   {}\n", fmt::join(done, ", "));

    std::string shells = counted(report.shells, "shell");
    if (report.cavities > 0) shells += ", " + counted(report.cavities, "cavity", "cavities");
    if (report.overlapping_shells > 0) shells += fmt::format(", {} overlapping", report.overlapping_shells);
    if (report.self_crossing_shells > 0) shells += fmt::format(", {} self-crossing", report.self_crossing_shells);
    fmt::print("Solid     {:.6g} cubic metres in {}\n", prepared.volume(), shells);
    if (outcome == nullptr) return;

    const Pieces& pieces = outcome->pieces;
    fmt::print("Pieces    {}: {}, {}, {}, broken in {:.1f} ms\n", outcome->output.string(),
               counted(pieces.pieces.size(), "piece"), counted(triangle_count(pieces.meshes), "triangle"),
               counted(pieces.bonds.size(), "bond"), outcome->milliseconds);
    if (!outcome->colliders.empty()) {
        fmt::print("Colliders {}: {}\n", outcome->colliders.string(), counted(pieces.hulls.size(), "hull"));
    }
}

std::string outcome_members(const FractureOutcome& outcome) {
    const Pieces& pieces = outcome.pieces;
    const std::string colliders = outcome.colliders.empty() ? "null" : io::json_string(outcome.colliders.string());
    return fmt::format(R"(, "output": {}, "colliders": {}, "pieces": {}, "piece_triangles": {}, "bonds": {}, )"
                       R"("hulls": {}, "hash": "{:016x}", "fracture_ms": {:.3f})",
                       io::json_string(outcome.output.string()), colliders, pieces.pieces.size(),
                       triangle_count(pieces.meshes), pieces.bonds.size(), pieces.hulls.size(), hash(pieces),
                       outcome.milliseconds);
}

void print_json(const io::Model& model, const PreparedMesh& prepared, const FractureOutcome* outcome) {
    const RepairReport& report = prepared.report();
    std::vector<std::string> counts, warnings;
    counts.reserve(repairs.size());
    for (const Repair& repair : repairs) counts.push_back(fmt::format(R"("{}": {})", repair.key, report.*repair.count));
    warnings.reserve(model.warnings.size());
    for (const std::string& warning : model.warnings) warnings.push_back(io::json_string(warning));

    const auto [low, high] = bounds_of(model, prepared);
    fmt::print(R"({{"model": {}, "triangles": {}, "bounds": [{}, {}, {}, {}, {}, {}], "repairs": {{{}}}, )"
               R"("shells": {}, "cavities": {}, "overlapping_shells": {}, "volume": {}, "warnings": [{}]{}}})"
               "\n",
               io::json_string(model.file.string()), triangle_count(model.mesh), low.x, low.y, low.z, high.x, high.y,
               high.z, fmt::join(counts, ", "), report.shells, report.cavities, report.overlapping_shells,
               prepared.volume(), fmt::join(warnings, ", "),
               outcome == nullptr ? fmt::format(R"(, "self_crossing_shells": {})", report.self_crossing_shells)
                                  : outcome_members(*outcome));
}

}  // namespace

void print_report(const io::Model& model, const PreparedMesh& prepared, const FractureOutcome* outcome, bool as_json) {
    print_warnings(model);
    (as_json ? print_json : print_text)(model, prepared, outcome);
}

}  // namespace sunder::apps
