#include "io/gltf/glb_writer.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "io/gltf/glb_format.h"
#include "io/vectors.h"

namespace sunder::io {

namespace {

constexpr int vertex_target = 34962, index_target = 34963;
constexpr int unsigned_short = 5123, unsigned_int = 5125;

struct Attribute {
    const char* name;
    std::size_t width;
};

/// In the order in which `pack_vertex` writes them.
template <class Visit>
void visit_attributes(const Finish& finish, const Visit& visit) {
    constexpr std::array<const char*, limits::uv_sets> uv_names{"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3",
                                                                "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7"};
    visit(Attribute{"POSITION", 3});
    if (finish.normals) visit(Attribute{"NORMAL", 3});
    if (finish.tangents) visit(Attribute{"TANGENT", 4});
    if (finish.colors) visit(Attribute{"COLOR_0", 4});
    for (std::uint32_t set = 0; set < finish.uv_sets; ++set) visit(Attribute{uv_names[set], 2});
}

std::size_t width_of(const Finish& finish) {
    std::size_t width = 0;
    visit_attributes(finish, [&](const Attribute& attribute) { width += attribute.width; });
    return width;
}

float* pack_vertex(const MeshView& mesh, std::uint32_t vertex, const Finish& finish, Vec3 pivot, float* out) {
    const auto put = [&](const auto& vector) {
        for (int part = 0; part < vector.length(); ++part) *out++ = vector[part];
    };
    put(to_glm(mesh.positions[vertex]) - to_glm(pivot));
    if (finish.normals) put(to_glm(mesh.normals[vertex]));
    if (finish.tangents) put(to_glm(mesh.tangents[vertex]));
    if (finish.colors) put(glm::clamp(to_glm(mesh.colors[vertex]), 0.0f, 1.0f));
    for (std::uint32_t set = 0; set < finish.uv_sets; ++set) {
        put(glm::vec2(mesh.uvs[set][vertex].x, mesh.uvs[set][vertex].y));
    }
    return out;
}

std::size_t padding_after(std::size_t size) {
    return (4 - size % 4) % 4;
}

/// Adds `"key":[items],` for items that each end in a comma. glTF forbids empty arrays.
void append_array(FileParts& json, std::string_view key, std::string items) {
    if (items.empty()) return;
    items.pop_back();
    json.push_back(fmt::format(R"("{}":[)", key));
    json.push_back(std::move(items));
    json.emplace_back("],");
}

std::size_t size_of(const FileParts& parts) {
    std::size_t size = 0;
    for (const std::string& part : parts) size += part.size();
    return size;
}

std::string list(const std::vector<std::string>& objects) {
    std::string items;
    for (const std::string& object : objects) items += object + ',';
    return items;
}

std::string list(const std::set<std::string>& names) {
    std::string items;
    for (const std::string& name : names) items += json_string(name) + ',';
    return items;
}

FileParts frame(FileParts json, FileParts binary) {
    FileParts file{glb::file_header(size_of(json), size_of(binary))};
    const auto add_chunk = [&](std::string_view type, FileParts& parts) {
        file.push_back(glb::chunk_header(type, size_of(parts)));
        std::move(parts.begin(), parts.end(), std::back_inserter(file));
    };
    add_chunk(glb::json_chunk, json);
    add_chunk(glb::binary_chunk, binary);
    return file;
}

/// All of a node but its closing brace and its mesh or children.
void open_node(std::string& json, const std::string& name, const glm::dvec3& place, std::string_view extras) {
    json += fmt::format(FMT_COMPILE(R"({{"name":{},"translation":[{},{},{}],)"), json_string(name), place.x, place.y,
                        place.z);
    if (!extras.empty()) json.append("\"extras\":").append(extras).append(",");
}

}  // namespace

void GlbWriter::View::append(std::span<const std::byte> bytes) {
    constexpr std::size_t part_size = std::size_t{1} << 22;
    if (parts.empty() || parts.back().size() + bytes.size() > parts.back().capacity()) {
        parts.emplace_back().reserve(std::min(size, part_size));
    }
    parts.back().append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    size += bytes.size();
}

void GlbWriter::add_node(const std::string& name, const MeshView& mesh, std::span<const Finish> finishes, Vec3 pivot,
                         std::string_view extras, const NodeTrack& track) {
    add_track(track);
    open_node(nodes_, name, to_glm(pivot), extras);
    if (track.appears) nodes_ += R"("scale":[0,0,0],)";
    nodes_ += fmt::format(FMT_COMPILE(R"("mesh":{}}},)"), node_count_++);

    meshes_ += fmt::format(FMT_COMPILE(R"({{"name":{},"primitives":[)"), json_string(name));
    const auto id_of = [&](std::size_t triangle) { return mesh.materials.empty() ? 0 : mesh.materials[triangle]; };
    const std::size_t count = mesh.indices.size() / 3;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && id_of(end) == id_of(first)) ++end;
        if (first > 0) meshes_ += ',';
        add_primitive(mesh, mesh.indices.subspan(3 * first, 3 * (end - first)), finishes[id_of(first)], pivot);
    }
    meshes_ += "]},";
}

std::size_t GlbWriter::view_for(std::size_t stride, int target) {
    for (std::size_t view = 0; view < views_.size(); ++view) {
        if (views_[view].stride == stride && views_[view].target == target) return view;
    }
    views_.push_back({stride, target});
    return views_.size() - 1;
}

void GlbWriter::add_primitive(const MeshView& mesh, std::span<const std::uint32_t> corners, const Finish& finish,
                              Vec3 pivot) {
    // Indexing afresh also joins vertices that differed only in attributes that this finish leaves out.
    const std::size_t width = width_of(finish), stride = width * sizeof(float);
    corner_values_.resize(corners.size() * width);
    float* out = corner_values_.data();
    for (const std::uint32_t vertex : corners) out = pack_vertex(mesh, vertex, finish, pivot, out);
    indices_.resize(corners.size());
    const std::size_t vertex_count = meshopt_generateVertexRemap(indices_.data(), nullptr, corners.size(),
                                                                 corner_values_.data(), corners.size(), stride);
    vertex_values_.resize(vertex_count * width);
    meshopt_remapVertexBuffer(vertex_values_.data(), corner_values_.data(), corners.size(), stride, indices_.data());

    const std::size_t view = view_for(stride, vertex_target);
    meshes_ += R"({"attributes":{)";
    add_attributes(finish, view, views_[view].size, vertex_values_);
    views_[view].append(std::as_bytes(std::span(vertex_values_)));
    meshes_ += fmt::format(FMT_COMPILE(R"(}},"indices":{})"), add_indices(vertex_count));
    if (finish.material != none) meshes_ += fmt::format(FMT_COMPILE(R"(,"material":{})"), finish.material);
    meshes_ += '}';
}

void GlbWriter::add_attributes(const Finish& finish, std::size_t view, std::size_t offset,
                               std::span<const float> vertices) {
    const std::size_t width = width_of(finish);
    glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
    for (std::size_t start = 0; start < vertices.size(); start += width) {
        const glm::vec3 position(vertices[start], vertices[start + 1], vertices[start + 2]);
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    std::string bounds =
        fmt::format(FMT_COMPILE(R"(,"min":[{},{},{}],"max":[{},{},{}])"), low.x, low.y, low.z, high.x, high.y, high.z);

    visit_attributes(finish, [&](const Attribute& attribute) {
        accessors_ += fmt::format(
            FMT_COMPILE(R"({{"bufferView":{},"byteOffset":{},"componentType":5126,"count":{},"type":"VEC{}"{}}},)"),
            view, offset, vertices.size() / width, attribute.width, bounds);
        meshes_ += fmt::format(FMT_COMPILE(R"("{}":{},)"), attribute.name, accessor_count_++);
        offset += attribute.width * sizeof(float);
        bounds.clear();  // Only positions, which come first, have them.
    });
    meshes_.pop_back();
}

std::size_t GlbWriter::add_indices(std::size_t vertex_count) {
    const std::size_t view = view_for(0, index_target);
    const bool is_short = vertex_count <= 0xFFFF;  // The index 0xFFFF itself is reserved.
    accessors_ += fmt::format(
        FMT_COMPILE(R"({{"bufferView":{},"byteOffset":{},"componentType":{},"count":{},"type":"SCALAR"}},)"), view,
        views_[view].size, is_short ? unsigned_short : unsigned_int, indices_.size());
    if (is_short) {
        std::vector<std::uint16_t> narrow(indices_.begin(), indices_.end());
        if (narrow.size() % 2 != 0) narrow.push_back(0);  // Keeps wide indices that may follow aligned.
        views_[view].append(std::as_bytes(std::span(narrow)));
    } else {
        views_[view].append(std::as_bytes(std::span(indices_)));
    }
    return accessor_count_++;
}

std::string GlbWriter::describe_images(const Look& look) {
    std::string items;
    for (const Image& image : look.images) {
        items += fmt::format(R"({{"name":{},"mimeType":"{}","bufferView":{}}},)", json_string(image.name),
                             image.mime_type, views_.size());
        views_.push_back({0, 0, {image.bytes}, image.bytes.size()});
    }
    return items;
}

std::string GlbWriter::describe_views() {
    std::string items;
    std::size_t offset = 0;
    for (View& view : views_) {
        items += fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{})", offset, view.size);
        if (view.stride != 0) items += fmt::format(R"(,"byteStride":{})", view.stride);
        if (view.target != 0) items += fmt::format(R"(,"target":{})", view.target);
        items += "},";
        view.parts.emplace_back(padding_after(view.size), '\0');
        offset += size_of(view.parts);
    }
    return items;
}

FileParts GlbWriter::close(const std::string& name, const DVec3& origin, std::string_view extras, const Look& look) {
    std::vector<std::size_t> children(node_count_);
    std::iota(children.begin(), children.end(), 0);
    open_node(nodes_, name, to_glm(origin), extras);
    nodes_ += fmt::format(R"("children":[{}]}},)", fmt::join(children, ","));

    const std::string copyright = look.copyright.empty() ? "" : R"(,"copyright":)" + json_string(look.copyright);
    FileParts json{fmt::format(R"({{"asset":{{"version":"2.0","generator":"Sunder"{}}},)", copyright),
                   fmt::format(R"("scene":0,"scenes":[{{"nodes":[{}]}}],)", node_count_)};
    append_array(json, "extensionsUsed", list(look.extensions_used));
    append_array(json, "extensionsRequired", list(look.extensions_required));
    append_array(json, "materials", list(look.materials));
    append_array(json, "textures", list(look.textures));
    append_array(json, "samplers", list(look.samplers));
    append_array(json, "images", describe_images(look));
    append_array(json, "nodes", std::move(nodes_));
    append_array(json, "meshes", std::move(meshes_));
    append_array(json, "animations", describe_animation());
    append_array(json, "accessors", std::move(accessors_));
    append_array(json, "bufferViews", describe_views());

    FileParts binary;
    for (View& view : views_) std::move(view.parts.begin(), view.parts.end(), std::back_inserter(binary));
    json.push_back(fmt::format(R"("buffers":[{{"byteLength":{}}}]}})", size_of(binary)));
    json.emplace_back(padding_after(size_of(json)), ' ');
    return frame(std::move(json), std::move(binary));
}

}  // namespace sunder::io
