#include "support/measure.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <vector>

#include "base/vector.h"

namespace sunder::measure {
namespace {

/// The mesh's indices, with one number for each distinct position.
std::vector<u32> welded_indices(const MeshView& mesh) {
    std::map<std::array<float, 3>, u32> numbers;
    std::vector<u32> welded;
    for (const u32 index : mesh.indices) {
        const Vec3 p = mesh.positions[index];
        welded.push_back(numbers.try_emplace({p.x, p.y, p.z}, count_of(numbers)).first->second);
    }
    return welded;
}

template <class Term>
double sum_over_triangles(const MeshView& mesh, Term term) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return to_double(mesh.positions[mesh.indices[i + k]]) - to_double(mesh.positions[0]);
        };
        sum += term(corner(0), corner(1), corner(2));
    }
    return sum;
}

}  // namespace

double volume(const MeshView& mesh) {
    return sum_over_triangles(mesh, [](DVec3 a, DVec3 b, DVec3 c) { return dot(a, cross(b, c)) / 6; });
}

double area(const MeshView& mesh) {
    return sum_over_triangles(mesh, [](DVec3 a, DVec3 b, DVec3 c) { return length(cross(b - a, c - a)) / 2; });
}

std::size_t open_edges(const MeshView& mesh) {
    const std::vector<u32> welded = welded_indices(mesh);
    std::map<std::pair<u32, u32>, int> balance;
    for (std::size_t i = 0; i < welded.size(); ++i) {
        const u32 from = welded[i];
        const u32 to = welded[i % 3 == 2 ? i - 2 : i + 1];
        if (from != to) balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    return static_cast<std::size_t>(
        std::count_if(balance.begin(), balance.end(), [](const auto& edge) { return edge.second != 0; }));
}

std::size_t components(const MeshView& mesh) {
    const std::vector<u32> welded = welded_indices(mesh);
    if (welded.empty()) return 0;
    std::vector<u32> parents(*std::max_element(welded.begin(), welded.end()) + 1);
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root = [&](u32 point) {
        while (parents[point] != point) point = parents[point] = parents[parents[point]];
        return point;
    };
    std::size_t count = parents.size();
    for (std::size_t i = 0; i < welded.size(); ++i) {
        const u32 a = root(welded[i]);
        const u32 b = root(welded[i - i % 3]);
        parents[a] = b;
        count -= a != b ? 1 : 0;
    }
    return count;
}

}  // namespace sunder::measure
