#include "io/asset_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/files.h"
#include "io/gltf/glb_format.h"
#include "io/gltf/read_gltf.h"
#include "io/require.h"
#include "io/scene/value.h"

// The render materials are a GLB with one triangle for each MaterialId, so that any engine's glTF importer can read
// them.

namespace sunder::io {

namespace {

std::string extras_of(const Wardrobe& wardrobe, const Finish& finish) {
    for (const StockUse& use : wardrobe.stock_uses) {
        if (use.material == finish.material)
            return fmt::format(R"({{"stock_texture":{},"is_rim":{}}})", static_cast<int>(use.texture), use.is_rim);
    }
    return {};
}

void add_swatches(const Wardrobe& wardrobe, Asset& asset) {
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const std::array<Vec3, 3> normals{{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}};
    const std::array<Vec4, 3> tangents{{{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}}};
    const std::array<Vec4, 3> colors{{{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}}};
    const std::array<Vec2, 3> uvs{{{0, 1}, {1, 1}, {0, 0}}};
    GlbWriter writer;
    for (std::size_t id = 0; id < wardrobe.finishes.size(); ++id) {
        const std::array materials{static_cast<MaterialId>(id)};
        MeshView mesh{corners, indices, normals, tangents, colors, {}, materials};
        mesh.uvs.fill(uvs);
        writer.add_node("material_" + std::to_string(id), mesh, wardrobe.finishes, {},
                        extras_of(wardrobe, wardrobe.finishes[id]));
    }
    for (const std::string& part : writer.close("materials", {}, {}, wardrobe.look))
        asset.extra.insert(asset.extra.end(), part.begin(), part.end());
}

void read_stock_use(const ModelNode& node, int material, std::vector<StockUse>& uses) {
    const auto is_same = [&](const StockUse& use) { return use.material == material; };
    if (!node.extras.starts_with('{') || material == none || std::any_of(uses.begin(), uses.end(), is_same)) return;
    const Value extras = Value::parse(node.extras);
    if (const auto texture = extras.find("stock_texture")) {
        const std::uint32_t number = texture->whole(0, static_cast<std::uint32_t>(StockTexture::earth));
        uses.push_back({material, static_cast<StockTexture>(number), extras["is_rim"].flag()});
    }
}

Wardrobe read_swatches(const std::filesystem::path& file, const Asset& asset) {
    const std::string bytes(asset.extra.begin(), asset.extra.end());
    if (!bytes.starts_with(glb::magic)) return {};
    ModelBuilder builder(file);
    read_gltf(bytes, builder);
    Model model = builder.build();
    Wardrobe wardrobe{std::move(model.look)};
    for (const ModelNode& node : model.nodes) {
        wardrobe.finishes.push_back(model.finishes[model.mesh.materials[node.triangles.first]]);
        read_stock_use(node, wardrobe.finishes.back().material, wardrobe.stock_uses);
    }
    return wardrobe;
}

/// A file that a game wrote may have no swatches.
void provide_for(std::size_t material, Wardrobe& wardrobe) {
    if (material >= wardrobe.finishes.size()) wardrobe.finishes.resize(material + 1, {.normals = true, .uv_sets = 1});
}

void provide_for(const Asset& asset, Wardrobe& wardrobe) {
    for (std::size_t index = 0; index < asset.parts.size(); ++index) {
        const std::size_t first = asset.label(index).first_material;
        provide_for(first + asset.parts[index].shape.highest_material(), wardrobe);
    }
}

}  // namespace

AssetFile read_asset_file(const std::filesystem::path& file, const std::string& name) {
    return naming(file, [&] {
        AssetFile out;
        require(read_asset(bytes_of(read_file(file)), name, out.asset));
        out.wardrobe = read_swatches(file, out.asset);
        provide_for(out.asset, out.wardrobe);
        return out;
    });
}

SetPieceFile read_set_piece_file(const std::filesystem::path& file, const std::string& name) {
    return naming(file, [&] {
        SetPieceFile out;
        require(read_set_piece(bytes_of(read_file(file)), name, out.set_piece));
        out.wardrobe = read_swatches(file, out.set_piece.intact);
        provide_for(out.set_piece.intact, out.wardrobe);
        provide_for(out.set_piece.aftermath, out.wardrobe);
        for (const Clip& clip : out.set_piece.clips) {
            for (const MaterialId material : clip.mesh.materials) provide_for(material, out.wardrobe);
        }
        return out;
    });
}

FileParts asset_as_file(Asset asset, const Wardrobe& wardrobe) {
    add_swatches(wardrobe, asset);
    Buffer<std::uint8_t> bytes;
    require(write_asset(asset, bytes));
    return {std::string(bytes.begin(), bytes.end())};
}

FileParts set_piece_as_file(SetPiece set_piece, const Wardrobe& wardrobe) {
    add_swatches(wardrobe, set_piece.intact);
    Buffer<std::uint8_t> bytes;
    require(write_set_piece(set_piece, bytes));
    return {std::string(bytes.begin(), bytes.end())};
}

}  // namespace sunder::io
