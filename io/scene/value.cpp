#include "io/scene/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/error.h"
#include "io/gltf/json.h"
#include "io/text.h"
#include "sunder/limits.h"

namespace sunder::io {

namespace {

std::string listed(const Value::Names& names) {
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    return list;
}

bool is_control(unsigned char letter) {
    return letter < ' ';
}

}  // namespace

Value Value::parse(std::string_view text) {
    try {
        return {std::make_shared<const Json>(Json::parse(without_byte_order_mark(text))), ""};
    } catch (const Json::exception& error) {
        // The library's message starts with its own code in brackets, and may quote any amount of the input.
        const std::string_view message = error.what();
        std::string cause(message.substr(message.find("] ") + 2, 200));
        std::replace_if(cause.begin(), cause.end(), is_control, ' ');
        throw BadInput("it is not JSON: " + cause);
    }
}

void Value::refuse(const std::string& cause) const {
    throw BadInput(place_.empty() ? cause : place_ + ": " + cause);
}

void Value::require_object() const {
    if (!json_->is_object()) refuse("expected an object");
}

std::string_view Value::match(std::string_view noun, std::string_view name, const Names& known) const {
    if (const auto found = std::find(known.begin(), known.end(), name); found != known.end()) return *found;
    refuse(fmt::format("the {} {} is unknown; the choices are {}", noun, excerpt(name), listed(known)));
}

void Value::allow_keys(const Names& known) const {
    for (const std::string& key : keys(SIZE_MAX)) match("key", key, known);
}

std::vector<std::string> Value::keys(std::size_t most) const {
    require_object();
    if (json_->size() > most) refuse(fmt::format("it has more than {} entries", most));
    std::vector<std::string> keys;
    for (auto entry = json_->begin(); entry != json_->end(); ++entry) keys.push_back(entry.key());
    return keys;
}

std::optional<Value> Value::find(std::string_view key) const {
    require_object();
    const std::string name(key);
    const auto found = json_->find(name);
    if (found == json_->end()) return {};
    return Value({json_, &*found}, place_.empty() ? name : place_ + "." + name);
}

Value Value::operator[](std::string_view key) const {
    std::optional<Value> found = find(key);
    if (!found) refuse(fmt::format("the key {} is missing", excerpt(key)));
    return *std::move(found);
}

std::string_view Value::only_key_of(const Names& keys) const {
    const auto is_present = [&](std::string_view key) { return find(key).has_value(); };
    if (std::count_if(keys.begin(), keys.end(), is_present) != 1) refuse("it needs exactly one of " + listed(keys));
    return *std::find_if(keys.begin(), keys.end(), is_present);
}

std::size_t Value::size(std::size_t least, std::size_t most) const {
    if (json_->is_array() && json_->size() >= least && json_->size() <= most) return json_->size();
    refuse(least == most ? fmt::format("expected a list of {} entries", least)
                         : fmt::format("expected a list of {} to {} entries", least, most));
}

Value Value::item(std::size_t index) const {
    return {{json_, &json_->at(index)}, fmt::format("{}[{}]", place_, index)};
}

bool Value::is_list() const {
    return json_->is_array();
}

bool Value::is_flag() const {
    return json_->is_boolean();
}

bool Value::flag() const {
    if (!is_flag()) refuse("expected true or false");
    return json_->get<bool>();
}

std::string Value::text() const {
    const auto* text = json_->get_ptr<const std::string*>();
    if (text == nullptr || text->empty() || std::any_of(text->begin(), text->end(), is_control)) {
        refuse("expected a line of text");
    }
    return *text;
}

std::string_view Value::choice(const Names& known) const {
    return match("value", text(), known);
}

double Value::number(double least, double most) const {
    if (!json_->is_number() || json_->get<double>() < least || json_->get<double>() > most) {
        refuse(fmt::format("expected a number from {:g} to {:g}", least, most));
    }
    return json_->get<double>();
}

std::uint32_t Value::whole(std::uint32_t least, std::uint32_t most) const {
    const double value = json_->is_number() ? json_->get<double>() : -1;
    if (value < least || value > most || value != std::floor(value)) {
        refuse(fmt::format("expected a whole number from {} to {}", least, most));
    }
    return static_cast<std::uint32_t>(value);
}

void Value::read(std::string_view key, double least, double most, float& out) const {
    if (const std::optional<Value> value = find(key)) out = static_cast<float>(value->number(least, most));
}

void Value::read(std::string_view key, std::uint32_t least, std::uint32_t most, std::uint32_t& out) const {
    if (const std::optional<Value> value = find(key)) out = value->whole(least, most);
}

std::vector<double> Value::numbers(std::size_t count) const {
    std::vector<double> values(size(count, count));
    for (std::size_t index = 0; index < count; ++index) {
        values[index] = item(index).number(-limits::world_coordinate, limits::world_coordinate);
    }
    return values;
}

DVec3 Value::point() const {
    const std::vector<double> values = numbers(3);
    return {values[0], values[1], values[2]};
}

Vec2 Value::flat_point() const {
    const std::vector<double> values = numbers(2);
    return {float(values[0]), float(values[1])};
}

Rectangle Value::rectangle() const {
    const std::vector<double> wide = numbers(4);
    const Rectangle own{{float(wide[0]), float(wide[1])}, {float(wide[2]), float(wide[3])}};
    if (own.min.x >= own.max.x || own.min.y >= own.max.y) {
        refuse("a rectangle is [min x, min y, max x, max y], with each min below its max");
    }
    return own;
}

Vec3 Value::color() const {
    const std::string own = text();
    const std::optional<Vec3> color = own.find(',') == std::string::npos ? parse_color(own) : std::nullopt;
    if (!color) refuse("expected a colour such as \"#b5651d\"");
    return *color;
}

Box Value::box() const {
    const std::vector<double> wide = numbers(6);
    const auto corner = [&](std::size_t first) {
        return Vec3{float(wide[first]), float(wide[first + 1]), float(wide[first + 2])};
    };
    const Box box{corner(0), corner(3)};
    if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z) {
        refuse("a box is [min x, min y, min z, max x, max y, max z], with each min below its max");
    }
    return box;
}

}  // namespace sunder::io
