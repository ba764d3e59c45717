#pragma once

#include <string>
#include <string_view>

// Assimp trusts the counts in a header: given a truncated file it invents vertices, returns half a model or never
// returns. These check the bytes first, and return what it should read in their place. They throw BadInput.

namespace sunder::io {

std::string screen_obj(std::string_view bytes);
std::string screen_stl(std::string_view bytes);
std::string screen_ply(std::string_view bytes);
std::string screen_fbx(std::string_view bytes);

/// Returns the same mesh as ASCII PLY, because Assimp's reader of OFF drops every face of more than nine corners.
std::string screen_off(std::string_view bytes);

}  // namespace sunder::io
