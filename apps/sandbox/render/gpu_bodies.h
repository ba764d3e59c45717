#pragma once

#include <set>
#include <vector>

#include "apps/sandbox/bodies.h"
#include "apps/sandbox/render/gl.h"
#include "sunder/ids.h"

namespace sunder::sandbox {

enum class Edges { none, creases };

/// Any number of meshes in one vertex buffer, and one index buffer for each material, which is then one draw call.
///
/// A new mesh goes at the end, and the indices of an old one are zeroed, so a hit sends only what it has changed. When
/// a buffer is full, all are packed again.
class GpuBodies {
public:
    GpuBodies();

    /// With Edges::creases its lines are instead the edges between bare faces that do not lie in one plane.
    GpuBodies(Bodies bodies, Edges edges);

    /// In place of what has that key. It shows after `flush`.
    void put(MeshId key, Bodies bodies);
    void erase(MeshId key);
    bool contains(MeshId key) const { return entries_.contains(key); }
    void flush();

    std::vector<int> materials() const;
    void draw_triangles(int material) const { draw(GL_TRIANGLES, material); }
    void draw_edges() const;

private:
    struct Entry {
        std::vector<Vertex> vertices;
        std::map<int, std::vector<std::uint32_t>> indices;
        std::map<int, std::size_t> firsts;  ///< Where those are in their buffers, once they are.
    };

    struct Store {
        GlBuffer buffer;
        std::size_t used = 0, capacity = 0;

        bool has_room(std::size_t count) const { return used + count <= capacity; }
    };

    bool fits(const Entry& entry);
    void append(Entry& entry);
    void repack();
    void draw(GLenum mode, int run) const;

    GlVertexArray layout_;
    Store vertices_;
    std::map<int, Store> runs_;
    std::map<MeshId, Entry> entries_;
    std::set<MeshId> waiting_;
};

}  // namespace sunder::sandbox
