#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sunder::io {

/// `text` with `value` at the place that `path` leads to, and with every other byte as it was. The steps of a path are
/// keys, or in a list the numbers of its items. Keys that are missing are added, laid out like their neighbours.
///
/// Throws BadInput if `text` or `value` is not JSON, or the path leads through anything else or past the end of a list.
std::string with_value(std::string_view text, std::span<const std::string> path, std::string_view value);

}  // namespace sunder::io
