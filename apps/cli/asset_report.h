#pragma once

#include <filesystem>
#include <string>

#include "sunder/set_piece.h"

namespace sunder::apps {

/// Lines for a person, or one JSON object.
std::string describe_asset(const std::filesystem::path& file, const Asset& asset, bool as_json);
std::string describe_set_piece(const std::filesystem::path& file, const SetPiece& set_piece, bool as_json);

}  // namespace sunder::apps
