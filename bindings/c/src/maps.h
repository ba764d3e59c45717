#pragma once

#include <cstddef>

#include "sunder/sunder.h"
#include "sunder_c.h"

// What each C type is in C++. Reading and writing both go by these, so no conversion is written twice.

namespace sunder::c {

enum class Form { other, span, list, plain, value, record, hooks };

/// For a struct, `visit` calls its visitor with each C field and the C++ field of that name.
template <class C>
struct Map {
    static constexpr Form form = Form::other;
};

/// How many values an enumeration has. Ids have no such limit, and give 0.
template <class Enum>
inline constexpr unsigned value_count = 0;

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): The arguments are types and declarations.
#define SUNDER_MAP(C, FORM, ...)                 \
    template <>                                  \
    struct Map<C> {                              \
        static constexpr Form form = Form::FORM; \
        static constexpr const char* name = #C;  \
        using Type = C;                          \
        __VA_ARGS__                              \
    };
#define SUNDER_MAP_FIELDS(C, FORM, N, FIELDS) \
    SUNDER_MAP(C, FORM, using Native = N; static void visit(auto& visitor, auto& c, auto& native){FIELDS})

#define SPAN(C) SUNDER_MAP(C, span, )
#define LIST(C) SUNDER_MAP(C, list, )
#define HOOKS(C) SUNDER_MAP(C, hooks, )
#define VALUE(C, N, FIELDS) SUNDER_MAP_FIELDS(C, value, N, FIELDS)
#define RECORD(C, N, FIELDS) SUNDER_MAP_FIELDS(C, record, N, FIELDS)
#define FIELD(NAME) visitor(c.NAME, native.NAME);
#define MAYBE(NAME) visitor(c.has_##NAME, c.NAME, native.NAME);
#define PLAIN(C, N, FIELDS) SUNDER_MAP(C, plain, using Native = N; static_assert(sizeof(C) == sizeof(N)); FIELDS)
#define SAME(NAME) \
    static_assert(offsetof(Type, NAME) == offsetof(Native, NAME) && sizeof(Type::NAME) == sizeof(Native::NAME));
#define NAME(ENUMERATOR, NUMBER) &&static_cast<int>(Enum::ENUMERATOR) == NUMBER
#define ENUM(N, COUNT, NAMES)                         \
    template <>                                       \
    inline constexpr unsigned value_count<N> = COUNT; \
    static_assert([] {                                \
        using Enum = N;                               \
        return COUNT > 0 NAMES;                       \
    }());
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

#include "types.inl"

#undef SPAN
#undef LIST
#undef HOOKS
#undef VALUE
#undef RECORD
#undef PLAIN
#undef ENUM

template <class C, Form... forms>
inline constexpr bool has_form = ((Map<C>::form == forms) || ...);

/// Whether an array of one can be taken for an array of the other.
template <class C, class Native>
inline constexpr bool shares_layout = sizeof(C) == sizeof(Native) && value_count<Native> == 0 &&
                                      (std::is_arithmetic_v<C> || has_form<C, Form::plain>);

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_span = false;
template <class T>
inline constexpr bool is_span<std::span<T>> = true;

template <class Pointer>
using Pointee = std::remove_cv_t<std::remove_pointer_t<Pointer>>;

}  // namespace sunder::c
