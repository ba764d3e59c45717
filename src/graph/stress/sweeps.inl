// The bodies of Sweeps. Include this in an unnamed namespace that defines `Triple`: three doubles with load,
// store, + - *, sum, turned, which gives (y, z, x), and turned_back.

struct Pair {
    Triple linear, angular;
};

inline Pair load(const Six& six) {
    return {Triple::load(six.linear), Triple::load(six.angular)};
}

inline void store(const Pair& pair, Six& six) {
    pair.linear.store(six.linear);
    pair.angular.store(six.angular);
}

inline Pair operator+(const Pair& a, const Pair& b) {
    return {a.linear + b.linear, a.angular + b.angular};
}

inline Pair operator-(const Pair& a, const Pair& b) {
    return {a.linear - b.linear, a.angular - b.angular};
}

inline Triple cross(const Triple& a, const Triple& b) {
    return turned(a * turned(b) - turned(a) * b);
}

inline Pair motion_at(const Pair& motion, const Vec3& arm) {
    return {motion.linear + cross(motion.angular, Triple::load(arm)), motion.angular};
}

inline Pair load_from(const Pair& force, const Vec3& arm) {
    return {force.linear, force.angular + cross(Triple::load(arm), force.linear)};
}

inline Triple applied(const Triple& diagonal, const Triple& mixed, const Triple& v) {
    return diagonal * v + mixed * turned(v) + turned_back(mixed * v);
}

inline Triple applied(const Stiffness& m, const Triple& v) {
    return applied(Triple::load(m.diagonal), Triple::load(m.mixed), v);
}

inline Pair resist(const Spring& spring, const Pair& gap) {
    return {applied(spring.linear, gap.linear), applied(spring.angular, gap.angular)};
}

/// The load on one node, about its centre, when only the other has moved.
inline Pair pull_on_a(const Spring& spring, const Pair& of_b) {
    return load_from(resist(spring, motion_at(of_b, spring.arm_b)), spring.arm_a);
}

inline Pair pull_on_b(const Spring& spring, const Pair& of_a) {
    return load_from(resist(spring, motion_at(of_a, spring.arm_a)), spring.arm_b);
}

inline Pair applied(const Packed6& m, const Pair& v) {
    const Triple c0 = Triple::load(m.coupling[0]), c1 = Triple::load(m.coupling[1]), c2 = Triple::load(m.coupling[2]);
    return {applied(Triple::load(m.linear[0]), Triple::load(m.linear[1]), v.linear) +
                (c0 * v.angular + turned_back(c1 * v.angular) + turned(c2 * v.angular)),
            applied(Triple::load(m.angular[0]), Triple::load(m.angular[1]), v.angular) +
                (c0 * v.linear + c1 * turned(v.linear) + c2 * turned_back(v.linear))};
}

inline void pull_later_nodes(const Spring* spring, const Spring* end, const Pair& motion, Six* sums) {
    for (; spring != end; ++spring) store(load(sums[spring->b]) + pull_on_b(*spring, motion), sums[spring->b]);
}

inline Pair add_later_pulls(const Spring* spring, const Spring* end, const Six* motions, Pair sum) {
    // The nearest node comes last, since a back sweep has only just moved it.
    for (; end != spring; --end) sum = sum + pull_on_a(end[-1], load(motions[end[-1].b]));
    return sum;
}

/// Asks for some cache lines `Distance` bytes on, which may be past the end. A large network outgrows the nearer
/// caches, and the processor's own guesses stop at every page.
template <std::intptr_t Distance, std::intptr_t Lines = 1>
inline void fetch(const void* place) {
    for (std::intptr_t line = 0; line < Lines; ++line)
        prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(place) + Distance + 64 * line));
}

/// Copies of what a pass reads, which its stores then cannot be taken to change.
struct View : SweepRoom {
    explicit View(const SweepRoom& room)
        : SweepRoom(room), springs(room.network->springs.data()), rows(room.network->rows.data()) {}
    const Spring* begin(u32 node) const { return springs + rows[node]; }
    const Spring* springs;
    const u32* rows;
};

inline void forward(const SweepRoom& room, u32 first, u32 last) {
    const View view(room);
    for (u32 node = first; node < last; ++node) {
        fetch<3072, 3>(view.compliances + node);
        fetch<3072, 3>(view.begin(node));
        fetch<10240>(view.sums + node);
        fetch<1024>(view.motions + node);
        const Pair motion = applied(view.compliances[node], load(view.sums[node]));
        store(motion, view.motions[node]);
        pull_later_nodes(view.begin(node), view.begin(node + 1), motion, view.sums);
    }
}

// After a forward sweep, what is out of balance is the pull of the nodes that came later.
inline void pass_imbalance_up(const SweepRoom& room, u32 first, u32 last) {
    const View view(room);
    for (u32 node = first; node < last; ++node) {
        fetch<3072, 3>(view.begin(node));
        fetch<10240>(view.motions + node);
        const Pair sum = add_later_pulls(view.begin(node), view.begin(node + 1), view.motions, Pair{});
        Six& coarse = view.coarse_loads[view.parents[node]];
        store(load(coarse) + load_from(sum, view.offsets[node]), coarse);
    }
}

inline void pass_motion_down(const SweepRoom& room, u32 first, u32 last) {
    const View view(room);
    for (u32 node = first; node < last; ++node) {
        fetch<3072, 3>(view.begin(node));
        fetch<10240>(view.sums + node);
        const Pair motion = motion_at(load(view.coarse_motions[view.parents[node]]), view.offsets[node]);
        pull_later_nodes(view.begin(node), view.begin(node + 1), motion, view.sums);
    }
}

inline void back(const SweepRoom& room, u32 first, u32 last) {
    const View view(room);
    const u32 count = view.network->size();
    for (u32 node = count - first; node-- > count - last;) {
        fetch<-3072, 3>(view.compliances + node);
        fetch<-3072, 3>(view.begin(node));
        fetch<-1024>(view.sums + node);
        fetch<-1024>(view.motions + node);
        const Pair sum = add_later_pulls(view.begin(node), view.begin(node + 1), view.motions, load(view.sums[node]));
        store(applied(view.compliances[node], sum), view.motions[node]);
    }
}

inline void push(const Spring* springs, const float* frailties, const Six* motions, Six* response, Size& size,
                 u32 first, u32 last) {
    Triple forces{};
    double energy = size.energy;
    double peak = size.peak;
    for (u32 index = first; index < last; ++index) {
        const Spring& spring = springs[index];
        fetch<3072, 2>(&spring);
        fetch<1024>(motions + spring.b);
        fetch<1024>(response + spring.b);
        const Pair gap =
            motion_at(load(motions[spring.b]), spring.arm_b) - motion_at(load(motions[spring.a]), spring.arm_a);
        const Pair force = resist(spring, gap);
        store(load(response[spring.a]) - load_from(force, spring.arm_a), response[spring.a]);
        store(load(response[spring.b]) + load_from(force, spring.arm_b), response[spring.b]);
        const double own = sum(gap.linear * force.linear + gap.angular * force.angular);
        energy += own;
        forces = forces + force.linear * force.linear;
        peak = own * frailties[index] > peak ? own * frailties[index] : peak;
    }
    size = {energy, size.forces + sum(forces), peak};
}

inline double add_inner(double total, const Six* a, const Six* b, u32 first, u32 last) {
    for (u32 node = first; node < last; ++node) {
        fetch<2048>(a + node), fetch<2048>(b + node);
        const Pair p = load(a[node]), q = load(b[node]);
        total += sum(p.linear * q.linear + p.angular * q.angular);
    }
    return total;
}

inline void add_scaled(Six* out, const Six* a, const Six* b, double scale, u32 first, u32 last) {
    const double scales[4]{scale, scale, scale, 0};
    const Triple weight = Triple::load(scales);
    for (u32 node = first; node < last; ++node) {
        fetch<2048>(a + node), fetch<2048>(b + node);
        const Pair own = load(b[node]);
        store(load(a[node]) + Pair{own.linear * weight, own.angular * weight}, out[node]);
    }
}

inline constexpr Sweeps sweeps{forward, pass_imbalance_up, pass_motion_down, back, push, add_inner, add_scaled};
