// Any text, as the value of each flag of a recipe.

#include "apps/common/recipe_flags.h"
#include "fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sunder;
    const std::string value(fuzz::as_text(data, size));
    apps::Recipe recipe;
    for (const apps::FlagGroup& group : apps::recipe_flags(recipe)) {
        for (const apps::Flag& flag : group.flags) fuzz::may_refuse([&] { flag.set(value); });
    }
    fuzz::require(recipe.fracture.pieces >= 1 && recipe.fracture.pieces <= limits::pieces);
    return 0;
}
