#pragma once

#include "maps.h"
#include "objects.h"

namespace sunder::c {

/// The arrays that C cannot simply point to.
enum class Copies {
    none,
    owned,  ///< The C++ side is a temporary.
    all,    ///< What it views is reused too soon.
};

/// Turns C++ into C. The C side starts as zeros, and handles and hooks are left so.
struct Writer {
    Arena* arena = nullptr;  ///< Without one, pointers and arrays are left empty too.
    Copies copies = Copies::none;

    template <class C, class Native>
    void operator()(C& c, const Native& native) const {
        if constexpr (Handle<C> || (std::is_pointer_v<Native> && !std::is_same_v<C, Native>)) {
            return;
        } else if constexpr (is_optional<Native>) {
            if (native) (*this)(c, *native);
        } else if constexpr (std::is_same_v<C, Native>) {
            c = native;
        } else if constexpr (std::is_pointer_v<C>) {
            if (arena != nullptr) point(c, native);
        } else if constexpr (has_form<C, Form::span, Form::list>) {
            if (arena != nullptr) view(c, native);
        } else if constexpr (has_form<C, Form::value, Form::record>) {
            if constexpr (has_form<C, Form::record>) c.struct_size = sizeof c;
            Map<C>::visit(*this, c, native);
        } else if constexpr (has_form<C, Form::plain>) {
            static_assert(std::is_same_v<Native, typename Map<C>::Native>);
            std::memcpy(&c, &native, sizeof c);
        } else if constexpr (std::is_array_v<C>) {
            static_assert(std::extent_v<C> == std::tuple_size_v<Native>);
            for (std::size_t index = 0; index < native.size(); ++index) (*this)(c[index], native[index]);
        } else {
            c = C{static_cast<std::underlying_type_t<Native>>(native)};
        }
    }

    template <class C, class Native>
    void operator()(bool& is_given, C& c, const std::optional<Native>& native) const {
        is_given = native.has_value();
        (*this)(c, native);
    }

private:
    void point(const char*& c, std::string_view text) const {
        char* copy = arena->make<char>(text.size() + 1);
        text.copy(copy, text.size());
        c = copy;
    }

    template <class C, class Native>
    requires(!std::is_same_v<C, char>) void point(const C*& c, const Native& native) const {
        C* made = arena->make<C>(1);
        (*this)(*made, native);
        c = made;
    }

    template <class C, class Array>
    void view(C& c, const Array& array) const {
        using Element = Pointee<decltype(c.data)>;
        c.count = static_cast<std::uint32_t>(array.size());
        if (array.empty()) return;
        if constexpr (shares_layout<Element, typename Array::value_type>) {
            const void* data = array.data();
            if (copies == Copies::all || (copies == Copies::owned && !is_span<Array>)) {
                data = std::memcpy(arena->make<Element>(c.count), data, c.count * sizeof(Element));
            }
            c.data = static_cast<const Element*>(data);
        } else {
            Element* elements = arena->make<Element>(c.count);
            for (std::uint32_t index = 0; index < c.count; ++index) (*this)(elements[index], array[index]);
            c.data = elements;
        }
    }
};

}  // namespace sunder::c
