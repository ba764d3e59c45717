#pragma once

#include "io/gltf/glb_writer.h"
#include "io/scene/wardrobe.h"
#include "sunder/set_piece.h"

// `.sunder` and `.setpiece` files, with the render materials that the tool keeps in their extra bytes.

namespace sunder::io {

/// There is a finish for each MaterialId that the asset uses.
struct AssetFile {
    Asset asset;
    Wardrobe wardrobe;
};

struct SetPieceFile {
    SetPiece set_piece;
    Wardrobe wardrobe;
};

/// Their shapes are named after `name`. They throw FileError.
AssetFile read_asset_file(const std::filesystem::path& file, const std::string& name = {});
SetPieceFile read_set_piece_file(const std::filesystem::path& file, const std::string& name = {});

/// These throw BadInput.
FileParts asset_as_file(Asset asset, const Wardrobe& wardrobe);
FileParts set_piece_as_file(SetPiece set_piece, const Wardrobe& wardrobe);

}  // namespace sunder::io
