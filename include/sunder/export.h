#pragma once

// SUNDER_API marks what a shared build of the runtime exports. CMake defines SUNDER_SHARED for such a build and for its
// users; a static one needs no definition.

#if !defined(SUNDER_SHARED)
#define SUNDER_API
#elif !defined(_WIN32)
#define SUNDER_API __attribute__((visibility("default")))
#elif defined(SUNDER_BUILDING)
#define SUNDER_API __declspec(dllexport)
#else
#define SUNDER_API __declspec(dllimport)
#endif

#if defined(SUNDER_SHARED) && defined(_MSC_VER)
#pragma warning(disable : 4251 4275)  // Exported classes have private members, and inline bases, that are not.
#endif
