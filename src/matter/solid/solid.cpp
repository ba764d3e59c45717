#include <algorithm>

#include "base/cube_root.h"
#include "geometry/fracture/workspace.h"
#include "matter/solid/break_job.h"
#include "matter/solid/carve_job.h"
#include "matter/solid/carved_surface.h"
#include "matter/solid/stored_lump.h"

// The solid kind: closed meshes that come apart into baked chunks, and where there are none are broken at run time.
// Pieces that are chunks share their meshes with their shape. One whose leaves break can also be carved: a carved piece
// is in the tiles of its patches, and any other in the first tile.

namespace sunder {
namespace {

/// Looks up what a chunk opens into.
class OpenJob final : public Job {
public:
    OpenJob(const ChunkTree& tree, u32 own_chunk, const Breakage& own_breakage)
        : chunk(own_chunk), breakage(own_breakage), tree_(tree) {}

    double cost() const override { return 2 + 0.3 * tree_.chunks[chunk].leaves.count; }

    double advance(Workspace&) override {
        tree_.open(chunk, breakage, chunks);
        tree_.find_bonds(chunks, bonds);
        return 1;
    }

    const u32 chunk;
    const Breakage breakage;
    Buffer<u32> chunks;
    Buffer<InnerBond> bonds;  ///< By their places in `chunks`.

private:
    const ChunkTree& tree_;
};

/// Any of the jobs, since the board hands back whichever it has for a piece.
class SolidJob final : public Job {
public:
    double cost() const override { return opening ? opening->cost() : breaking ? breaking->cost() : carving->cost(); }
    double advance(Workspace& workspace) override {
        return opening    ? opening->advance(workspace)
               : breaking ? breaking->advance(workspace)
                          : carving->advance(workspace);
    }

    std::optional<OpenJob> opening;
    std::optional<BreakJob> breaking;
    std::optional<CarveJob> carving;
};

/// A plane that runs along an earlier cut would only shave off a wafer, with more triangles each time.
bool is_worth_slicing(const Lump& lump, const Breakage& slice) {
    const bool is_from_stress = slice.reach > 0;
    const double least = (is_from_stress ? 0.01 : 1e-4) * largest(size_of(lump.bounds));
    double lowest = 0, highest = 0;
    const auto add = [&](std::span<const Vec3> points) {
        for (const Vec3 point : points) {
            const double height = dot(slice.normal, to_double(point) - slice.at);
            lowest = lesser(lowest, height);
            highest = greater(highest, height);
        }
    };
    if (lump.carving == nullptr) {
        add(lump.mesh.positions);
    } else {
        for (const carve::Carving::Entry& entry : lump.carving->entries) add(entry.patch->points);
    }
    return lowest < -least && highest > least;
}

class Solid final : public CutMatter {
public:
    explicit Solid(const SolidShape& shape) : shape_(shape), tree_(shape.tree) {
        entries_.reserve(tree_.support().size());
        for (const u32 chunk : tree_.support()) add(numbers_used_++, chunk);
    }

    u32 numbers_used() const override { return numbers_used_; }
    Box bounds(u32 piece) const override { return entry_of(piece)->bounds; }
    MassProperties mass(u32 piece) const override { return lump(piece).mass; }
    void remove(u32 piece) override { entries_.erase(entry_of(piece)); }
    KeptPiece keep(u32 piece) const override { return {entry_of(piece)->lump, entry_of(piece)->chunk}; }
    void rewind(u32 first) override {
        numbers_used_ = first;
        contacts_.clear();
    }

    void put_back(u32 piece, const KeptPiece& kept) override {
        const auto own = std::static_pointer_cast<const Lump>(kept.data);
        entries_.insert(entry_of(piece), {piece, kept.tag, own->bounds, own});
    }

    bool can_break() const override { return true; }
    bool has_ready_pieces() const override { return shape_.is_baked(); }
    CutMatter* as_cut() override { return shape_.leaves_break ? this : nullptr; }

    BoundedSurface surface(u32 piece, SurfaceRoom& room) const override {
        const Lump& own = lump(piece);
        return own.carving != nullptr ? room.scratch.get<CarvedSurface>().whole(own.carving) : own.surface();
    }

    BoundedSurface surface_near(u32 piece, const Region& region, SurfaceRoom& room) const override {
        const Lump& own = lump(piece);
        return own.carving != nullptr ? room.scratch.get<CarvedSurface>().within(*own.carving, region) : own.surface();
    }

    std::span<const RaySpan> trace(u32 piece, const Ray& ray, SurfaceRoom& room) const override {
        const Lump& own = lump(piece);
        if (own.carving == nullptr) return room.tracer.trace(own.surface(), ray);
        const double range = length(center_of(own.bounds) - ray.origin) + length(size_of(own.bounds));
        return room.tracer.trace(surface_near(piece, Region::along(ray, range, range * 0x1p-20), room), ray);
    }

    void find_inner_bonds(double, BondSink& sink) const override {
        for (const InnerBond& bond : tree_.support_bonds()) sink.add(bond);
    }

    bool find_known_contact(u32 first, u32 second, std::optional<ContactPatch>& patch) const override {
        for (const KnownContact& own : contacts_) {
            if (own.first == first && own.second == second) return patch = own.patch, true;
        }
        const u32 a = entry_of(first)->chunk;
        const u32 b = entry_of(second)->chunk;
        if (a == none || b == none) return false;
        patch = tree_.contact(a, b);
        return true;
    }

    void find(const Region& region, Buffer<u32>& pieces) const override {
        for (const Entry& entry : entries_) {
            if (region.may_overlap(entry.bounds)) pieces.push_back(entry.number);
        }
    }

    double threshold(u32 piece) const override {
        const u32 chunk = entry_of(piece)->chunk;
        return chunk != none ? tree_.chunks[chunk].threshold : 1;
    }

    std::unique_ptr<Job> plan_break(u32 piece, const Breakage& breakage) const override {
        const Entry& entry = *entry_of(piece);
        const bool is_slice = breakage.normal != DVec3{};
        const bool opens = !is_slice && entry.chunk != none && tree_.chunks[entry.chunk].children.count > 0;
        const double least_volume = double{breakage.least_size} * breakage.least_size * breakage.least_size;
        const bool breaks =
            shape_.leaves_break && entry.lump->depth < breakage.max_depth && entry.lump->mass.volume >= least_volume;
        if (is_slice ? !is_worth_slicing(*entry.lump, breakage) : !opens && !breaks) return nullptr;
        auto job = std::make_unique<SolidJob>();
        if (opens) {
            job->opening.emplace(tree_, entry.chunk, breakage);
        } else {
            job->breaking.emplace(entry.lump, entry.chunk == 0 && !shape_.is_baked() ? &shape_.prepared : nullptr,
                                  shape_.look, breakage);
        }
        return job;
    }

    void work_ahead(Job& job, std::span<const u32> neighbours, double gap) const override {
        std::optional<BreakJob>& own = static_cast<SolidJob&>(job).breaking;
        if (!own) return;
        own->work_ahead(gap);
        for (const u32 number : neighbours) {
            if (lump(number).carving == nullptr) own->neighbours.push_back({number, entry_of(number)->lump});
        }
    }

    bool is_planned_by(const Job& job, u32 piece, const Breakage& breakage) const override {
        const auto& own = static_cast<const SolidJob&>(job);
        if (own.opening) return own.opening->chunk == entry_of(piece)->chunk && own.opening->breakage == breakage;
        return own.breaking && own.breaking->is_for(&lump(piece), breakage);
    }

    void add_pieces(Job& job, Buffer<InnerBond>& bonds) override {
        const auto& own = static_cast<const SolidJob&>(job);
        const auto add_bonds = [&](const Buffer<InnerBond>& by_place) {
            for (const InnerBond& bond : by_place)
                bonds.push_back({numbers_used_ + bond.a, numbers_used_ + bond.b, bond.patch});
        };
        if (own.opening) {
            add_bonds(own.opening->bonds);
            for (const u32 chunk : own.opening->chunks) add(numbers_used_++, chunk);
        } else if (own.breaking) {
            add_bonds(own.breaking->bonds);
            keep_contacts(*own.breaking);
            for (const std::shared_ptr<const Lump>& part : own.breaking->lumps)
                entries_.push_back({numbers_used_++, none, part->bounds, part});
        }
    }

    void find_tiles(u32 piece, Buffer<u32>& tiles) const override { find_tiles(lump(piece), tiles); }

    void find_in_tile(u32 tile, Buffer<u32>& pieces) const override {
        for (const Entry& entry : entries_) {
            const carve::Carving* carving = entry.lump->carving.get();
            if (carving != nullptr ? carving->patch_in(tile) != nullptr : tile == carve::root_tile)
                pieces.push_back(entry.number);
        }
    }

    void find_for_cut(const Cut& cut, Buffer<u32>& pieces) const override { find(region_of(cut), pieces); }

    std::unique_ptr<Job> plan_cut(std::span<const u32> pieces, const Cut& cut, JobPool&) const override {
        if (pieces.empty()) return nullptr;
        Vector<CarveJob::Victim> victims;
        for (const u32 piece : pieces) victims.push_back({piece, entry_of(piece)->lump});
        auto job = std::make_unique<SolidJob>();
        job->carving.emplace(shape_, std::move(victims), cut);
        return job;
    }

    bool is_cut_by(const Job& job, std::span<const u32> pieces, const Cut& cut) const override {
        const std::optional<CarveJob>& own = static_cast<const SolidJob&>(job).carving;
        const auto is_same = [&](u32 piece, const CarveJob::Victim& victim) {
            return victim.number == piece && victim.lump == entry_of(piece)->lump;
        };
        return own && own->is_for(cut) &&
               std::equal(pieces.begin(), pieces.end(), own->victims.begin(), own->victims.end(), is_same);
    }

    const Succession& add_heirs(Job& job) override {
        const CarveJob& own = *static_cast<const SolidJob&>(job).carving;
        const double dust = cube(own.tolerance());
        succession_.parents.clear();
        succession_.heirs.clear();
        succession_.tiles.clear();
        succession_.first_heir = numbers_used_;
        for (const CarveJob::Victim& victim : own.victims) {
            if (is_empty(victim.changed)) continue;
            succession_.parents.push_back({victim.number, {numbers_used_, count_of(victim.heirs)}, victim.changed});
            const bool are_carved = victim.lump->carving != nullptr && !victim.heirs.empty();
            if (are_carved) {
                carve::find_changed_tiles(*victim.lump->carving, *victim.heirs[0]->carving, succession_.tiles);
            } else {
                find_tiles(*victim.lump, succession_.tiles);
            }
            for (const std::shared_ptr<const Lump>& heir : victim.heirs) {
                if (!are_carved || heir != victim.heirs[0]) find_tiles(*heir, succession_.tiles);
                succession_.heirs.push_back({0, false, heir->mass.volume < dust});
                entries_.push_back({numbers_used_++, none, heir->bounds, heir});
            }
        }
        return succession_;
    }

    void write_mesh(const MeshRequest& request, SurfaceRoom& room, Mesh& mesh,
                    Buffer<u32>& vertex_pieces) const override {
        if (!request.keep_apart) {
            return for_each_merged(request.pieces, room.scratch, [&](const Lump& own) {
                if (!request.is_bare) return append_lump(own, request.tile, shape_.look, room.scratch, mesh);
                if (own.carving == nullptr) return append_mesh({own.mesh.positions, own.mesh.indices}, {}, mesh);
                carve::append_bare(*own.carving, request.tile, mesh);
            });
        }
        for (u32 index = 0; index < request.pieces.size(); ++index) {
            const std::size_t first = mesh.positions.size();
            append_lump(lump(request.pieces[index]), 0, shape_.look, room.scratch, mesh);
            std::fill_n(vertex_pieces.grow(mesh.positions.size() - first), mesh.positions.size() - first, index);
        }
    }

    void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const override {
        for_each_merged(pieces, workspace.data().scratch, [&](const Lump& own) {
            if (&own != tree_.chunks[0].lump.get()) fill_hulls(own, shape_.look, workspace);
            for (u32 hull = 0; hull < own.colliders.hulls.size(); ++hull) add_hull(own.colliders.hull(hull), out);
        });
    }

    u64 hash(u32 piece) const override {
        const Entry& entry = *entry_of(piece);
        if (entry.chunk != none) return entry.chunk;
        return hash_of(*entry.lump, shape_);
    }

    void save(ByteWriter& writer) const override {
        writer(numbers_used_, count_of(entries_));
        for (const Entry& entry : entries_) {
            writer(entry.number, entry.chunk);
            if (entry.chunk == none) write_lump(*entry.lump, shape_, writer);
        }
    }

    void load(ByteReader& reader) override {
        entries_.clear();
        reader(numbers_used_);
        reader.require(numbers_used_ >= tree_.support().size());
        for (u32 count = reader.get_count(); count > 0; --count) {
            const u32 number = reader.get<u32>();
            const u32 chunk = reader.get<u32>();
            const bool is_next = number < numbers_used_ && (entries_.empty() || number > entries_.back().number);
            if (!reader.require(is_next && (chunk == none || chunk < tree_.chunks.size()))) return;
            if (chunk != none) {
                add(number, chunk);
            } else {
                const std::shared_ptr<const Lump> own = read_lump(reader, shape_);
                entries_.push_back({number, none, own->bounds, own});
            }
        }
    }

private:
    struct KnownContact {
        u32 first, second;
        std::optional<ContactPatch> patch;
    };

    /// Call it before the job's lumps are added.
    void keep_contacts(const BreakJob& job) {
        contacts_.clear();
        for (const BreakJob::Contact& own : job.contacts) {
            const BreakJob::Neighbour& neighbour = job.neighbours[own.neighbour];
            const auto entry = entry_of(neighbour.number);
            if (entry != entries_.end() && entry->number == neighbour.number && entry->lump == neighbour.lump)
                contacts_.push_back({numbers_used_ + own.lump, neighbour.number, own.patch});
        }
    }

    struct Entry {
        u32 number;
        u32 chunk;  ///< `none` if it was made at run time.
        Box bounds;
        std::shared_ptr<const Lump> lump;
    };

    struct MergeRoom {
        Buffer<u32> chunks;
    };

    static void find_tiles(const Lump& lump, Buffer<u32>& tiles) {
        if (lump.carving == nullptr) return tiles.push_back(carve::root_tile);
        for (const carve::Carving::Entry& entry : lump.carving->entries) tiles.push_back(entry.tile);
    }

    void add(u32 number, u32 chunk) {
        const std::shared_ptr<const Lump>& own = tree_.chunks[chunk].lump;
        entries_.push_back({number, chunk, own->bounds, own});
    }

    Vector<Entry>::const_iterator entry_of(u32 piece) const {
        if (piece < entries_.size() && entries_[piece].number == piece) return entries_.begin() + piece;
        return std::partition_point(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.number < piece; });
    }

    const Lump& lump(u32 piece) const { return *entry_of(piece)->lump; }

    template <class Visit>
    void for_each_merged(std::span<const u32> pieces, Scratch& scratch, Visit visit) const {
        Buffer<u32>& chunks = scratch.get<MergeRoom>().chunks;
        chunks.clear();
        for (const u32 piece : pieces) {
            const Entry& entry = *entry_of(piece);
            if (entry.chunk != none) {
                chunks.push_back(entry.chunk);
            } else {
                visit(*entry.lump);
            }
        }
        tree_.merge(chunks);
        for (const u32 chunk : chunks) visit(*tree_.chunks[chunk].lump);
    }

    const SolidShape& shape_;
    const ChunkTree& tree_;
    Vector<Entry> entries_;  ///< By rising number.
    u32 numbers_used_ = 0;
    Buffer<KnownContact> contacts_;  ///< Of the last break.
    Succession succession_;
};

}  // namespace

std::unique_ptr<Matter> SolidShape::make_matter() const {
    return std::make_unique<Solid>(*this);
}

}  // namespace sunder
