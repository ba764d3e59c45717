#pragma once

#include "maps.h"
#include "objects.h"

namespace sunder::c {

/// Turns C into C++ and checks it, for one call. It remembers the first failure, and holds what the C++ side points to.
class Reader {
public:
    explicit Reader(const char* function) : function_(function) {}

    bool is_ok() const { return status_ == SUNDER_STATUS_OK; }
    sunder_status status() const { return status_; }
    const char* function() const { return function_; }
    Kept& kept() { return kept_; }

    /// These return whether all is still well. `subject` goes before the message.
    bool fail(sunder_status status, const char* message, const char* subject = "");
    bool check(Status status);
    bool require(bool condition, const char* message) {
        return condition ? is_ok() : fail(SUNDER_STATUS_BAD_ARGUMENT, message);
    }

    /// Null after a failure.
    template <Handle C>
    auto find(C handle) {
        using Value = typename Referent<C>::Value;
        return std::static_pointer_cast<Held<Value>>(alive(handles::find(Referent<C>::type, handle.id)));
    }

    std::shared_ptr<Object> alive(std::shared_ptr<Object> object);

    /// The record with all the fields of this version. One from an earlier caller has the defaults of those it lacks.
    template <class C>
    const C& widened(const C* record, C& room) {
        if (record->struct_size == sizeof(C)) return *record;
        widen(Map<C>::name, record, &room, sizeof room);
        return room;
    }

    template <class C, class Native>
    void operator()(const C& c, Native& native) {
        if constexpr (std::is_same_v<C, const char*>) {
            if (c != nullptr) native = c;
        } else if constexpr (std::is_same_v<C, Native>) {
            native = c;
        } else if constexpr (Handle<C>) {
            resolve(c, native);
        } else if constexpr (std::is_pointer_v<C>) {
            if (c != nullptr) follow(c, native);
        } else if constexpr (has_form<C, Form::span, Form::list>) {
            if (c.count > 0 && require(c.data != nullptr, "an array has a count but no data")) view(c, native);
        } else if constexpr (has_form<C, Form::value, Form::record>) {
            Map<C>::visit(*this, c, native);
        } else if constexpr (has_form<C, Form::plain>) {
            static_assert(std::is_same_v<Native, typename Map<C>::Native>);
            std::memcpy(static_cast<void*>(&native), &c, sizeof c);
        } else if constexpr (std::is_array_v<C>) {
            for (std::size_t index = 0; index < native.size(); ++index) (*this)(c[index], native[index]);
        } else {
            native = checked(Native{c});
        }
    }

    template <class C, class Native>
    void operator()(bool is_given, const C& c, std::optional<Native>& native) {
        if (is_given) (*this)(c, native.emplace());
    }

    template <class Enum>
    Enum checked(Enum value) {
        if constexpr (value_count<Enum> != 0) {
            require(static_cast<unsigned>(value) < value_count<Enum>, "an enumeration has no such value");
        }
        return value;
    }

    template <class T, class... Arguments>
    T& keep(Arguments&&... arguments) {
        return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>(std::forward<Arguments>(arguments)...)).get());
    }

private:
    void widen(const char* type, const void* record, void* room, std::uint32_t size);
    void resolve(sunder_shape handle, Shape& shape);
    void resolve(sunder_tasks handle, TaskSystem*& tasks);

    // In hooks.cpp.
    void adapt(const sunder_allocator& hooks, Allocator*& native);
    void adapt(const sunder_profiler& hooks, Profiler*& native);
    void adapt(const sunder_region_store& hooks, RegionStore*& native);
    void adapt(const sunder_referee& hooks, Referee*& native);
    void adapt(const sunder_custom_cutter& hooks, const CustomCutter*& native);
    void adapt(const sunder_terrain_generator& hooks, const TerrainGenerator*& native);

    template <class C, class Native>
    void follow(const C* pointer, Native& native) {
        C room;
        const C& record = widened(pointer, room);
        if (!is_ok()) return;
        if constexpr (has_form<C, Form::hooks>) {
            adapt(record, native);
        } else if constexpr (is_optional<Native>) {
            (*this)(record, native.emplace(typename Native::value_type{}));
        } else if constexpr (std::is_pointer_v<Native>) {
            auto& kept = keep<Pointee<Native>>();
            (*this)(record, kept);
            native = &kept;
        } else {
            (*this)(record, native);
        }
    }

    template <class C, class Array>
    void view(const C& c, Array& array) {
        using Element = typename Array::value_type;
        if constexpr (shares_layout<Pointee<decltype(c.data)>, Element>) {
            const std::span elements(reinterpret_cast<typename Array::value_type const*>(c.data), c.count);
            if constexpr (is_span<Array>) {
                array = elements;
            } else {
                array.assign(elements);
            }
        } else if constexpr (is_span<Array>) {
            auto& elements = keep<std::vector<Element>>();
            view(c, elements);
            array = elements;
        } else {
            array.resize(c.count);
            for (std::uint32_t index = 0; index < c.count; ++index) (*this)(c.data[index], array[index]);
        }
    }

    const char* function_;
    sunder_status status_ = SUNDER_STATUS_OK;
    Kept kept_;
};

}  // namespace sunder::c
