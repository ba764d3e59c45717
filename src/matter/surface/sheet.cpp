#include "base/number_table.h"
#include "geometry/fracture/workspace.h"
#include "matter/surface/cut_job.h"
#include "matter/surface/decorations.h"
#include "matter/surface/flat_queries.h"
#include "matter/surface/flaw_filler.h"
#include "matter/surface/kept_hulls.h"
#include "matter/surface/plate_mesher.h"
#include "matter/surface/prisms.h"
#include "matter/surface/stored_plate.h"
#include "matter/surface/tile_tree.h"

// The surface kind: polygons in adaptive tiles, and a thickness. An intact one shares its plates with its shape.

namespace sunder {
namespace {

/// The hulls of no more than this are quick to make again.
constexpr u32 few_plates = 32;

struct MeshRoom {
    PlateMesher mesher;
    FlawFiller flaws;
    Buffer<Border> shared;
};

struct HullRoom {
    PrismMaker maker;
    KeptHulls kept;
    Buffer<const Plate*> plates;
};

class Sheet final : public TiledMatter {
public:
    explicit Sheet(const SheetShape& shape) : shape_(shape), map_(shape.map), tree_(shape.map) {
        slots_.reset(count_of(shape.plates));
        for (const std::shared_ptr<const Plate>& own : shape.plates) add(numbers_used_++, own);
    }

    u32 numbers_used() const override { return numbers_used_; }
    Box bounds(u32 piece) const override { return plate(piece).box; }
    MassProperties mass(u32 piece) const override { return plate(piece).mass; }
    double thickness() const override { return map_.thickness; }
    DVec3 normal(u32 piece) const override { return map_.facet_at(plate(piece).cell.min.x).normal; }
    u32 tile_of(u32 piece) const override { return plate(piece).tile; }

    u64 hash(u32 piece) const override {
        const Entry& entry = entries_[slots_[piece]];
        if (entry.hash == 0 && piece >= shape_.plates.size()) entry.hash = hash_fields(*entry.plate);
        return entry.hash;
    }

    double collider_slack() const override {
        const DVec3 size = size_of(shape_.bounds);
        const double side = lesser(least_hole, largest(size) / 8);
        return side * side * map_.thickness;
    }

    void find(const Region& region, Buffer<u32>& pieces) const override {
        const std::size_t first = pieces.size();
        tree_.for_each_near(region, [&](u32 slot) {
            if (region.may_overlap(entries_[slot].plate->box)) pieces.push_back(entries_[slot].number);
        });
        std::sort(pieces.begin() + first, pieces.end());
    }

    void find_in_tile(u32 tile, Buffer<u32>& pieces) const override {
        const std::size_t first = pieces.size();
        tree_.for_each_in(tile, [&](u32 slot) { pieces.push_back(entries_[slot].number); });
        std::sort(pieces.begin() + first, pieces.end());
    }

    BoundedSurface surface(u32 piece, SurfaceRoom& room) const override {
        return room.scratch.get<MeshRoom>().mesher.surface(map_, plate(piece).figure(), plate(piece).box);
    }

    BoundedSurface bearing_surface(u32 piece, SurfaceRoom& room) const override {
        MeshRoom& own = room.scratch.get<MeshRoom>();
        return own.mesher.surface(map_, own.flaws.filled(map_, plate(piece)), plate(piece).box);
    }

    std::optional<Slab> slab(u32 piece) const override {
        if (map_.is_curved()) return std::nullopt;
        Frame frame = map_.plane;
        frame.origin = map_.plane.apply(DVec3{map_.origin.x, map_.origin.y, 0});
        return Slab{plate(piece).figure(), plate(piece).bounds, frame, map_.unit, map_.thickness};
    }

    std::span<const RaySpan> trace(u32 piece, const Ray& ray, SurfaceRoom& room) const override {
        if (map_.is_curved()) return Matter::trace(piece, ray, room);
        return room.scratch.get<FlatTracer>().trace(map_, plate(piece), ray);
    }

    DVec3 nearest(u32 piece, DVec3 point, SurfaceRoom& room) const override {
        return map_.is_curved() ? Matter::nearest(piece, point, room) : nearest_on_flat(map_, plate(piece), point);
    }

    void find_inner_bonds(double gap, BondSink& sink) const override {
        Buffer<u32> near;
        for (u32 piece = 0; piece < numbers_used_; ++piece) {
            near.clear();
            find(Region::of_box(padded(bounds(piece), static_cast<float>(gap))), near);
            for (const u32 other : near) {
                if (const auto patch = other > piece ? seam(piece, other) : std::nullopt)
                    sink.add({piece, other, *patch});
            }
        }
    }

    std::optional<ContactPatch> seam(u32 first, u32 second) const override {
        return find_seam(map_, plate(first), plate(second));
    }

    bool meet_alike(u32 first, u32 second, u32 third) const override {
        const Plate& other = plate(third);
        const auto hash_of = [](Border border) {
            return mix(static_cast<u64>(border.low) << 32 | static_cast<u32>(border.high));
        };
        u64 sum = 0;
        for_each_shared_border(map_, plate(first), other, [&](Border border) { sum += hash_of(border); });
        for_each_shared_border(map_, plate(second), other, [&](Border border) { sum -= hash_of(border); });
        return sum == 0;
    }

    void remove(u32 piece) override {
        const u32 slot = slots_[piece];
        tree_.remove(entries_[slot].plate->tile, slot);
        entries_[slot].plate.reset();
        free_slots_.push_back(slot);
        slots_.erase(piece);
    }

    KeptPiece keep(u32 piece) const override { return {entries_[slots_[piece]].plate}; }
    void put_back(u32 piece, const KeptPiece& kept) override {
        add(piece, std::static_pointer_cast<const Plate>(kept.data));
    }
    void rewind(u32 first) override { numbers_used_ = first; }

    std::unique_ptr<Job> plan_cut(std::span<const u32> pieces, const Cut& cut, JobPool& pool) const override {
        if (cut.type == Cut::Type::dent && cut.scars.entry_chip == 0) return nullptr;
        if (cut.type == Cut::Type::burst && !can_burst(pieces, cut)) return nullptr;
        std::unique_ptr<CutJob> job = pool.take<CutJob>();
        job->begin(shape_, cut);
        for (const u32 piece : pieces) job->add(piece, entries_[slots_[piece]].plate);
        return job;
    }

    bool is_cut_by(const Job& job, std::span<const u32> pieces, const Cut& cut) const override {
        const auto& own = static_cast<const CutJob&>(job);
        const auto is_same = [&](u32 piece, const std::shared_ptr<const Plate>& other) {
            return &plate(piece) == other.get();
        };
        return std::equal(pieces.begin(), pieces.end(), own.numbers().begin(), own.numbers().end()) &&
               std::equal(pieces.begin(), pieces.end(), own.plates().begin(), is_same) && own.is_for(cut);
    }

    const Succession& add_heirs(Job& job) override {
        auto& result = static_cast<CutJob&>(job);
        result.succession.number_from(numbers_used_);
        for (const std::shared_ptr<const Plate>& heir : result.heirs) add(numbers_used_++, heir);
        return result.succession;
    }

    void write_mesh(const MeshRequest& request, SurfaceRoom& room, Mesh& mesh,
                    Buffer<u32>& vertex_pieces) const override {
        MeshRoom& own = room.scratch.get<MeshRoom>();
        const Seam* seam = request.seams.data();
        for (u32 place = 0; place < request.pieces.size(); ++place) {
            const Plate& first = plate(request.pieces[place]);
            own.shared.clear();
            for (; seam != request.seams.data() + request.seams.size() && seam->place == place; ++seam) {
                for_each_shared_border(map_, first, plate(seam->other),
                                       [&](Border border) { own.shared.push_back(border); });
            }
            own.mesher.write(shape_, first, own.shared, mesh);
            while (request.keep_apart && vertex_pieces.size() < mesh.positions.size()) vertex_pieces.push_back(place);
        }
    }

    void write_decorations(std::span<const u32> pieces, SurfaceRoom& room, Mesh& mesh) const override {
        DecorationWriter& writer = room.scratch.get<DecorationWriter>();

        // A body is pulled whole whenever any of its tiles changes.
        const bool may_recur = !pieces.empty() && plate(pieces.front()).tile != plate(pieces.back()).tile;
        for (const u32 piece : pieces) writer.write(shape_, plate(piece), may_recur, mesh);
    }

    void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const override {
        HullRoom& room = workspace.data().scratch.get<HullRoom>();
        const auto make = [&](Colliders& own) {
            room.plates.clear();
            for (const u32 piece : pieces) room.plates.push_back(&plate(piece));
            room.maker.write(map_, room.plates, own);
        };
        if (pieces.size() <= few_plates) return make(out);
        FieldHasher key;
        key(shape_.hash);
        for (const u32 piece : pieces) key(piece, hash(piece));
        room.kept.write(key.value(), make, out);
    }

    void save(ByteWriter& writer) const override {
        writer(numbers_used_, count_of(entries_) - count_of(free_slots_));
        for (const u32 slot : slots_) {
            if (slot == none) continue;
            writer(entries_[slot].number);
            if (entries_[slot].number >= shape_.plates.size()) write_plate(*entries_[slot].plate, writer);
        }
    }

    void load(ByteReader& reader) override {
        for (u32 piece = 0; piece < numbers_used_; ++piece) remove(piece);
        reader(numbers_used_);
        reader.require(numbers_used_ >= shape_.plates.size());
        PlateLoader loader;
        for (u32 count = reader.get_count(), least = 0; count > 0; --count) {
            const u32 number = reader.get<u32>();
            if (!reader.require(number >= least && number < numbers_used_)) return;
            const auto own = number < shape_.plates.size() ? shape_.plates[number] : loader.load(shape_, reader);
            if (own == nullptr) return;
            add(number, own);
            least = number + 1;
        }
    }

private:
    struct Entry {
        u32 number = 0;
        std::shared_ptr<const Plate> plate;
        mutable u64 hash = 0;  ///< Once it has been asked for.
    };

    const Plate& plate(u32 piece) const { return *entries_[slots_[piece]].plate; }

    void add(u32 number, const std::shared_ptr<const Plate>& own) {
        if (free_slots_.empty()) {
            free_slots_.push_back(count_of(entries_));
            entries_.emplace_back();
        }
        const u32 slot = free_slots_.back();
        free_slots_.pop_back();
        entries_[slot] = {number, own};
        slots_.add(number, slot);
        tree_.add(own->tile, slot);
    }

    bool can_burst(std::span<const u32> pieces, const Cut& cut) const {
        double volume = 0;
        for (const u32 piece : pieces) volume += plate(piece).mass.volume;
        return plate(cut.struck).depth < cut.max_depth &&
               volume >= 2.0 * cut.least_size * cut.least_size * map_.thickness;
    }

    const SheetShape& shape_;
    const SheetMap& map_;
    Vector<Entry> entries_;
    Buffer<u32> free_slots_;
    NumberTable slots_;
    TileTree tree_;
    u32 numbers_used_ = 0;
};

}  // namespace

std::unique_ptr<Matter> SheetShape::make_matter() const {
    return std::make_unique<Sheet>(*this);
}

}  // namespace sunder
