#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sunder/math.h"

// Small parsers for text that people type. They throw BadInput, and none depends on the locale.

namespace sunder::io {

std::string lower_case(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::string_view trimmed(std::string_view text);

/// `text` in quotes, shortened and without control characters, for a message.
std::string excerpt(std::string_view text);

/// Removes the first line (ended by LF, CRLF or CR) from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

/// Removes lines from `text` up to the first that holds more than space and a # comment, and returns what it holds.
/// Empty at the end of the text.
std::string_view take_content_line(std::string_view& text);

/// Removes the first word from `text` and returns it; empty if there is none.
std::string_view take_word(std::string_view& text);

/// A finite decimal number, and nothing else.
double parse_number(std::string_view text);

/// A decimal whole number from `least` to `most`.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);

/// Exactly `count` numbers, parted either by commas or by space.
std::vector<double> parse_numbers(std::string_view text, std::size_t count);

/// Linear RGB from sRGB written as RRGGBB or RGB in hexadecimal, with or without #, or as "R,G,B" from 0 to 1.
/// Nothing if `text` has none of these shapes.
std::optional<Vec3> parse_color(std::string_view text);

/// Points, one "x y z" a line. Blank lines and # comments are skipped.
std::vector<DVec3> parse_sites(std::string_view text);

float linear_from_srgb(float value);

}  // namespace sunder::io
