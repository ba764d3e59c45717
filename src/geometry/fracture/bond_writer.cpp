#include "geometry/fracture/bond_writer.h"

#include <algorithm>

namespace sunder {
namespace {

/// Grid units. A contact narrower than this is two pieces that meet along an edge.
constexpr double least_width = 256;

void add_bond(const Assembly& assembly, u32 piece, std::span<const u64> contacts, double width, Buffer<Bond>& out) {
    Moments sum;
    DVec3 reference{};
    DVec3 direction{};
    Vec3 normal{};
    for (const u64 entry : contacts) {
        const Contact& contact = assembly.contacts[static_cast<u32>(entry)];
        const PlacedFragment& behind = assembly.fragments[contact.a];
        const Moments& moments = assembly.moments_of(contact);
        normal = behind.piece == piece ? contact.flat->normal : -contact.flat->normal;
        if (entry == contacts[0]) {
            reference = behind.fragment->reference;
            sum = moments;
        } else {
            sum += moments.shifted(behind.fragment->reference - reference);
        }
        direction += to_double(normal) * moments.measure;
    }
    if (is_narrower(sum, width)) return;
    if (contacts.size() > 1) normal = to_float(normalized(direction, to_double(normal)));
    out.push_back(
        {piece, static_cast<u32>(contacts[0] >> 32), sum.measure, reference + sum.centroid(), normal, sum.central()});
}

}  // namespace

void BondWriter::write(const Assembly& assembly, const Grid& grid, Buffer<Bond>& out) {
    const u32 pieces = assembly.piece_count();
    const auto ends_of = [&](u32 contact) {
        const u32 a = assembly.fragments[assembly.contacts[contact].a].piece;
        const u32 b = assembly.fragments[assembly.contacts[contact].b].piece;
        return DirectedEdge{lesser(a, b), greater(a, b)};
    };
    by_piece_.build(count_of(assembly.contacts), pieces + 1, [&](u32 contact) {
        const DirectedEdge ends = ends_of(contact);
        return ends.from == ends.to || ends.to == none ? pieces : ends.from;
    });

    out.clear();
    for (u32 piece = 0; piece < pieces; ++piece) {
        order_.clear();
        for (const u32 contact : by_piece_[piece]) order_.push_back(u64{ends_of(contact).to} << 32 | contact);
        std::sort(order_.begin(), order_.end());
        for (const u64* first = order_.begin(); first != order_.end();) {
            const u64* last = first + 1;
            while (last != order_.end() && *last >> 32 == *first >> 32) ++last;
            add_bond(assembly, piece, {first, last}, least_width * grid.step, out);
            first = last;
        }
    }
}

}  // namespace sunder
