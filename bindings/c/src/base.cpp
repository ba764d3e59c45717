#include "call.h"

using namespace sunder;
using namespace sunder::c;

namespace {

struct TypeInfo {
    std::string_view name;
    std::uint32_t size;
    bool can_grow;
    void (*copy_defaults)(void* out, std::uint32_t size);
};

template <class C>
void copy_defaults(void* out, std::uint32_t size) {
    C defaults;
    std::memset(&defaults, 0, sizeof defaults);
    if constexpr (has_form<C, Form::plain, Form::value, Form::record>) Writer{}(defaults, typename Map<C>::Native{});
    if constexpr (has_form<C, Form::record, Form::hooks>) defaults.struct_size = size;
    std::memcpy(out, &defaults, size);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SPAN(C) {#C, sizeof(C), has_form<C, Form::record, Form::hooks>, copy_defaults<C>},
#define LIST(C) SPAN(C)
#define HOOKS(C) SPAN(C)
#define PLAIN(C, N, FIELDS) SPAN(C)
#define VALUE(C, N, FIELDS) SPAN(C)
#define RECORD(C, N, FIELDS) SPAN(C)
#define ENUM(N, COUNT, NAMES)
// NOLINTEND(bugprone-macro-parentheses)

constexpr TypeInfo types[] = {
#include "types.inl"
};

const TypeInfo* find_type(Call& call, const char* name) {
    if (!call.require(name != nullptr, "the name of the type is null")) return nullptr;
    const std::string_view wanted = name;
    for (const TypeInfo& type : types) {
        if (type.name == wanted) return &type;
    }
    call.fail(SUNDER_STATUS_BAD_ARGUMENT, " is not a struct of this version of Sunder", name);
    return nullptr;
}

}  // namespace

const char* sunder_version() {
    return SUNDER_VERSION;
}

sunder_status sunder_defaults(const char* type, void* out, uint32_t size) {
    Call call(__func__);
    if (!call.require(out != nullptr, "there is no struct to fill")) return call.status();
    std::memset(out, 0, size);
    const TypeInfo* info = find_type(call, type);
    if (info == nullptr) return call.status();
    if (size == info->size || (info->can_grow && size < info->size)) {
        info->copy_defaults(out, size);
    } else {
        call.fail(info->can_grow ? SUNDER_STATUS_NEWER : SUNDER_STATUS_BAD_ARGUMENT, " is not of that size", type);
    }
    return call.status();
}

sunder_status sunder_size_of(const char* type, uint32_t* out) {
    Call call(__func__);
    const TypeInfo* info = find_type(call, type);
    if (out != nullptr) *out = info != nullptr ? info->size : 0;
    return call.status();
}
