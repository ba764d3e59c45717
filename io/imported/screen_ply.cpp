#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "io/error.h"
#include "io/imported/screen.h"
#include "io/model_builder.h"
#include "io/text.h"

namespace sunder::io {

namespace {

struct Property {
    std::size_t count_size;  ///< Bytes of the length before a list; zero for a single value.
    std::size_t value_size;
};

struct Element {
    std::string_view name;
    std::uint64_t count;
    std::vector<Property> properties{};
};

struct Header {
    std::string_view format;
    std::vector<Element> elements;
    std::string text = "ply\n";  ///< Without comments, but for the name of the texture.
};

std::size_t size_of(std::string_view type) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto found = sizes.find(type);
    if (found == sizes.end()) throw BadInput("its header has the unknown type " + excerpt(type));
    return found->second;
}

Property parse_property(std::string_view words) {
    const std::string_view type = take_word(words);
    Property property{0, 0};
    if (type == "list") property.count_size = size_of(take_word(words));
    property.value_size = size_of(type == "list" ? take_word(words) : type);
    if (take_word(words).empty()) throw BadInput("its header has a property without a name");
    return property;
}

Header take_header(std::string_view& bytes) {
    if (lower_case(trimmed(take_line(bytes))) != "ply") throw BadInput("it is not a PLY file");
    Header header;
    while (!bytes.empty()) {
        const std::string_view line = trimmed(take_line(bytes));
        std::string_view words = line;
        const std::string_view keyword = take_word(words);
        if (bytes.empty()) break;
        if (keyword == "format") {
            header.format = take_word(words);
        } else if (keyword == "element") {
            header.elements.push_back({take_word(words), parse_whole(take_word(words))});
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(parse_property(words));
        } else if (keyword != "end_header" && !line.starts_with("comment TextureFile")) {
            continue;
        }
        header.text.append(line).push_back('\n');
        if (keyword == "end_header") return header;
    }
    throw BadInput("the file is truncated: it ends with its header");
}

/// Returns false if the text ends first.
bool take_text_record(const Element& element, std::string_view& text, std::string& out) {
    std::string_view words = take_content_line(text);
    for (const Property& property : element.properties) {
        for (std::uint64_t left = 1, taken = 0; left > 0; --left, ++taken) {
            const std::string_view word = take_word(words);
            if (word.empty() && text.empty()) return false;
            if (word.empty()) throw BadInput(fmt::format("a {} has too few numbers", element.name));
            if (property.count_size != 0 && taken == 0) left += parse_whole(word, 0, limits::vertices);
            if (word.find_first_not_of("0123456789+-.eE") != word.npos) parse_number(word);  // Throws, with the cause.
            out.append(word).push_back(' ');
        }
    }
    out.back() = '\n';
    return true;
}

/// Returns false if the bytes end first.
bool take_binary_record(const Element& element, bool is_big_endian, std::string_view& bytes) {
    for (const Property& property : element.properties) {
        if (bytes.size() < property.count_size) return false;
        std::uint64_t count = property.count_size == 0 ? 1 : 0;
        for (std::size_t place = 0; place < property.count_size; ++place) {
            const std::size_t index = is_big_endian ? place : property.count_size - 1 - place;
            count = count << 8 | static_cast<unsigned char>(bytes[index]);
        }
        bytes.remove_prefix(property.count_size);
        if (count > bytes.size() / property.value_size) return false;
        bytes.remove_prefix(count * property.value_size);
    }
    return true;
}

void check_header(const Header& header) {
    if (header.format != "ascii" && header.format != "binary_little_endian" && header.format != "binary_big_endian") {
        throw BadInput("its header has the unknown format " + excerpt(header.format));
    }
    bool has_faces = false;
    for (const Element& element : header.elements) {
        if (element.count == 0) continue;
        if (element.properties.empty()) throw BadInput("its header has an element without properties");
        if (element.name == "tristrips") throw BadInput("triangle strips in PLY are not supported; export faces");
        if (element.name == "vertex") check_vertex_count(element.count);
        if (element.name == "face") check_triangle_count(element.count);
        has_faces |= element.name == "face";
    }
    if (!has_faces) throw BadInput("it has no faces, only points");
}

}  // namespace

std::string screen_ply(std::string_view bytes) {
    std::string_view rest = without_byte_order_mark(bytes);
    Header header = take_header(rest);
    check_header(header);

    const bool is_text = header.format == "ascii", is_big_endian = header.format == "binary_big_endian";
    std::string out = std::move(header.text);
    // Assimp skips a line feed after the header's last line, even when it is the first byte of binary data.
    if (!is_text) out.insert(out.size() - 1, "\r").append(rest);
    for (const Element& element : header.elements) {
        for (std::uint64_t index = 0; index < element.count; ++index) {
            if (is_text ? take_text_record(element, rest, out) : take_binary_record(element, is_big_endian, rest)) {
                continue;
            }
            throw BadInput(
                fmt::format("the file is truncated: it ends at {} {} of {}", element.name, index + 1, element.count));
        }
    }
    return out;
}

}  // namespace sunder::io
