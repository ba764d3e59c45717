#include "io/vox.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <set>
#include <sstream>

#include "io/error.h"
#include "io/files.h"
#include "io/vectors.h"

// The format is that of MagicaVoxel-file-format-vox.txt and its extension, at github.com/ephtracy/voxel-model.

namespace sunder::io {

namespace {

using Dictionary = std::map<std::string_view, std::string_view>;

class Cursor {
public:
    explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

    bool at_end() const { return bytes_.empty(); }

    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size()) throw BadInput("the file is damaged or cut short");
        return std::exchange(bytes_, bytes_.substr(size)).substr(0, size);
    }

    std::uint32_t number() {
        std::uint32_t value = 0;
        int shift = 0;
        for (const char byte : take(4)) value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << 8 * shift++;
        return value;
    }

    Dictionary dictionary() {
        Dictionary entries;
        for (std::uint32_t count = number(); count > 0; --count) {
            const std::string_view key = take(number());
            entries[key] = take(number());
        }
        return entries;
    }

private:
    std::string_view bytes_;
};

struct StoredModel {
    glm::dvec3 pivot;
    std::string_view voxels;  ///< X, Y, Z and the colour's place.
};

/// A transform, a group or a shape.
struct Node {
    bool is_hidden = false;
    std::optional<std::uint32_t> layer{};
    glm::dmat4 transform{1};
    std::vector<std::uint32_t> children{};
    std::optional<std::uint32_t> model{};
};

glm::dmat4 transform_of(Dictionary frame) {
    glm::dmat4 transform(1);
    if (frame.contains("_r")) {
        int bits = 0;
        std::istringstream text{std::string(frame["_r"])};
        const bool is_number = static_cast<bool>(text >> bits);
        const glm::ivec3 columns(bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3));
        if (!is_number || columns.x == columns.y || columns.x == 3 || columns.y == 3)
            throw BadInput("a rotation is not valid");
        transform = glm::dmat4(glm::dmat3(0));
        for (int row = 0; row < 3; ++row) transform[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    }
    if (frame.contains("_t")) {
        glm::ivec3 move;
        std::istringstream text{std::string(frame["_t"])};
        if (!(text >> move.x >> move.y >> move.z)) throw BadInput("a translation is not three whole numbers");
        transform[3] = glm::dvec4(move, 1);
    }
    return transform;
}

Vec4 color_of(glm::ivec3 bytes) {
    const glm::vec3 linear = glm::convertSRGBToLinear(glm::vec3(bytes) / 255.0f);
    return {linear.x, linear.y, linear.z, 1};
}

/// That of files without one: a cube of six steps a side less its black, then ramps of red, green, blue and grey.
std::array<Substance, 256> default_palette() {
    std::array<Substance, 256> palette;
    Substance* next = &palette[1];
    for (int step = 215; step > 0; --step)
        (next++)->color = color_of(glm::ivec3(step / 36, step / 6 % 6, step % 6) * 0x33);
    for (const glm::ivec3 hue : {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1), glm::ivec3(1)}) {
        for (int step = 14; step > 0; --step) {
            if (step % 3 != 0) (next++)->color = color_of(hue * step * 0x11);
        }
    }
    return palette;
}

class VoxReader {
public:
    VoxModel read(std::string_view bytes) {
        if (!bytes.starts_with("VOX ")) throw BadInput("it is not a MagicaVoxel file");
        Cursor file(bytes);
        file.take(8);
        if (file.take(4) != "MAIN") throw BadInput("the file has no MAIN chunk");
        const std::uint32_t own_size = file.number();
        const std::uint32_t size = file.number();
        file.take(own_size);
        for (Cursor chunks(file.take(size)); !chunks.at_end();) {
            const std::string_view id = chunks.take(4);
            const std::uint32_t content = chunks.number();
            const std::uint32_t children = chunks.number();
            read_chunk(id, Cursor(chunks.take(content)));
            chunks.take(children);
        }

        // Without a scene graph, further models are the frames of an animation.
        if (nodes_.empty()) nodes_[0].model = 0;
        find_instances(0, glm::dmat4(1), 0);
        place_voxels();
        return std::move(out_);
    }

private:
    void read_chunk(std::string_view id, Cursor chunk) {
        if (id == "SIZE") {
            for (int axis = 0; axis < 3; ++axis) pivot_[axis] = chunk.number() >> 1;
        } else if (id == "XYZI") {
            models_.push_back({pivot_, chunk.take(4 * std::uint64_t{chunk.number()})});
        } else if (id == "RGBA") {
            for (std::size_t index = 1; index < out_.palette.size(); ++index) {
                const std::uint32_t color = chunk.number();
                out_.palette[index].color = color_of(glm::ivec3(color & 255, color >> 8 & 255, color >> 16 & 255));
            }
        } else if (id == "LAYR") {
            const std::uint32_t layer = chunk.number();
            if (chunk.dictionary()["_hidden"] == "1") hidden_layers_.insert(layer);
        } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            const std::uint32_t number = chunk.number();
            nodes_[number] = read_node(id, chunk);
        }
    }

    static Node read_node(std::string_view id, Cursor& chunk) {
        Node node{chunk.dictionary()["_hidden"] == "1"};
        if (id == "nTRN") {
            node.children.push_back(chunk.number());
            chunk.number();
            node.layer = chunk.number();
            if (chunk.number() > 0) node.transform = transform_of(chunk.dictionary());
        } else if (id == "nGRP") {
            for (std::uint32_t count = chunk.number(); count > 0; --count) node.children.push_back(chunk.number());
        } else if (chunk.number() > 0) {
            node.model = chunk.number();
        }
        return node;
    }

    void find_instances(std::uint32_t number, const glm::dmat4& outer, std::size_t depth) {
        if (depth > vox_limits::depth) throw BadInput("the scene graph is more than 256 deep, or has a loop");
        if (++visits_ > vox_limits::nodes)
            throw BadInput("the scene graph has more than 1,000,000 nodes and instances");
        if (!nodes_.contains(number)) throw BadInput("the scene graph names a node that is missing");
        const Node& node = nodes_[number];
        if (node.is_hidden || (node.layer && hidden_layers_.contains(*node.layer))) return;
        const glm::dmat4 transform = outer * node.transform;
        for (const std::uint32_t child : node.children) find_instances(child, transform, depth + 1);
        if (!node.model) return;
        if (*node.model >= models_.size()) throw BadInput("a model is missing");
        instances_.emplace_back(&models_[*node.model], transform);
        count_ += models_[*node.model].voxels.size() / 4;
        if (count_ > vox_limits::voxels) throw BadInput("the scene has more than 30,000,000 voxels");
    }

    // A voxel turns as its centre does, about the corner in the middle of its model, or just under that along an odd
    // size.
    void place_voxels() {
        std::optional<glm::dvec3> first;
        glm::ivec3 low(0);
        for (const auto& [model, transform] : instances_) {
            for (std::size_t index = 0; index < model->voxels.size(); index += 4) {
                const auto byte = [&, own = model](int k) { return static_cast<std::uint8_t>(own->voxels[index + k]); };
                if (byte(3) == 0) continue;
                const glm::dvec4 center =
                    transform * glm::dvec4(glm::dvec3(byte(0), byte(1), byte(2)) + 0.5 - model->pivot, 1);
                const glm::dvec3 upright(center.x, center.z, -center.y);
                if (!first) first = upright;
                if (glm::any(glm::greaterThan(glm::abs(upright - *first), glm::dvec3(limits::grid_side))))
                    throw BadInput("the scene is more than 8,000 voxels across");
                const glm::ivec3 place(upright - *first);
                low = glm::min(low, place);
                out_.voxels.push_back({{place.x, place.y, place.z}, byte(3)});
            }
        }
        if (out_.voxels.empty()) throw BadInput("the file shows no voxels");
        for (Voxel& voxel : out_.voxels)
            voxel.place = {voxel.place.x - low.x, voxel.place.y - low.y, voxel.place.z - low.z};
    }

    VoxModel out_{{}, default_palette()};
    glm::dvec3 pivot_{0};
    std::vector<StoredModel> models_;
    std::map<std::uint32_t, Node> nodes_;
    std::set<std::uint32_t> hidden_layers_;
    std::vector<std::pair<const StoredModel*, glm::dmat4>> instances_;
    std::size_t visits_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

VoxModel parse_vox(std::string_view bytes) {
    return VoxReader().read(bytes);
}

VoxModel read_vox(const std::filesystem::path& file) {
    return naming(file, [&] { return parse_vox(read_file(file)); });
}

}  // namespace sunder::io
