#pragma once

#include <optional>

#include "geometry/carve/carving.h"
#include "geometry/solid/prepared_data.h"

// Between meshes, which have attributes, and patches, which only know where to find them.

namespace sunder::carve {

/// All of a prepared mesh as one patch, with its triangles as the sources. Those of the material `lining` become
/// lining.
Carving undress(const PreparedData& data, const Box& space, std::optional<MaterialId> lining);

/// Appends the positions and indices of one tile, or of all if that is 0.
void append_bare(const Carving& carving, u32 tile, Mesh& mesh);

struct Outfit {
    const Mesh& skin;  ///< Has the source triangles.
    MaterialId lining;
    float uv_density;
};

/// Keeps its memory between calls.
class Dresser {
public:
    /// Appends the patch to `mesh`, with the attributes that the skin has.
    void dress(const Patch& patch, const Outfit& outfit, Mesh& mesh);

private:
    struct Vertex {
        u32 point;
        u32 look;  ///< As in Face, or a vertex of the skin if `is_corner`.
        Face::Kind kind;
        bool is_corner;
        u32 next;  ///< At the same point.
    };

    u32 number_of(const Vertex& vertex);

    Buffer<Vertex> vertices_;
    Buffer<u32> first_vertices_;
};

}  // namespace sunder::carve
