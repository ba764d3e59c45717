#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sunder/math.h"

namespace sunder::io {

/// A value in a JSON document that knows its place, such as `parts[2].box`. Each reader throws a BadInput that names
/// the place if the value is not what it reads.
class Value {
public:
    using Names = std::vector<std::string_view>;

    /// A syntax error is refused by line and column.
    static Value parse(std::string_view text);

    const std::string& place() const { return place_; }
    [[noreturn]] void refuse(const std::string& cause) const;

    /// Refuses any other key.
    void allow_keys(const Names& known) const;
    std::vector<std::string> keys(std::size_t most) const;
    std::optional<Value> find(std::string_view key) const;
    Value operator[](std::string_view key) const;

    /// Which of `keys` the object has. It must have exactly one.
    std::string_view only_key_of(const Names& keys) const;

    /// The length of a list.
    std::size_t size(std::size_t least, std::size_t most) const;
    Value item(std::size_t index) const;

    bool is_list() const;
    bool is_flag() const;
    bool flag() const;
    std::string text() const;  ///< Not empty, and without control characters.
    std::string_view choice(const Names& known) const;
    double number(double least, double most) const;
    std::uint32_t whole(std::uint32_t least, std::uint32_t most) const;

    /// `names` are in the order of the enumeration.
    template <class Enum>
    Enum enumerator(const Names& names) const {
        return static_cast<Enum>(std::find(names.begin(), names.end(), choice(names)) - names.begin());
    }

    /// These leave `out` as it is if the object lacks the key.
    void read(std::string_view key, double least, double most, float& out) const;
    void read(std::string_view key, std::uint32_t least, std::uint32_t most, std::uint32_t& out) const;

    /// The numbers of these are within limits::world_coordinate.
    std::vector<double> numbers(std::size_t count) const;
    Vec2 flat_point() const;
    DVec3 point() const;
    Rectangle rectangle() const;  ///< With some extent along each axis, like the next.
    Box box() const;

    Vec3 color() const;  ///< Linear, from sRGB in hexadecimal.

private:
    Value(std::shared_ptr<const nlohmann::json> json, std::string place)
        : json_(std::move(json)), place_(std::move(place)) {}

    void require_object() const;
    std::string_view match(std::string_view noun, std::string_view name, const Names& known) const;

    std::shared_ptr<const nlohmann::json> json_;  ///< Shares the ownership of the whole document.
    std::string place_;
};

}  // namespace sunder::io
