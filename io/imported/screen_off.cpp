#include <fmt/core.h>

#include "io/error.h"
#include "io/imported/screen.h"
#include "io/text.h"

namespace sunder::io {

namespace {

std::string vertex_properties(std::string_view kind, std::string_view first_vertex) {
    std::string properties;
    const auto add = [&](const char* type, std::initializer_list<const char*> names) {
        for (const char* name : names) properties += fmt::format("property {} {}\n", type, name);
    };
    const bool has_uvs = kind.starts_with("ST"), has_normals = kind.ends_with('N');
    add("float", {"x", "y", "z"});
    if (has_normals) add("float", {"nx", "ny", "nz"});
    if (kind.find('C') != kind.npos) {
        for (int skipped = 0; skipped < (has_normals ? 6 : 3); ++skipped) take_word(first_vertex);
        // Colours are whole numbers up to 255 or fractions of 1, and alpha is optional.
        std::vector<std::string_view> rest;
        for (std::string_view word; !(word = take_word(first_vertex)).empty();) rest.push_back(word);
        const char* type = !rest.empty() && rest[0].find('.') != kind.npos ? "float" : "uchar";
        add(type, {"red", "green", "blue"});
        if (rest.size() >= (has_uvs ? 6 : 4)) add(type, {"alpha"});
    }
    if (has_uvs) add("float", {"s", "t"});
    return properties;
}

}  // namespace

std::string screen_off(std::string_view bytes) {
    std::string_view text = without_byte_order_mark(bytes);
    std::string_view counts = take_content_line(text);
    const std::size_t keyword = counts.find("OFF");
    std::string_view kind;  // The letters before the keyword, which is optional itself.
    if (keyword != counts.npos) {
        kind = counts.substr(0, keyword);
        counts.remove_prefix(keyword + 3);
        if (kind.find_first_not_of("STCN") != kind.npos || counts.find("BINARY") != counts.npos) {
            throw BadInput("only OFF files in text, with three coordinates a vertex, are supported");
        }
        if (counts.empty()) counts = take_content_line(text);
    }
    if (counts.empty() || trimmed(counts).find_first_not_of("0123456789 \t") != counts.npos) {
        throw BadInput("it is not an OFF file: the counts of vertices and faces are missing");
    }
    const std::uint64_t vertex_count = parse_whole(take_word(counts));
    const std::uint64_t face_count = parse_whole(take_word(counts));

    std::string_view body = text;
    std::string ply = fmt::format(
        "ply\nformat ascii 1.0\nelement vertex {}\n{}element face {}\n"
        "property list uint uint vertex_indices\nend_header\n",
        vertex_count, vertex_properties(kind, take_content_line(body)), face_count);
    return screen_ply(ply.append(text));
}

}  // namespace sunder::io
