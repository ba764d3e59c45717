#include "base/disjoint_sets.h"
#include "geometry/repair/edge_table.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {
namespace {

/// Two-sided fins are thickened once they are this share of a closed surface. Smaller ones are left by cutting.
constexpr double fin_share = 0.1;

/// A closed part that faces the other way than its neighbours was mirrored, if it has this share of their volume.
constexpr double mirrored_share = 0.02;

enum class State : u8 {
    sound,    ///< Closed, with two faces on every edge.
    crowded,  ///< Closed, with more on some.
    damaged,
};

struct Components {
    Buffer<u32> labels;  ///< Of each face.
    Buffer<State> states;
};

bool is_balanced(Edge edge) {
    std::size_t rising = 0;
    for (const EdgeUse use : edge) rising += use.rises() ? 1 : 0;
    return 2 * rising == edge.size();
}

Components find_components(const Soup& soup, std::span<const Face> faces) {
    struct Finding {
        u32 face;
        State state;
    };
    Buffer<Finding> findings;
    DisjointSets sets;
    sets.reset(count_of(faces));
    EdgeTable(soup, faces).for_each([&](Edge edge) {
        for (const EdgeUse use : edge.subspan(1)) sets.join(edge[0].face(), use.face());
        if (!is_regular(edge))
            findings.push_back({edge[0].face(), is_balanced(edge) ? State::crowded : State::damaged});
    });
    Components components;
    components.states.assign(sets.label(components.labels), State::sound);
    for (const Finding finding : findings) {
        State& state = components.states[components.labels[finding.face]];
        state = greater(state, finding.state);
    }
    return components;
}

/// Marks the faces with an edge at which a two-sided sheet ends, as a wall between two solids never does.
Buffer<bool> find_free_edges(const Soup& soup, std::span<const Face> faces, const EdgeTable& edges) {
    Buffer<bool> has_free_edge(faces.size(), false);
    edges.for_each([&](Edge edge) {
        if (edge.size() != 2) return;
        const u32 a = edge[0].face();
        const u32 b = edge[1].face();
        if (faces[a].material != faces[b].material) return;
        if (is_fold(normal_of(soup, faces[a].points), normal_of(soup, faces[b].points))) has_free_edge[a] = true;
    });
    return has_free_edge;
}

/// For each face that starts a part which is closed without its neighbours, the volume of that part; otherwise zero.
Buffer<double> find_closed_parts(const Soup& soup, std::span<const Face> faces, const EdgeTable& edges) {
    DisjointSets parts;
    parts.reset(count_of(faces));
    edges.for_each([&](Edge edge) {
        if (edge.size() == 2) parts.join(edge[0].face(), edge[1].face());
    });
    Buffer<double> volumes(faces.size(), 0);
    for (u32 face = 0; face < faces.size(); ++face) {
        const u32 part = parts.find(face);
        volumes[part] += cone_volume(soup, faces[face].points, soup.at(faces[part].points[0]));
    }
    Buffer<i32> balances(faces.size(), 0);
    edges.for_each([&](Edge edge) {
        for (const EdgeUse use : edge) balances[parts.find(use.face())] += use.rises() ? 1 : -1;
        for (const EdgeUse use : edge) {
            const u32 part = parts.find(use.face());
            if (std::exchange(balances[part], 0) != 0) volumes[part] = 0;
        }
    });
    return volumes;
}

/// Crowded edges are harmless where solids touch. They also come of a surface that is stored twice, a two-sided fin or
/// a mirrored neighbour, and those need mending.
void inspect_crowded(Soup& soup, const Shells& all, std::span<State> states) {
    Buffer<Face> faces;
    for (u32 index = 0; index < states.size(); ++index) {
        if (states[index] == State::crowded) faces.append(all.faces_of(all.list[index]));
    }
    if (faces.empty()) return;
    const EdgeTable edges(soup, faces);
    const Buffer<bool> has_free_edge = find_free_edges(soup, faces, edges);
    const Buffer<double> part_volumes = find_closed_parts(soup, faces, edges);
    mark_doubles(soup, faces);

    u32 face = 0;
    for (u32 index = 0; index < states.size(); ++index) {
        if (states[index] != State::crowded) continue;
        const Shell& shell = all.list[index];
        double doubled_area = 0;
        bool all_doubled = true;
        bool has_fin = false;
        bool has_mirrored_part = false;
        for (const u32 end = face + shell.count; face < end; ++face) {
            has_mirrored_part = has_mirrored_part || part_volumes[face] / shell.volume < -mirrored_share;
            if (faces[face].kind == FaceKind::single) {
                all_doubled = all_doubled && normal_of(soup, faces[face].points) == DVec3{};
            } else {
                doubled_area += area_of(soup, faces[face].points);
                has_fin = has_fin || has_free_edge[face];
            }
        }
        has_fin = has_fin && doubled_area > fin_share * shell.area;
        if (all_doubled || has_fin || has_mirrored_part) states[index] = State::damaged;
    }
    soup.backs.clear();
}

/// Moves all of `faces` into shells.
Shells sort_into_shells(const Soup& soup, Buffer<Face>& faces, const Components& components) {
    Shells all;
    if (components.states.size() == 1) {
        all.faces.swap(faces);
        all.list.push_back(measure(soup, all.faces, 0, count_of(all.faces)));
        return all;
    }
    const Groups groups = grouped(components.labels, count_of(components.states));
    all.faces.reserve(faces.size());
    for (u32 group = 0; group < groups.size(); ++group) {
        const u32 first = count_of(all.faces);
        for (const u32 face : groups[group]) all.faces.push_back(faces[face]);
        all.list.push_back(measure(soup, all.faces, first, count_of(all.faces)));
    }
    faces.clear();
    return all;
}

bool is_closed_with_volume(std::span<const Shell> shells, std::span<const State> states) {
    double volume = 0;
    double noise = 0;
    for (u32 index = 0; index < shells.size(); ++index) {
        if (states[index] == State::damaged) return false;
        volume += shells[index].volume;
        noise += shells[index].area * largest(size_of(shells[index].bounds)) * 1e-12;
    }
    return volume > noise;
}

/// Moves the faces of damaged shells back to `faces`, and drops those shells and their states.
void return_damaged(Shells& solids, Buffer<State>& states, Buffer<Face>& faces) {
    u32 kept_shells = 0;
    u32 kept_faces = 0;
    for (u32 index = 0; index < solids.list.size(); ++index) {
        Shell shell = solids.list[index];
        const std::span<const Face> members = solids.faces_of(shell);
        if (states[index] == State::damaged) {
            faces.append(members);
            continue;
        }
        if (shell.first != kept_faces) std::memmove(&solids.faces[kept_faces], members.data(), members.size_bytes());
        shell.first = kept_faces;
        states[kept_shells] = states[index];
        solids.list[kept_shells++] = shell;
        kept_faces += shell.count;
    }
    states.resize(kept_shells);
    solids.list.resize(kept_shells);
    solids.faces.resize(kept_faces);
}

}  // namespace

bool set_aside_solids(Soup& soup, Buffer<Face>& faces, bool keep_closed, Shells& solids) {
    Components components = find_components(soup, faces);
    solids = sort_into_shells(soup, faces, components);
    Buffer<State>& states = components.states;
    const bool keeps_all = keep_closed && is_closed_with_volume(solids.list, states);
    if (!keeps_all) {
        for (u32 index = 0; index < states.size(); ++index) {
            if (is_flat(soup, solids.list[index])) states[index] = State::damaged;
        }
        inspect_crowded(soup, solids, states);
        return_damaged(solids, states, faces);
    }
    Buffer<u32> crowded;
    for (u32 index = 0; index < states.size(); ++index) {
        if (states[index] == State::crowded) crowded.push_back(index);
    }
    part_touching_solids(soup, crowded, solids);
    return keeps_all;
}

}  // namespace sunder::mending
