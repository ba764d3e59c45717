#pragma once

#include <functional>
#include <tuple>

#include "reader.h"
#include "writer.h"

namespace sunder::c {

/// The way from a C function to its C++ one. It checks and converts the arguments, and only if all are good calls
/// `work` with them. That may be a member function of the first.
class Call : public Reader {
public:
    using Reader::Reader;

    /// `work` returns nothing, a Status, or whether it was willing.
    template <class Work, class... Arguments>
    sunder_status run(Work work, Arguments... arguments) {
        return with(
            [&](auto&... natives) {
                using Result = std::invoke_result_t<Work, decltype(natives)...>;
                if constexpr (std::is_void_v<Result>) {
                    std::invoke(work, natives...);
                } else {
                    check(std::invoke(work, natives...));
                }
            },
            arguments...);
    }

    /// Writes what `work` returns to `out`. What that points to is kept by the object of `handle`.
    template <class Out, class Work, Handle C, class... Arguments>
    sunder_status ask(Out* out, Work work, C handle, Arguments... arguments) {
        if (out != nullptr) *out = {};
        return with(
            [&](auto& object, auto&... natives) {
                decltype(auto) result = std::invoke(work, object, natives...);
                if (!is_ok() || out == nullptr) return;
                constexpr Copies needed = std::is_reference_v<decltype(result)> ? Copies::none : Copies::owned;
                answer<Referent<C>::is_shared>(object, *out, result, Referent<C>::reuses ? Copies::all : needed);
            },
            handle, arguments...);
    }

    /// For work that returns the id of something new, or 0 if it refuses.
    template <class Work, class... Arguments>
    sunder_status add(std::uint32_t* out, Work work, Arguments... arguments) {
        std::uint32_t id = 0;
        ask(&id, work, arguments...);
        if (id == 0) check(false);
        if (out != nullptr) *out = id;
        return status();
    }

    /// Gives a handle to the object that `work` returns.
    template <Handle C, class Work, class... Arguments>
    sunder_status create(C* out, Work work, Arguments... arguments) {
        if (!require(out != nullptr, "there is nowhere to put the handle")) return status();
        *out = {};
        return with(
            [&](auto&... natives) {
                const std::shared_ptr<Held<typename Referent<C>::Value>> made = work(natives...);
                if (!is_ok()) return;
                if (Referent<C>::borrows) made->kept = std::move(kept());
                out->id = handles::add(Referent<C>::type, made);
            },
            arguments...);
    }

    /// As `create`, for work that fills in its last argument and returns a Status.
    template <Handle C, class Work, class... Arguments>
    sunder_status make(C* out, Work work, Arguments... arguments) {
        using Value = typename Referent<C>::Value;
        const auto fill = [&](auto&... natives) {
            auto made = hold<Value>();
            check(work(natives..., static_cast<Value&>(*made)));
            return made;
        };
        return create(out, fill, arguments...);
    }

    /// A handle of 0 is no failure.
    template <Handle C>
    sunder_status destroy(C handle) {
        if (handle.id != 0) alive(handles::take(Referent<C>::type, handle.id));
        return status();
    }

    using Reader::check;
    bool check(bool was_willing) {
        if (was_willing) return is_ok();
        return fail(SUNDER_STATUS_REFUSED,
                    "refused: a number is not finite or is past its limit, or the object is not in a state for it");
    }

    /// An array argument as C++ has it.
    template <class Element, class C>
    std::span<const Element> span(C c) {
        std::span<const Element> native;
        (*this)(c, native);
        return native;
    }

private:
    template <class C>
    auto convert(C c) {
        if constexpr (Handle<C>) {
            return find(c);
        } else if constexpr (std::is_enum_v<C>) {
            return checked(c);
        } else if constexpr (std::is_same_v<C, const char*>) {
            return std::string_view(c != nullptr ? c : "");
        } else if constexpr (std::is_same_v<C, sunder_bytes>) {
            return span<std::uint8_t>(c);
        } else if constexpr (has_form<Pointee<C>, Form::plain, Form::value, Form::record>) {
            typename Map<Pointee<C>>::Native native{};
            (*this)(c, native);
            return native;
        } else {
            return c;
        }
    }

    template <class T>
    static T& open(T& native) {
        return native;
    }
    template <class T>
    static T& open(std::shared_ptr<T>& object) {
        return *object;
    }

    /// The objects are held throughout, so another thread or a callback may destroy their handles meanwhile.
    template <class Body, class... Arguments>
    sunder_status with(Body body, Arguments... arguments) {
        std::tuple<decltype(convert(arguments))...> natives{convert(arguments)...};
        if (is_ok()) std::apply([&](auto&... each) { body(open(each)...); }, natives);
        return status();
    }

    template <bool is_shared, class Out, class Result>
    void answer(Object& object, Out& out, const Result& result, Copies copies) {
        if constexpr (std::is_arithmetic_v<Out> || has_form<Out, Form::plain>) {
            Writer{}(out, result);
        } else if constexpr (is_shared) {
            const std::lock_guard lock(object.answers_mutex);
            Answer& place = object.answer_of(function());
            if (place.lasting == nullptr) {
                Writer{&place.arena, copies}(out, result);
                place.lasting = out;
            }
            out = static_cast<Out>(place.lasting);
        } else {
            Arena& arena = object.answer_of(function()).arena;
            arena.clear();
            Writer{&arena, copies}(out, result);
        }
    }
};

/// For worlds and clients.
inline constexpr auto submit_damage = [](auto& target, const auto& damage) { return target.submit(damage); };

/// For an object whose fields are asked for.
template <class T>
T& itself(T& value) {
    return value;
}

}  // namespace sunder::c
