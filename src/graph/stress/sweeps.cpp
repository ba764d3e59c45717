#include "graph/stress/sweeps.h"

namespace sunder::stress {
namespace {

struct Triple {
    DVec3 value;

    static Triple load(const DVec3& values) { return {values}; }
    static Triple load(const Vec3& values) { return {to_double(values)}; }
    static Triple load(const double* values) { return {{values[0], values[1], values[2]}}; }
    void store(DVec3& values) const { values = value; }
};

// clang-format off
using In = const Triple&;
inline Triple operator+(In a, In b) { return {a.value + b.value}; }
inline Triple operator-(In a, In b) { return {a.value - b.value}; }
inline Triple operator*(In a, In b) { return {times(a.value, b.value)}; }
inline Triple turned(In a) { return {{a.value.y, a.value.z, a.value.x}}; }
inline Triple turned_back(In a) { return {{a.value.z, a.value.x, a.value.y}}; }
inline double sum(In a) { return (a.value.x + a.value.z) + a.value.y; }
// clang-format on

#include "graph/stress/sweeps.inl"

}  // namespace

const Sweeps& portable_sweeps() {
    return sweeps;
}

}  // namespace sunder::stress
