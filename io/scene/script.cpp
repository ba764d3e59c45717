#include "io/scene/script.h"

#include <algorithm>

#include "io/error.h"
#include "io/scene/parse_event.h"
#include "io/scene/parse_geometry.h"
#include "io/scene/parse_material.h"
#include "io/scene/parse_part.h"
#include "io/text.h"

namespace sunder::io {

namespace {

constexpr std::uint32_t scene_version = 1;

/// Reads parts and events, which name each other.
class Cast {
public:
    explicit Cast(Script& script) : script_(script) {}

    void read_parts(const Value& list) {
        const std::size_t count = list.size(script_.set_pieces.empty() ? 1 : 0, scene_limits::parts);
        for (std::size_t index = 0; index < count; ++index) add_part(list.item(index), false);
    }

    void read_set_pieces(const Value& list) {
        const std::size_t count = list.size(0, scene_limits::set_pieces);
        for (std::size_t index = 0; index < count; ++index) {
            const Value entry = list.item(index);
            entry.allow_keys({"name", "file", "position", "rotation"});
            const std::string name = entry["name"].text();
            if (!set_pieces_.emplace(name, index).second)
                entry.refuse("an earlier set piece is also named " + excerpt(name));
            script_.set_pieces.push_back({name, entry.place(), entry["file"].text(), parse_placement(entry)});
        }
    }

    void read_events(const Value& list) {
        std::vector<ScriptEvent>& events = script_.events;
        const std::size_t count = list.size(0, scene_limits::events);
        events.reserve(count);
        for (std::uint32_t number = 0; number < count; ++number) {
            const Value event = list.item(number);
            event.allow_keys({"tick", "hit", "carve", "fill", "slice", "add", "remove", "trigger", "load"});
            events.push_back({event["tick"].whole(1, scene_limits::tick), number, {}});
        }
        std::sort(events.begin(), events.end(), [](const ScriptEvent& a, const ScriptEvent& b) {
            return std::pair(a.tick, a.number) < std::pair(b.tick, b.number);
        });
        for (ScriptEvent& event : events) event.action = read_action(list.item(event.number));
    }

private:
    Action read_action(const Value& event) {
        const std::string_view type =
            event.only_key_of({"hit", "carve", "fill", "slice", "add", "remove", "trigger", "load"});
        if (type == "hit") return parse_hit(event[type]);
        if (type == "carve") return parse_carve(event[type]);
        if (type == "fill") return read_fill(event[type]);
        if (type == "slice") return parse_slice(event[type]);
        if (type == "add") return AddPart{add_part(event[type], true)};
        if (type == "load") return read_load(event[type]);
        if (type == "remove") return RemovePart{find_part(event[type])};
        const std::string name = event[type].text();
        if (!set_pieces_.contains(name)) event[type].refuse("there is no set piece named " + excerpt(name));
        return Trigger{set_pieces_.at(name)};
    }

    std::size_t find_part(const Value& name) const {
        const auto found = indices_.find(name.text());
        if (found == indices_.end()) name.refuse("there is no part named " + excerpt(name.text()) + " by that tick");
        return found->second;
    }

    Filling read_fill(const Value& entry) const {
        Filling filling = parse_fill(entry);
        if (const auto name = entry.find("part")) {
            filling.part = find_part(*name);
            if (!script_.parts[*filling.part].grid) name->refuse("only terrain, voxels and sprites can be filled");
        }
        return filling;
    }

    SetLoad read_load(const Value& entry) {
        const std::optional<Load> load = parse_load(entry);
        const auto name = entry.find("name");
        const auto number = static_cast<std::uint32_t>(loads_.size());
        return {loads_.emplace(name ? name->text() : "", number).first->second, load};
    }

    std::size_t add_part(const Value& entry, bool is_added_later) {
        const std::size_t index = script_.parts.size();
        if (index == scene_limits::parts) entry.refuse("the scene has more than 100,000 parts");
        ScriptPart& part = script_.parts.emplace_back(parse_part(entry, script_.materials));
        part.is_added_later = is_added_later;
        if (!indices_.emplace(part.name, index).second)
            entry.refuse("an earlier part is also named " + excerpt(part.name));
        return index;
    }

    Script& script_;
    std::map<std::string, std::size_t> indices_, set_pieces_;
    std::map<std::string, std::uint32_t> loads_;
};

ScriptGround parse_ground(const Value& entry, const ScriptMaterials& materials) {
    entry.allow_keys({"model", "material", "gap"});
    const auto material = entry.find("material");
    ScriptGround own{entry["model"].text(), material ? find_material(*material, materials)->first : ""};
    entry.read("gap", 0, 1, own.gap);
    return own;
}

}  // namespace

Script parse_script(std::string_view text) {
    if (text.size() > scene_limits::bytes) throw BadInput("a scene file holds at most 256 MiB");
    const Value root = Value::parse(text);
    if (const auto version = root.find("sunder_scene"); version && version->whole(1, UINT32_MAX) > scene_version)
        version->refuse("the scene is from a later version of Sunder");
    root.allow_keys({"$schema", "sunder_scene", "materials", "anchors", "ground", "contact_gap", "stress", "is_flat",
                     "parts", "set_pieces", "events", "sandbox"});
    Script script;
    if (const auto stress = root.find("stress"))
        script.stress = stress->enumerator<StressMode>({"off", "physical", "as_authored"});
    if (const auto is_flat = root.find("is_flat")) script.is_flat = is_flat->flag();
    if (const auto gap = root.find("contact_gap")) script.contact_gap = float(gap->number(1e-6, 1));
    if (const auto anchors = root.find("anchors")) script.anchors = parse_boxes(*anchors, 0, scene_limits::anchors);
    script.materials = parse_materials(root.find("materials"));
    if (const auto entry = root.find("ground")) {
        if (script.is_flat) entry->refuse("a flat scene stands on anchors and sprites, not on a model");
        script.ground = parse_ground(*entry, script.materials);
    }
    Cast cast(script);
    if (const auto list = root.find("set_pieces")) cast.read_set_pieces(*list);
    if (script.set_pieces.empty() || root.find("parts")) cast.read_parts(root["parts"]);
    if (const auto events = root.find("events")) cast.read_events(*events);
    return script;
}

}  // namespace sunder::io
