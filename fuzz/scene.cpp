// A scene either is refused, or has its events in order and a name and a known material for each part.

#include <algorithm>

#include "fuzz/harness.h"
#include "io/scene/script.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    fuzz::may_refuse([&] {
        const io::Script script = io::parse_script(fuzz::as_text(data, size));
        const auto is_earlier = [](const io::ScriptEvent& a, const io::ScriptEvent& b) { return a.tick < b.tick; };
        fuzz::require(std::is_sorted(script.events.begin(), script.events.end(), is_earlier));
        for (const io::ScriptPart& part : script.parts) {
            fuzz::require(!part.name.empty() && script.materials.contains(part.material));
        }
        for (const io::ScriptEvent& event : script.events) {
            if (const auto* add = std::get_if<io::AddPart>(&event.action))
                fuzz::require(script.parts.at(add->part).is_added_later);
            if (const auto* remove = std::get_if<io::RemovePart>(&event.action))
                fuzz::require(remove->part < script.parts.size());
            if (const auto* filling = std::get_if<io::Filling>(&event.action); filling != nullptr && filling->part)
                fuzz::require(script.parts.at(*filling->part).grid.has_value());
            if (const auto* trigger = std::get_if<io::Trigger>(&event.action))
                fuzz::require(trigger->set_piece < script.set_pieces.size());
        }
    });
    return 0;
}
