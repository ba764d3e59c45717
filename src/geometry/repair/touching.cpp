#include <algorithm>

#include "geometry/repair/pairing.h"

// Welding makes one shell of solids that share an edge. A fracture takes two surfaces of one body that lie against each
// other for the sides of a crack, so such solids would fall apart. As bodies of their own they break as one.

namespace sunder::mending {
namespace {

/// Replaces a shell by its surfaces, unless one of them is flat or inside out. `surfaces` has a copy of its faces.
void part_shell(const Soup& soup, const Surfaces& surfaces, const Groups& members, Range labels, u32 index,
                Shells& solids) {
    const Shell whole = solids.list[index];
    Shells parts;
    for (u32 label = labels.first; label < end_of(labels); ++label) {
        const u32 first = count_of(parts.faces);
        for (const u32 face : members[label]) parts.faces.push_back(surfaces.faces[face]);
        Shell part = measure(soup, parts.faces, first, count_of(parts.faces));
        if (part.volume < 0 || is_flat(soup, part)) return;
        part.first += whole.first;
        parts.list.push_back(part);
    }
    std::copy(parts.faces.begin(), parts.faces.end(), solids.faces_of(whole).begin());
    solids.list[index] = parts.list[0];
    solids.list.append(std::span<const Shell>(parts.list).subspan(1));
}

}  // namespace

void part_touching_solids(const Soup& soup, std::span<const u32> crowded, Shells& solids) {
    if (crowded.empty()) return;
    Surfaces surfaces;
    for (const u32 index : crowded) surfaces.faces.append(solids.faces_of(solids.list[index]));
    const Buffer<u32> one_patch(surfaces.faces.size(), 0);
    Buffer<bool> is_in_contact(surfaces.faces.size(), false);
    for (const u32 face : pair_faces(soup, EdgeTable(soup, surfaces.faces), one_patch, surfaces)) {
        is_in_contact[face] = true;
    }

    // Surfaces are numbered in the order of their first faces, so those of one shell are consecutive.
    const Groups members = grouped(surfaces.labels, surfaces.count);
    u32 face = 0;
    for (const u32 index : crowded) {
        Range labels{surfaces.labels[face], 1};
        bool has_contact = false;
        for (const u32 end = face + solids.list[index].count; face < end; ++face) {
            labels.count = greater(labels.count, surfaces.labels[face] + 1 - labels.first);
            has_contact = has_contact || is_in_contact[face];
        }
        if (has_contact && labels.count > 1) part_shell(soup, surfaces, members, labels, index, solids);
    }
}

}  // namespace sunder::mending
