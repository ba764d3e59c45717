// Assimp recurses through an FBX file's records and through its nodes, so both are walked here first, with limits.

#include <cstring>
#include <map>
#include <set>

#include "io/error.h"
#include "io/imported/screen.h"
#include "io/text.h"

namespace sunder::io {

namespace {

constexpr int deepest_record = 64;

class NodeTree {
public:
    /// An id is the bytes or the digits that the file has for it.
    using Id = std::string_view;

    void add_node(Id id) { nodes_.insert(id); }
    void add_link(Id child, Id parent) { children_.emplace(parent, child); }

    void check(Id root) const {
        constexpr std::size_t deepest_node = 1'000, most_nodes = 1'000'000;
        std::vector<std::pair<Id, std::size_t>> reached{{root, 0}};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const auto [id, depth] = reached[next];
            if (depth > deepest_node || reached.size() > most_nodes) {
                throw BadInput("a node is its own ancestor, or there are too many");
            }
            for (auto [link, end] = children_.equal_range(id); link != end; ++link) {
                if (nodes_.contains(link->second)) reached.emplace_back(link->second, depth + 1);
            }
        }
    }

private:
    std::set<Id> nodes_;
    std::multimap<Id, Id> children_;
};

void check_depth(int depth) {
    if (depth > deepest_record) throw BadInput("its records are nested too deeply");
}

/// A record is its end, the count and size of its properties, its name, the properties, and its children. A list of
/// records ends with one of zeros.
class BinaryWalker {
public:
    explicit BinaryWalker(std::string_view bytes) : bytes_(bytes) {}

    void check() {
        constexpr std::size_t version_offset = 23, first_record = 27, first_wide_version = 7500;
        width_ = number_at(version_offset, 4) >= first_wide_version ? 8 : 4;
        walk(first_record, UINT64_MAX, 0);
        tree_.check({"\0\0\0\0\0\0\0\0", id_size});
    }

private:
    static constexpr std::size_t id_size = 8;

    std::string_view bytes_at(std::uint64_t offset, std::uint64_t size) const {
        if (offset > bytes_.size() || size > bytes_.size() - offset) throw BadInput("the file is truncated");
        return bytes_.substr(offset, size);
    }

    std::uint64_t number_at(std::uint64_t offset, std::size_t size) const {
        std::uint64_t number = 0;
        std::memcpy(&number, bytes_at(offset, size).data(), size);
        return number;
    }

    void walk(std::uint64_t record, std::uint64_t limit, int depth) {
        check_depth(depth);
        while (record < limit) {
            const std::uint64_t end = number_at(record, width_), name_offset = record + 3 * width_ + 1;
            const std::string_view name = bytes_at(name_offset, number_at(name_offset - 1, 1));
            if (end == 0) return;
            const std::uint64_t start = name_offset + name.size();
            const std::string_view properties = bytes_at(start, number_at(record + 2 * width_, width_));
            if (end < start + properties.size() || end > limit) throw BadInput("the file is damaged: records overlap");
            if (depth == 1) note(name, properties);
            walk(start + properties.size(), end, depth + 1);
            record = end;
        }
    }

    /// Each property is a letter for its type, then its value.
    void note(std::string_view name, std::string_view properties) {
        constexpr std::string_view object_link{"S\2\0\0\0OO", 7};
        if (name == "Model" && properties.size() > id_size) tree_.add_node(properties.substr(1, id_size));
        if (name == "C" && properties.starts_with(object_link) && properties.size() > 8 + 2 * id_size) {
            properties.remove_prefix(object_link.size());
            tree_.add_link(properties.substr(1, id_size), properties.substr(2 + id_size, id_size));
        }
    }

    std::string_view bytes_;
    std::size_t width_ = 4;
    NodeTree tree_;
};

std::string_view take_field(std::string_view& fields) {
    const std::string_view field = fields.substr(0, fields.find(','));
    fields.remove_prefix(std::min(field.size() + 1, fields.size()));
    return trimmed(field);
}

void check_text(std::string_view text) {
    if (text.find("FBXHeaderExtension") == text.npos) throw BadInput("it is not an FBX file");
    bool has_links = false;
    NodeTree tree;
    int depth = 0;
    for (bool is_quoted = false; !text.empty();) {
        std::string_view line = take_line(text);
        for (const char letter : line) {
            if (letter == '"') is_quoted = !is_quoted;
            if (letter == ';' && !is_quoted) break;
            if (!is_quoted) check_depth(depth += (letter == '{') - (letter == '}'));
        }
        const std::string_view keyword = take_word(line), first = take_field(line);
        has_links |= keyword.starts_with("Connections:") && depth > 0;
        if (keyword == "Model:") tree.add_node(first);
        if (keyword == "C:" && first == "\"OO\"") {
            const std::string_view child = take_field(line);
            tree.add_link(child, take_field(line));
        }
    }
    if (depth > 0 || !has_links) throw BadInput("the file is truncated");
    tree.check("0");
}

}  // namespace

std::string screen_fbx(std::string_view bytes) {
    if (bytes.starts_with("Kaydara FBX Binary")) {
        BinaryWalker(bytes).check();
    } else {
        bytes = without_byte_order_mark(bytes);
        check_text(bytes);
    }
    return std::string(bytes);
}

}  // namespace sunder::io
