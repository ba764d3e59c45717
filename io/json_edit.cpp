#include "io/json_edit.h"

#include <vector>

#include "io/error.h"
#include "io/look.h"
#include "io/scene/value.h"
#include "io/text.h"

// The text has been parsed before it is scanned, so the scan only has to find where things end.

namespace sunder::io {

namespace {

constexpr std::string_view space = " \t\r\n";

/// One of an object or a list. All are views of the whole text.
struct Member {
    std::string_view lead;  ///< The space before it.
    std::string_view key;   ///< In its quotes; empty in a list.
    std::string_view value;
};

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view take_space(std::string_view& text) {
    return take(text, text.find_first_not_of(space));
}

std::string_view take_value(std::string_view& text) {
    if (text.find_first_of("\"[{") != 0) return take(text, text.find_first_of(",]} \t\r\n"));
    std::size_t length = 0, depth = 0;
    bool is_quoted = false;
    do {
        const char letter = text[length++];
        if (letter == '\\') ++length;
        if (letter == '"') is_quoted = !is_quoted;
        if (!is_quoted && (letter == '[' || letter == '{')) ++depth;
        if (!is_quoted && (letter == ']' || letter == '}')) --depth;
    } while (is_quoted || depth > 0);
    return take(text, length);
}

std::vector<Member> members_of(std::string_view text) {
    const bool is_object = text.front() == '{';
    std::vector<Member> members;
    for (; text.size() > 1; take_space(text)) {
        text.remove_prefix(1);  // The opening bracket, or a comma.
        Member member{take_space(text), {}, {}};
        if (text.size() == 1) break;
        if (is_object) {
            member.key = take_value(text);
            take(text, text.find(':') + 1);
            take_space(text);
        }
        member.value = take_value(text);
        members.push_back(member);
    }
    return members;
}

bool has_key(const Member& member, const std::string& key) {
    if (member.key.find('\\') == std::string_view::npos) return member.key.substr(1, member.key.size() - 2) == key;
    return Value::parse("{" + std::string(member.key) + ":0}").find(key).has_value();
}

std::string new_member(std::span<const std::string> path, std::string_view value) {
    std::string text;
    for (const std::string& key : path) text.append(text.empty() ? "" : "{").append(json_string(key)).append(": ");
    return text.append(value).append(path.size() - 1, '}');
}

/// `old` is a view of `text`.
std::string spliced(std::string_view text, std::string_view old, std::string_view added) {
    return std::string(text).replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), added);
}

}  // namespace

std::string with_value(std::string_view text, std::span<const std::string> path, std::string_view value) {
    Value::parse(text);
    Value::parse("[" + std::string(value) + "]").size(1, 1);
    Value::parse(value);
    // The parser passes over byte-order marks, and stops at a zero.
    std::string_view rest = text.substr(text.find_first_not_of("\xEF\xBB\xBF"));
    take_space(rest);
    std::string_view current = take_value(rest);
    for (; !path.empty(); path = path.subspan(1)) {
        if (current.find_first_of("[{") != 0) throw BadInput("what should hold " + excerpt(path[0]) + " is no object");
        const std::vector<Member> members = members_of(current);
        if (current.front() == '[') {
            if (members.empty()) throw BadInput("an empty list has no item " + excerpt(path[0]));
            current = members[parse_whole(path[0], 0, members.size() - 1)].value;
            continue;
        }
        const auto is_wanted = [&](const Member& member) { return has_key(member, path[0]); };
        if (const auto last = std::find_if(members.rbegin(), members.rend(), is_wanted); last != members.rend()) {
            current = last->value;
            continue;
        }
        if (members.empty()) return spliced(text, current.substr(1, 0), new_member(path, value));
        const Member& last = members.back();
        const std::string lead(last.lead.empty() ? " " : last.lead);
        return spliced(text, last.value.substr(last.value.size()), "," + lead + new_member(path, value));
    }
    return spliced(text, current, value);
}

}  // namespace sunder::io
