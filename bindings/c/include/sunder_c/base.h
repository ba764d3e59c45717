#pragma once

#include <stdbool.h>
#include <stdint.h>

// Statuses, and the rules that all structs and handles follow. docs/c.md is the manual. Structs have the fields of
// their C++ namesakes, and comments may use those names: FractureDef is sunder_fracture_def. A field `has_x` says
// whether `x` is given.
//
// A *handle* names an object. Each `create` gives one, and the matching `destroy` ends it; an object lasts for as long
// as others still need it. Using an ended handle is an error, not a crash. Objects are for one thread at a time, but
// for shapes, prepared meshes and tasks.
//
// A *record* is a struct that begins with `struct_size`. Later versions may add fields to its end, so it is only ever
// passed by pointer, and a list of them is an array of pointers. Start one with SUNDER_DECLARE. A null pointer to one,
// as a field or as a definition, means its defaults. Any other struct is a *value*, and will never change.
//
// What a call is given is not needed once it has returned, but for the `context` of callbacks. What it hands out by
// pointer belongs to the object that was asked, and is valid until that object is changed or the same function is
// called on it again. An `out` may be null if the result is not wanted. On failure it is set to zero. One that is named
// `found` is set to null if there is nothing, and that is no failure.

#if defined(SUNDER_C_STATIC)
#define SUNDER_C_API
#elif !defined(_WIN32)
#define SUNDER_C_API __attribute__((visibility("default")))
#elif defined(SUNDER_C_BUILDING)
#define SUNDER_C_API __declspec(dllexport)
#else
#define SUNDER_C_API __declspec(dllimport)
#endif

/// Declares a handle. An `id` of 0 is none.
#define SUNDER_HANDLE(name) \
    typedef struct name {   \
        uint32_t id;        \
    } name

/// Declares a view of an array of values.
#define SUNDER_SPAN(name, type) \
    typedef struct name {       \
        const type* data;       \
        uint32_t count;         \
    } name

/// Declares a view of an array of pointers to records.
#define SUNDER_LIST(name, type)  \
    typedef struct name {        \
        const type* const* data; \
        uint32_t count;          \
    } name

/// Declares a variable of a record or a value, with its defaults.
#define SUNDER_DECLARE(type, name) \
    type name;                     \
    sunder_defaults(#type, &name, sizeof name)

#ifdef __cplusplus
extern "C" {
#endif

/// The outcome of a call.
typedef uint32_t sunder_status;
enum {
    SUNDER_STATUS_OK = 0,
    SUNDER_STATUS_EMPTY = 1,          ///< There is nothing to work on.
    SUNDER_STATUS_NOT_FINITE = 2,     ///< A number is infinite or NaN.
    SUNDER_STATUS_MALFORMED = 3,      ///< Sizes or indices disagree, or a setting makes no sense.
    SUNDER_STATUS_OVER_LIMIT = 4,     ///< A count or size is past one of the limits in sunder/limits.h.
    SUNDER_STATUS_DAMAGED = 5,        ///< Stored data is cut short, altered, or not of the expected format.
    SUNDER_STATUS_NEWER = 6,          ///< Stored data, or a record, is from a later version of Sunder.
    SUNDER_STATUS_MISMATCH = 7,       ///< Stored data belongs to other shapes, or to another state of the world.
    SUNDER_STATUS_OUT_OF_MEMORY = 8,  ///< An allocation of this world's has failed.
    SUNDER_STATUS_STALE_HANDLE = 64,  ///< A handle has been destroyed, was never made, or is of another type.
    SUNDER_STATUS_BAD_ARGUMENT = 65,  ///< A pointer is null, a record was not set up, or a number names nothing.
    SUNDER_STATUS_REFUSED = 66,       ///< The object will not do that, or not now.
};

/// Names the function and the cause of this thread's last failure. It is valid until the next.
SUNDER_C_API const char* sunder_last_error(void);

/// Such as "0.1.0".
SUNDER_C_API const char* sunder_version(void);

/// Fills `out`, a struct of `size` bytes whose type has the name `type`, with its defaults.
SUNDER_C_API sunder_status sunder_defaults(const char* type, void* out, uint32_t size);

/// The bytes of a struct in this build of the library.
SUNDER_C_API sunder_status sunder_size_of(const char* type, uint32_t* out);

SUNDER_SPAN(sunder_bytes, uint8_t);
SUNDER_SPAN(sunder_u32_span, uint32_t);
SUNDER_SPAN(sunder_u16_span, uint16_t);

#ifdef __cplusplus
}
#endif
