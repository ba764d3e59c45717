#include "sunder/asset.h"

#include <map>

#include "base/float_mode.h"
#include "world/saving/envelope.h"
#include "world/world_data.h"

// Asset files and their instances. docs/formats.md gives the layout.

namespace sunder {
namespace {

constexpr Format asset_format{"SNDA", 1, "it is not a Sunder asset", "the asset is damaged or cut short",
                              "the asset is from a later version of Sunder"};

/// Writes each once, and lists the number of each part's.
Status write_shapes(const Asset& asset, ByteWriter& writer, Buffer<u32>& numbers) {
    std::map<const ShapeData*, u32> known;
    for (const PartDef& part : asset.parts)
        numbers.push_back(known.try_emplace(&part.shape.data(), count_of(known)).first->second);
    writer(count_of(known));
    for (u32 part = 0, next = 0; part < numbers.size(); ++part) {
        if (numbers[part] != next) continue;
        if (const Status status = asset.parts[part].shape.data().write(writer); !status) return status;
        ++next;
    }
    return {};
}

void read_parts(ByteReader& reader, std::string_view name, Asset& asset) {
    std::vector<Shape> shapes;
    for (u32 count = reader.get_count(); count > 0 && reader.ok(); --count)
        shapes.push_back(read_shape(reader, std::string(name) + '#' + std::to_string(shapes.size())));
    for (u32 count = reader.get_count(); count > 0 && reader.ok(); --count) {
        PartDef& part = asset.parts.emplace_back();
        const u32 number = reader.get<u32>();
        if (reader.require(number < shapes.size())) part.shape = shapes[number];
        reader(part);
        const std::span<const u8> text = reader.get_bytes();
        asset.labels.push_back({{text.begin(), text.end()}, reader.get<MaterialId>()});
    }
}

}  // namespace

Status check(const Asset& asset) {
    if (asset.parts.empty()) return {Error::empty, "an asset has no parts"};
    for (const PartDef& part : asset.parts) {
        if (const Status status = check(part); !status) return status;
    }
    for (const Box& anchor : asset.anchors) {
        if (const Status status = check_box(anchor); !status) return status;
    }
    return {};
}

std::optional<BakeInfo> describe(const Shape& shape) {
    return shape.empty() ? std::nullopt : shape.data().describe();
}

Status write_asset(const Asset& asset, Buffer<u8>& out) {
    const FloatMode mode;
    if (const Status status = check(asset); !status) return status;
    if (asset.extra.size() >= none) return {Error::over_limit, "an asset has 4 GiB or more of extra bytes"};
    Buffer<u8> bytes;
    begin_envelope(asset_format, bytes);
    ByteWriter writer(bytes);
    Buffer<u32> numbers;
    if (const Status status = write_shapes(asset, writer, numbers); !status) return status;
    writer(count_of(asset.parts));
    for (u32 index = 0; index < asset.parts.size(); ++index) {
        const PartLabel label = asset.label(index);
        writer(numbers[index], asset.parts[index], count_of(label.name));
        for (const char letter : label.name) writer(letter);
        writer(label.first_material);
    }
    writer(count_of(asset.anchors));
    for (const Box& anchor : asset.anchors) writer(anchor);
    writer(count_of(asset.extra));
    bytes.append(asset.extra);
    end_envelope(bytes);
    out = std::move(bytes);
    return {};
}

Status read_asset(std::span<const u8> bytes, std::string_view name, Asset& out) {
    const FloatMode mode;
    if (const Status status = open_envelope(asset_format, bytes); !status) return status;
    ByteReader reader(bytes);
    Asset asset;
    read_parts(reader, name, asset);
    for (u32 count = reader.get_count(); count > 0 && reader.ok(); --count) asset.anchors.push_back(reader.get<Box>());
    const std::span<const u8> extra = reader.get_bytes();
    asset.extra.assign(extra.begin(), extra.end());
    if (!reader.ok() || !reader.at_end() || !check(asset)) return {Error::damaged, asset_format.damaged};
    out = std::move(asset);
    return {};
}

Asset placed(const Asset& asset, const Transform& placement) {
    const FloatMode mode;
    Asset moved{asset.parts, asset.anchors, {}, asset.labels};
    for (PartDef& part : moved.parts) part.placement = compose(placement, part.placement);
    for (Box& anchor : moved.anchors) anchor = Frame(placement).apply(anchor);
    return moved;
}

// The world is asked once for all of it, since memory may run short halfway.
PartId add_instance(World& world, const Asset& asset, const Transform& placement) {
    WorldData& data = world.data();
    const WorldScope scope(data.def);
    const Asset moved = placed(asset, placement);
    if (!check(moved) || !check_leads(data) || !check_room(data, moved.anchors.size() + moved.parts.size())) return {};

    const PartId first{data.issued.parts + 1};
    for (const Box& anchor : moved.anchors) {
        data.queue.draft() = {.type = Command::Type::add_anchor, .id = data.issued.anchors + 1, .box = anchor};
        enqueue_checked(data, 0);
    }
    for (const PartDef& part : moved.parts) {
        data.queue.draft() = {.type = Command::Type::add_part, .id = data.issued.parts + 1, .part = part};
        enqueue_checked(data, 0);
    }
    return first;
}

}  // namespace sunder
