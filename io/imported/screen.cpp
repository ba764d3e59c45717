#include "io/imported/screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "io/error.h"
#include "io/model_builder.h"
#include "io/text.h"

namespace sunder::io {

namespace {

/// OBJ has no counts and no end mark, so only a cut within a line shows.
bool is_cut_short(std::string_view line) {
    const std::string_view keyword = take_word(line);
    if (keyword != "f" && keyword != "v" && keyword != "vn") return false;
    std::string_view first = take_word(line), last = first;
    std::size_t count = first.empty() ? 0 : 1;
    for (std::string_view word; !(word = take_word(line)).empty() && !word.starts_with('#'); ++count) last = word;
    const auto slashes = [](std::string_view word) { return std::count(word.begin(), word.end(), '/'); };
    return count < 3 || slashes(last) != slashes(first) || last.ends_with('/') != first.ends_with('/');
}

}  // namespace

std::string screen_obj(std::string_view bytes) {
    std::string_view text = without_byte_order_mark(bytes);
    std::string lines;
    lines.reserve(text.size() + 1);
    const bool ends_within_line = !text.ends_with('\n') && !text.ends_with('\r');
    std::uint64_t face_count = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        // Assimp passes over an indented line in silence.
        const std::string_view line = trimmed(take_line(text));
        if (!line.ends_with('\\') && is_cut_short(line)) {
            if (text.empty() && ends_within_line) throw BadInput("the file is truncated within its last line");
            if (!line.starts_with('f')) throw BadInput(fmt::format("line {}: {} is incomplete", number, excerpt(line)));
        }
        if (line.starts_with("f ")) check_triangle_count(++face_count);
        lines.append(line).push_back('\n');
    }
    return lines;
}

std::string screen_stl(std::string_view bytes) {
    constexpr std::size_t count_offset = 80, header_size = 84, triangle_size = 50;
    // A binary file may begin with "solid" too, but always has a zero byte: the top one of its count.
    if (bytes.find('\0') == std::string::npos) {
        const std::string_view text = trimmed(without_byte_order_mark(bytes));
        if (!text.starts_with("solid")) throw BadInput("it is not an STL file");
        const std::size_t end = text.rfind("endsolid");
        if (end == text.npos || text.find("vertex ", end) != text.npos) {
            throw BadInput("the file is truncated: it does not end with \"endsolid\"");
        }
        return std::string(text) + '\n';
    }
    if (bytes.size() < header_size) throw BadInput("the file is truncated within its header");
    std::uint32_t count = 0;
    std::memcpy(&count, &bytes[count_offset], sizeof count);
    const std::size_t held = (bytes.size() - header_size) / triangle_size;
    if (held < count) throw BadInput(fmt::format("the file is truncated: it has {} of {} triangles", held, count));
    check_triangle_count(count);
    return std::string(bytes.substr(0, header_size + count * triangle_size));
}

}  // namespace sunder::io
