#include "adapters/physics/engine.h"

#include "adapters/bullet/bullet_engine.h"
#include "adapters/jolt/jolt_engine.h"

namespace sunder::physics {

std::span<const std::string_view> engine_names() {
#ifdef SUNDER_HAS_JOLT
    static constexpr std::string_view names[] = {"jolt", "bullet"};
#else
    static constexpr std::string_view names[] = {"bullet"};
#endif
    return names;
}

std::unique_ptr<Engine> make_engine(std::string_view name, const EngineDef& def) {
    if (name.empty()) name = engine_names().front();
#ifdef SUNDER_HAS_JOLT
    if (name == "jolt") return make_jolt_engine(def);
#endif
    if (name == "bullet") return make_bullet_engine(def);
    return nullptr;
}

}  // namespace sunder::physics
