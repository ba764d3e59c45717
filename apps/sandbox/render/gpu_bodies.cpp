#include "apps/sandbox/render/gpu_bodies.h"

#include <algorithm>
#include <cstddef>
#include <unordered_map>

namespace sunder::sandbox {

namespace {

std::vector<std::uint32_t> find_creases(std::span<const Vertex> vertices, std::span<const std::uint32_t> triangles) {
    std::vector<std::uint32_t> lines;
    std::unordered_map<std::uint64_t, glm::dvec3> unpaired;  // The normal beside each edge that has been met once.
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto point = [&](int corner) { return glm::dvec3(vertices[triangles[first + corner]].position); };
        const glm::dvec3 normal = glm::normalize(glm::cross(point(1) - point(0), point(2) - point(0)));
        for (int corner = 0; corner < 3; ++corner) {
            const auto [low, high] = std::minmax(triangles[first + corner], triangles[first + (corner + 1) % 3]);
            const auto [edge, is_new] = unpaired.try_emplace(std::uint64_t{low} << 32 | high, normal);
            if (is_new) continue;
            if (!(glm::dot(normal, edge->second) > 0.99999)) lines.insert(lines.end(), {low, high});
            unpaired.erase(edge);
        }
    }
    return lines;
}

void describe_vertex() {
    GLuint location = 0;
    const auto add_floats = [&](int width, std::size_t offset) {
        glVertexAttribPointer(location, width, GL_FLOAT, false, sizeof(Vertex), reinterpret_cast<void*>(offset));
        glEnableVertexAttribArray(location++);
    };
    add_floats(3, offsetof(Vertex, position));
    add_floats(3, offsetof(Vertex, normal));
    add_floats(4, offsetof(Vertex, tangent));
    add_floats(4, offsetof(Vertex, color));
    add_floats(4, offsetof(Vertex, uvs));
    glVertexAttribIPointer(location, 1, GL_UNSIGNED_INT, sizeof(Vertex),
                           reinterpret_cast<void*>(offsetof(Vertex, body)));
    glEnableVertexAttribArray(location);
}

// The copy target leaves the bindings of vertex arrays alone.
void allocate(GLuint buffer, std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
}

template <class T>
void write(GLuint buffer, std::size_t first, const std::vector<T>& values) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(first * sizeof(T)),
                    static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data());
}

/// The run that holds lines.
constexpr int line_run = io::none - 1;

}  // namespace

GpuBodies::GpuBodies() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer);
    describe_vertex();
}

GpuBodies::GpuBodies(Bodies bodies, Edges edges) : GpuBodies() {
    if (edges == Edges::creases) bodies.lines = find_creases(bodies.vertices, bodies.triangles[io::none]);
    put({}, std::move(bodies));
    flush();
}

void GpuBodies::put(MeshId key, Bodies bodies) {
    erase(key);
    Entry& entry = entries_[key] = {std::move(bodies.vertices), std::move(bodies.triangles), {}};
    if (!bodies.lines.empty()) entry.indices[line_run] = std::move(bodies.lines);
    waiting_.insert(key);
}

void GpuBodies::erase(MeshId key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return;
    for (const auto& [material, first] : found->second.firsts)
        write(runs_.at(material).buffer, first, std::vector<std::uint32_t>(found->second.indices.at(material).size()));
    entries_.erase(found);
    waiting_.erase(key);
}

bool GpuBodies::fits(const Entry& entry) {
    const auto has_room = [&](const auto& indices) { return runs_[indices.first].has_room(indices.second.size()); };
    return vertices_.has_room(entry.vertices.size()) && std::ranges::all_of(entry.indices, has_room);
}

void GpuBodies::append(Entry& entry) {
    for (const auto& [material, own] : entry.indices) {
        std::vector<std::uint32_t> indices = own;
        for (std::uint32_t& index : indices) index += static_cast<std::uint32_t>(vertices_.used);
        Store& run = runs_[material];
        write(run.buffer, entry.firsts[material] = run.used, indices);
        run.used += indices.size();
    }
    write(vertices_.buffer, vertices_.used, entry.vertices);
    vertices_.used += entry.vertices.size();
}

void GpuBodies::repack() {
    constexpr std::size_t spare = 50'000;
    vertices_.used = vertices_.capacity = 0;
    runs_.clear();
    for (const auto& [key, entry] : entries_) {
        vertices_.capacity += entry.vertices.size();
        for (const auto& [material, indices] : entry.indices) runs_[material].capacity += indices.size();
    }
    const auto make_room = [](Store& store, std::size_t item_size) {
        store.capacity += store.capacity / 2 + spare;
        allocate(store.buffer, store.capacity * item_size);
    };
    make_room(vertices_, sizeof(Vertex));
    for (auto& [material, run] : runs_) make_room(run, sizeof(std::uint32_t));
    for (auto& [key, entry] : entries_) append(entry);
}

void GpuBodies::flush() {
    for (const MeshId key : std::exchange(waiting_, {})) {
        if (!fits(entries_.at(key))) return repack();
        append(entries_.at(key));
    }
}

std::vector<int> GpuBodies::materials() const {
    std::vector<int> found;
    for (const auto& [material, run] : runs_) {
        if (material != line_run) found.push_back(material);
    }
    return found;
}

void GpuBodies::draw_edges() const {
    draw(GL_LINES, line_run);
}

void GpuBodies::draw(GLenum mode, int run) const {
    const auto found = runs_.find(run);
    if (found == runs_.end()) return;
    glBindVertexArray(layout_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, found->second.buffer);
    ++draw_calls;
    glDrawElements(mode, static_cast<GLsizei>(found->second.used), GL_UNSIGNED_INT, nullptr);
}

}  // namespace sunder::sandbox
