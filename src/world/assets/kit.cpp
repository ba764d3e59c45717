#include "sunder/kit.h"

#include <set>

#include "base/float_mode.h"
#include "base/transform.h"
#include "matter/shape_data.h"
#include "matter/stretch.h"

// Scaled, mirrored and nested assets.

namespace sunder {
namespace {

/// A scale after a rotation R is a rotation after a map in the part's own frame. With S the sizes of the scale, and E
/// the mirror in X if there is one, that map is E Rᵀ S R. So any even scale gives the same map whatever R is.
Stretch own_stretch(Vec3 scale, const Rotation& rotation) {
    const Frame frame(Transform{{}, rotation});
    const DVec3 sizes = abs(to_double(scale));
    const double mirror = scale.x * scale.y * scale.z < 0 ? -1 : 1;

    // Rounding takes out the error of a right angle's quaternion, which would stop instances from sharing.
    const auto rounded = [&](double value) {
        for (const double exact : {0.0, sizes.x, sizes.y, sizes.z}) {
            if (std::abs(value - exact) <= 1e-6 * largest(sizes)) return exact;
        }
        return value;
    };
    const auto column = [&](DVec3 axis) {
        const DVec3 own = frame.turn_back(times(axis, sizes));
        return DVec3{rounded(own.x) * mirror, rounded(own.y), rounded(own.z)};
    };
    return {column(frame.x), column(frame.y), column(frame.z)};
}

/// That rotation: R seen in the mirror E, and then the half turn that makes up the signs of the scale.
Rotation outer_rotation(Vec3 scale, Rotation rotation) {
    if (scale.x * scale.y * scale.z < 0) rotation = {rotation.x, -rotation.y, -rotation.z, rotation.w};
    const auto is = [&](bool flips_y, bool flips_z) {
        return (scale.y < 0) == flips_y && (scale.z < 0) == flips_z ? 1.0 : 0.0;
    };
    return compose({{}, {is(true, true), is(false, true), is(true, false), is(false, false)}}, {{}, rotation}).rotation;
}

/// The pairs of parts that bond, by their ids from 1. An anchor is 0.
std::set<std::pair<u32, u32>> bonded_pairs(const Asset& asset) {
    World world;
    add_instance(world, asset);
    world.step();
    std::set<std::pair<u32, u32>> pairs;
    for (const PartId part : world.parts()) {
        for (const BondInfo& bond : world.bonds(part))
            pairs.emplace(static_cast<u32>(bond.a.part), static_cast<u32>(bond.b.part));
    }
    return pairs;
}

/// Those of `wide`, but for the parts that it would take a bond from.
std::vector<float> safe_gaps(const Asset& narrow, const Asset& wide) {
    std::vector<float> gaps(wide.parts.size());
    for (u32 index = 0; index < gaps.size(); ++index) gaps[index] = wide.parts[index].contact_gap;
    if (gaps.size() == 1 && wide.anchors.empty()) return gaps;
    const std::set<std::pair<u32, u32>> kept = bonded_pairs(wide);
    for (const std::pair<u32, u32>& pair : bonded_pairs(narrow)) {
        for (const u32 id : {pair.first, pair.second}) {
            if (id != 0 && !kept.contains(pair)) gaps[id - 1] = narrow.parts[id - 1].contact_gap;
        }
    }
    return gaps;
}

}  // namespace

// The asset's own gaps grow with it, by as much as its longest axis if that is safe.
void Kit::widen_gaps(const Placing& placing, Asset& scaled) {
    Asset wide = scaled;
    FieldHasher key;
    bool differs = false;
    for (u32 index = 0; index < scaled.parts.size(); ++index) {
        PartDef& part = scaled.parts[index];
        float& widest = wide.parts[index].contact_gap;
        widest = greater(lesser(widest * largest(abs(placing.scale)), 1.0f), placing.contact_gap);
        part.contact_gap = lesser(part.contact_gap * smallest(abs(placing.scale)), 1.0f);
        differs = differs || widest != part.contact_gap;
        key(part.shape.hash(), part.placement, part.loose, part.contact_gap, widest);
    }
    if (!differs) return;
    for (const Box& anchor : scaled.anchors) key(anchor);
    std::vector<float>& gaps = gaps_[key.value()];
    if (gaps.size() != scaled.parts.size()) gaps = safe_gaps(scaled, wide);
    for (u32 index = 0; index < gaps.size(); ++index) scaled.parts[index].contact_gap = gaps[index];
}

Status Kit::scale_part(Vec3 scale, PartDef& part) {
    if (scale == Vec3{1, 1, 1}) return {};
    const Stretch map = own_stretch(scale, part.placement.rotation);
    part.placement = {times(part.placement.position, to_double(scale)), outer_rotation(scale, part.placement.rotation)};
    if (map == Stretch{}) return {};
    Vec3& grain = part.material.breaking.axis;
    grain = normalized(map.apply(grain));

    const std::pair key(&part.shape.data(), hash_fields(map.x, map.y, map.z));
    auto variant = variants_.find(key);
    if (variant == variants_.end()) {
        std::string name(part.shape.name());
        if (!name.empty()) name += '*' + std::to_string(key.second);
        Shape shape;
        if (const Status status = part.shape.data().stretch(map, name, shape); !status) return status;
        variant = variants_.emplace(key, Variant{part.shape, shape}).first;
    }
    part.shape = variant->second.shape;
    return {};
}

Status Kit::place(const Asset& module, const Placing& placing, Asset& house) {
    const FloatMode mode;
    const Vec3 scale = placing.scale;
    if (!is_finite(scale) || smallest(abs(scale)) < 0.001f || largest(abs(scale)) > 1000)
        return {Error::malformed, "a scale is not from 0.001 to 1,000 in size"};
    if (!is_between(placing.contact_gap, 0, 1)) return {Error::malformed, "a contact gap is not from 0 to 1"};
    if (const Status status = check(module); !status) return status;

    Asset own{module.parts, module.anchors};
    for (Box& anchor : own.anchors) anchor = Stretch{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}.apply(anchor);
    for (u32 index = 0; index < own.parts.size(); ++index) {
        if (const Status status = scale_part(scale, own.parts[index]); !status) return status;

        PartLabel label = module.label(index);
        if (label.first_material + placing.label.first_material > std::numeric_limits<MaterialId>::max())
            return {Error::over_limit, "an asset has more than 65,535 render materials"};
        label.first_material += placing.label.first_material;
        label.name = placing.label.name + (placing.label.name.empty() || label.name.empty() ? "" : "/") + label.name;
        own.labels.push_back(std::move(label));
    }
    widen_gaps(placing, own);
    own = placed(own, placing.transform);
    if (const Status status = check(own); !status) return status;
    house.labels.resize(house.parts.size());
    house.labels.insert(house.labels.end(), own.labels.begin(), own.labels.end());
    house.parts.insert(house.parts.end(), own.parts.begin(), own.parts.end());
    house.anchors.insert(house.anchors.end(), own.anchors.begin(), own.anchors.end());
    return {};
}

PartId Kit::add_instance(World& world, const Asset& asset, const Placing& placing) {
    Asset own;
    return place(asset, placing, own) ? sunder::add_instance(world, own) : PartId{};
}

std::vector<Floating> find_floating(const World& world) {
    const FloatMode mode;
    std::vector<Floating> all;
    for (const PartId id : world.parts()) {
        Floating own{id, 0, 0, {}};
        double whole = 0;
        for (const PieceInfo& piece : world.pieces(id)) {
            whole += piece.mass.volume;
            if (piece.island == ground) continue;
            own.volume += piece.mass.volume;
            own.centroid += piece.mass.centroid * piece.mass.volume;
        }
        const std::optional<PartInfo> part = world.part(id);
        if (own.volume > 0 && part && !part->def.loose)
            all.push_back({id, own.volume, own.volume / whole, own.centroid * (1 / own.volume)});
    }
    return all;
}

}  // namespace sunder
