// The sandbox's scripts and levels are refused or read, and an edit of any JSON leaves JSON with the value in its
// place.

#include "apps/sandbox/game/input_script.h"
#include "apps/sandbox/game/level.h"
#include "fuzz/harness.h"
#include "io/json_edit.h"
#include "io/scene/value.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    const std::string_view text = fuzz::as_text(data, size);
    fuzz::may_refuse([&] { sandbox::InputScript(text).next(); });
    fuzz::may_refuse([&] { fuzz::require(sandbox::parse_level(text).patrol.size() != 1); });

    const std::string path[] = {"sandbox", "0"};
    std::string edited;
    fuzz::may_refuse([&] { edited = io::with_value(text, path, "7"); });
    if (edited.empty() || io::Value::parse(edited).is_list()) return 0;
    const io::Value holder = io::Value::parse(edited)[path[0]];
    fuzz::require((holder.is_list() ? holder.item(0) : holder[path[1]]).whole(0, 9) == 7);
    return 0;
}
