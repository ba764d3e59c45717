#include "io/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/error.h"
#include "sunder/limits.h"

namespace sunder::io {

namespace {

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

template <class Predicate>
std::string_view take_until(std::string_view& text, Predicate stops) {
    const std::string_view head = text.substr(0, std::find_if(text.begin(), text.end(), stops) - text.begin());
    text.remove_prefix(head.size());
    return head;
}

std::string_view content_of(std::string_view line) {
    return trimmed(line.substr(0, line.find('#')));
}

template <class Number, class... Base>
bool convert(std::string_view text, Number& value, Base... base) {
    const char* start = text.data();
    const char* end = start + text.size();
    const std::from_chars_result result = std::from_chars(start, end, value, base...);
    return result.ec == std::errc() && result.ptr == end;
}

Vec3 color_from_srgb(float red, float green, float blue) {
    return {linear_from_srgb(red), linear_from_srgb(green), linear_from_srgb(blue)};
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string_view without_byte_order_mark(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw BadInput("the text is in UTF-16; save it as UTF-8");
    }
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown(text.substr(0, longest));
    for (char& letter : shown) {
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    }
    return fmt::format("\"{}{}\"", shown, text.size() > longest ? "..." : "");
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = take_until(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string_view take_content_line(std::string_view& text) {
    std::string_view content;
    while (content.empty() && !text.empty()) content = content_of(take_line(text));
    return content;
}

std::string_view take_word(std::string_view& text) {
    take_until(text, [](char letter) { return !is_space(letter); });
    return take_until(text, is_space);
}

double parse_number(std::string_view text) {
    text = trimmed(text);
    const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
    double value = 0;
    if (!convert(text.substr(has_plus ? 1 : 0), value) || !std::isfinite(value)) {
        throw BadInput(excerpt(text) + " is not a finite number");
    }
    return value;
}

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
    std::uint64_t value = 0;
    if (!convert(trimmed(text), value) || value < least || value > most) {
        const std::string range = most == UINT64_MAX ? "" : fmt::format(" from {} to {}", least, most);
        throw BadInput(fmt::format("{} is not a whole number{}", excerpt(text), range));
    }
    return value;
}

std::vector<double> parse_numbers(std::string_view text, std::size_t count) {
    // Mixing the two separators would let "1,5 2" pass as three numbers when two with a decimal comma were meant.
    const bool has_commas = text.find(',') != std::string_view::npos;
    std::vector<std::string_view> fields;
    for (std::string_view rest = trimmed(text); !rest.empty() && fields.size() <= count;) {
        fields.push_back(has_commas ? take_until(rest, [](char letter) { return letter == ','; }) : take_word(rest));
        if (!rest.empty()) rest.remove_prefix(1);
    }
    if (fields.size() != count) throw BadInput(fmt::format("{} is not {} numbers", excerpt(text), count));

    std::vector<double> numbers(count);
    std::transform(fields.begin(), fields.end(), numbers.begin(), parse_number);
    return numbers;
}

std::optional<Vec3> parse_color(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t packed = 0;
    if ((digits.size() == 3 || digits.size() == 6) && convert(digits, packed, 16)) {
        const std::size_t bits = digits.size() / 3 * 4;
        const std::uint32_t full = (1u << bits) - 1;
        const auto channel = [&](std::size_t place) { return float((packed >> (place * bits)) & full) / float(full); };
        return color_from_srgb(channel(2), channel(1), channel(0));
    }
    if (text.find(',') == std::string_view::npos || text.find_first_not_of("0123456789.,+- ") != text.npos) return {};

    const std::vector<double> channels = parse_numbers(text, 3);
    for (const double channel : channels) {
        if (channel < 0 || channel > 1) throw BadInput(excerpt(text) + " has a channel outside 0 to 1");
    }
    return color_from_srgb(float(channels[0]), float(channels[1]), float(channels[2]));
}

std::vector<DVec3> parse_sites(std::string_view text) {
    text = without_byte_order_mark(text);
    std::vector<DVec3> sites;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = content_of(take_line(text));
        if (line.empty()) continue;
        if (sites.size() == limits::pieces) {
            throw BadInput(fmt::format("it has more than the limit of {} sites", limits::pieces));
        }
        try {
            const std::vector<double> site = parse_numbers(line, 3);
            sites.push_back({site[0], site[1], site[2]});
        } catch (const BadInput& error) {
            throw BadInput(fmt::format("line {}: {}; write a site as \"0.5 1 -2\"", number, error.what()));
        }
    }
    if (sites.empty()) throw BadInput("it has no sites");
    return sites;
}

float linear_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

}  // namespace sunder::io
