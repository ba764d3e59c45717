#include "apps/sandbox/exhibit/exhibit.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "io/error.h"
#include "io/vectors.h"

namespace sunder::sandbox {

namespace {

constexpr io::Finish bare[1]{};

bool holds_pieces(const io::Model& model) {
    return std::all_of(model.nodes.begin(), model.nodes.end(), [](const auto& node) { return node.piece >= 0; });
}

/// The node's own part of the model's mesh. `indices` is its storage.
MeshView mesh_of(const io::Model& model, const io::ModelNode& node, std::vector<std::uint32_t>& indices) {
    MeshView mesh = model.mesh.view();
    const auto corners = mesh.indices.subspan(std::size_t{3} * node.triangles.first, 3 * node.triangles.count);
    const auto [lowest, highest] = std::minmax_element(corners.begin(), corners.end());
    const std::uint32_t first = *lowest, count = *highest - first + 1;
    indices.clear();
    for (const std::uint32_t corner : corners) indices.push_back(corner - first);

    const auto narrow = [&](auto& values) { values = values.empty() ? values : values.subspan(first, count); };
    narrow(mesh.positions);
    narrow(mesh.normals);
    narrow(mesh.tangents);
    narrow(mesh.colors);
    for (auto& uvs : mesh.uvs) narrow(uvs);
    mesh.indices = indices;
    mesh.materials = mesh.materials.subspan(node.triangles.first, node.triangles.count);
    return mesh;
}

void add_hulls(Bodies& hulls, std::uint32_t body, const Pieces& pieces, Range range, glm::vec3 offset = {}) {
    for (std::uint32_t index = range.first; index < range.first + range.count; ++index) {
        const HullView hull = pieces.hull(index);
        const std::vector<std::uint32_t> indices(hull.indices.begin(), hull.indices.end());
        hulls.add(body, {hull.points, indices}, bare, offset);
    }
}

}  // namespace

Exhibit::Exhibit(const std::filesystem::path& file, const std::filesystem::path& hulls_file, apps::Recipe recipe)
    : model_(io::read_model(file)), recipe_(std::move(recipe)) {
    if (holds_pieces(model_)) {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t body = 0; body < model_.nodes.size(); ++body) {
            pieces_.add(body, mesh_of(model_, model_.nodes[body], indices), model_.finishes);
        }
        if (!hulls_file.empty()) read_hulls(hulls_file);
        return;
    }
    if (!hulls_file.empty()) throw io::FileError(file, "it is not a file of pieces, so no file of hulls fits it");
    apps::load_ingredients(recipe_, model_);
    prepared_ = apps::prepare_model(model_, recipe_.prepare);
    break_again();
}

void Exhibit::break_again() {
    const auto start = std::chrono::steady_clock::now();
    const Pieces pieces = apps::break_model(model_, prepared_, recipe_);
    break_milliseconds_ = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();

    pieces_ = {};
    hulls_ = Bodies();
    for (std::uint32_t body = 0; body < pieces.pieces.size(); ++body) {
        pieces_.add(body, pieces.mesh(body), model_.finishes);
        add_hulls(*hulls_, body, pieces, pieces.pieces[body].hulls);
    }
}

const Bodies& Exhibit::hulls() {
    if (!hulls_) make_hulls();
    return *hulls_;
}

void Exhibit::read_hulls(const std::filesystem::path& file) {
    std::map<int, std::uint32_t> bodies;
    for (std::uint32_t body = 0; body < model_.nodes.size(); ++body) bodies.emplace(model_.nodes[body].piece, body);

    const io::Model hulls = io::read_model(file);
    const glm::vec3 offset = io::to_glm(hulls.origin) - io::to_glm(model_.origin);
    std::vector<std::uint32_t> indices;
    hulls_ = Bodies();
    for (const io::ModelNode& node : hulls.nodes) {
        const auto body = bodies.find(node.piece);
        if (body == bodies.end()) throw io::FileError(file, "these are not the hulls of " + model_.file.string());
        const MeshView hull = mesh_of(hulls, node, indices);
        hulls_->add(body->second, {hull.positions, hull.indices}, bare, offset);
    }
}

void Exhibit::make_hulls() {
    hulls_ = Bodies();
    std::vector<std::uint32_t> indices;
    PreparedMesh prepared;
    Workspace workspace;
    Pieces whole;
    for (std::uint32_t body = 0; body < model_.nodes.size(); ++body) {
        // A fracture into one cell leaves the piece as it is, and gives its hulls.
        const MeshView mesh = mesh_of(model_, model_.nodes[body], indices);
        if (!prepare({mesh.positions, mesh.indices}, {}, prepared)) continue;
        if (!fracture(prepared, {.pieces = 1, .colliders = recipe_.fracture.colliders}, workspace, whole)) continue;
        add_hulls(*hulls_, body, whole, {0, static_cast<std::uint32_t>(whole.hulls.size())}, io::to_glm(whole.origin));
    }
}

}  // namespace sunder::sandbox
