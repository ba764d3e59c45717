#pragma once

#include <tiny_gltf.h>

#include <span>

#include "sunder/mesh.h"

namespace sunder::io {

/// The triangles of a primitive, with its morph targets applied at `weights`. Points and lines give an empty mesh.
Mesh read_primitive(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, std::span<const double> weights);

}  // namespace sunder::io
