#include "geometry/fracture/piece_joiner.h"

#include <algorithm>

#include "base/index_table.h"

namespace sunder {
namespace {

/// A sliver that only touches other slivers waits for them to join, for this many rounds.
constexpr u32 most_rounds = 16;

/// A joined fragment under this fraction of its piece's largest gets no hull of its own.
constexpr double least_for_a_hull = 0.02;

u64 outline_hash(const PlacedFragment& placed, const Flat& flat) {
    return placed.store->outline_hash(flat, [points = placed.points()](u32 point) { return hash_of(points[point]); });
}

/// Two flats with the same outline in opposite directions can both go, and the piece stays closed.
void hide_inner_faces(const Assembly& assembly) {
    for (const Contact& contact : assembly.contacts) {
        const PlacedFragment& a = assembly.fragments[contact.a];
        const PlacedFragment& b = assembly.fragments[contact.b];
        if (a.piece != b.piece || contact.flat->hidden) continue;
        const u64 outline = outline_hash(a, *contact.flat);
        for (Flat& twin : b.flats()) {
            if (twin.hidden || twin.normal != -contact.flat->normal || outline + outline_hash(b, twin) != 0) continue;
            twin.hidden = true;
            contact.flat->hidden = true;
            break;
        }
    }
}

/// Puts each piece's fragments in order of falling volume, and shares its hulls among them.
void share_hulls(u32 max_hulls, Assembly& assembly) {
    const auto volume = [&](u32 fragment) { return assembly.fragments[fragment].fragment->moments.measure; };
    for (u32 piece = 0; piece < assembly.piece_count(); ++piece) {
        const std::span<u32> members = assembly.pieces[piece];
        std::sort(members.begin(), members.end(),
                  [&](u32 a, u32 b) { return volume(a) != volume(b) ? volume(a) > volume(b) : a < b; });
        u32 given = 0;
        for (const u32 fragment : members.subspan(1)) {
            if (given == max_hulls / 2 || volume(fragment) < least_for_a_hull * volume(members[0])) break;
            assembly.fragments[fragment].max_hulls = 1;
            ++given;
        }
        assembly.fragments[members[0]].max_hulls = max_hulls - given;
    }
}

}  // namespace

void PieceJoiner::join(const SliverRule& rule, u32 max_hulls, Assembly& assembly) {
    sets_.reset(count_of(assembly.fragments));
    lumps_.clear();
    double volume = 0;
    for (const PlacedFragment& placed : assembly.fragments) {
        lumps_.push_back({placed.fragment->moments.measure, placed.fragment->least_volume, false, 0, none});
        volume += lumps_.back().volume;
    }
    for (const Range cell : assembly.cells) {
        if (!rule.keeps_cells || cell.count == 0) continue;
        const std::span<Lump> lumps = part_of(lumps_, cell);
        const auto is_smaller = [](const Lump& a, const Lump& b) { return a.volume < b.volume; };
        std::max_element(lumps.begin(), lumps.end(), is_smaller)->is_kept = true;
    }
    const double usual_volume = volume / count_of(assembly.cells);
    lump_count_ = count_of(lumps_);
    for (double fraction = rule.fraction;; fraction *= 2) {
        u32 round = 0;
        while (round < most_rounds && join_slivers(fraction, usual_volume, assembly)) ++round;
        if (lump_count_ <= rule.most_pieces || fraction >= 1) break;
    }

    number_pieces(assembly);
    if (lump_count_ < lumps_.size()) hide_inner_faces(assembly);
    share_hulls(max_hulls, assembly);
}

// Each sliver joins the much larger neighbour with which it shares the largest face. Returns whether any did.
bool PieceJoiner::join_slivers(double fraction, double usual_volume, const Assembly& assembly) {
    const auto is_sliver_beside = [&](const Lump& lump, double host) {
        const double small = lump.is_kept ? 0 : fraction * lesser(host, usual_volume);
        return lump.volume < host && lump.volume <= greater(small, lump.least_volume);
    };
    for (const Contact& contact : assembly.contacts) {
        const u32 a = sets_.find(contact.a);
        const u32 b = sets_.find(contact.b);
        const u32 host = lumps_[a].volume < lumps_[b].volume ? b : a;
        Lump& lump = lumps_[a + b - host];
        if (!is_sliver_beside(lump, lumps_[host].volume)) continue;
        const double area = std::abs(assembly.moments_of(contact).measure);
        if (area <= lump.best_area) continue;
        lump.best_area = area;
        lump.best_host = host;
    }

    bool joined = false;
    for (u32 index = 0; index < lumps_.size(); ++index) {
        const u32 host = std::exchange(lumps_[index].best_host, none);
        if (host == none) continue;
        lumps_[index].best_area = 0;
        const u32 a = sets_.find(index);
        const u32 b = sets_.find(host);
        sets_.join(a, b);
        lumps_[lesser(a, b)].volume += lumps_[greater(a, b)].volume;
        lumps_[lesser(a, b)].least_volume += lumps_[greater(a, b)].least_volume;
        lumps_[lesser(a, b)].is_kept = lumps_[a].is_kept || lumps_[b].is_kept;
        --lump_count_;
        joined = true;
    }
    return joined;
}

void PieceJoiner::number_pieces(Assembly& assembly) {
    u32 count = 0;
    for (u32 index = 0; index < assembly.fragments.size(); ++index) {
        const u32 root = sets_.find(index);
        u32& piece = assembly.fragments[index].piece;
        if (root != index) {
            piece = assembly.fragments[root].piece;
        } else {
            piece = lumps_[root].volume > lumps_[root].least_volume ? count++ : none;
        }
    }
    assembly.pieces.build(count_of(assembly.fragments), count + 1,
                          [&](u32 fragment) { return lesser(assembly.fragments[fragment].piece, count); });
}

}  // namespace sunder
