#pragma once

#include "geometry/contour/field.h"
#include "sunder/mesh.h"

namespace sunder::contour {

/// Marching cubes, and the flat caps that close its mesh at the sides of a field. Both append positions, indices and
/// normals. It keeps its memory between calls.
class FieldMesher {
public:
    enum class Caps : u8 {
        sealed,   ///< They meet everything else vertex for vertex.
        blended,  ///< The same, but shaded like the surface beside them.
        coarse,   ///< Fewer triangles that meet in T-junctions, for measuring.
    };

    /// Forgets `samples`.
    void begin(const Field& field, bool has_normals, Mesh& mesh);

    /// `inside` has whole lumps of the field's matter.
    void add_surface(const BitGrid& inside);

    /// `inside` has whole patches of the matter on that side.
    void add_cap(u32 side, const SideMask& inside, Caps caps);

    /// For each vertex since `begin`, the index of a sample in matter beside it. Only if there are normals.
    std::span<const u32> samples() const { return samples_; }

private:
    /// An edge or a cube, by its lowest sample.
    struct Site {
        u64 bits;

        u32 index() const { return static_cast<u32>(bits); }
        i32 place() const { return static_cast<i32>(bits >> 32); }  ///< X, Y and Z in its low three bytes.
        u32 corners() const { return static_cast<u32>(bits >> 56); }
    };

    struct Cap {
        u32 side;
        Caps kind;
    };

    void find_sites(const BitGrid& inside);
    void sort_sites();
    void find_offsets();
    template <u32 axis>
    void add_vertices(std::span<const Site> edges);
    void add_triangles();

    void add_whole_cap(Cap cap);
    void add_cap_cell(Cap cap, i32 u, i32 v, u32 corners);
    void add_cap_rectangle(Cap cap, Int2 low, Int2 high);
    void add_cap_vertex(Cap cap, Int2 inside, Int2 toward);
    void add_fan(Cap cap, u32 first, bool is_closed = false);

    Field field_{};
    bool has_normals_ = false;
    Mesh* mesh_ = nullptr;
    std::array<Buffer<Site>, 3> edges_;
    Buffer<Site> cubes_;
    Buffer<u32> vertices_;  ///< By 3 × the index of a sample + an axis. Only what is in use is set.
    Buffer<u32> samples_;

    /// For each case, its edges as places in `vertices_` from the cube's own, and last their count.
    Buffer<std::array<u16, 16>> offsets_;
    Int3 offset_strides_{};
};

}  // namespace sunder::contour
