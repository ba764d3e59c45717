#include "world/saving/stored_bond.h"

namespace sunder {
namespace {

constexpr u8 plain_seam_bit = 1;
constexpr u8 direction_bit = 2;
constexpr u8 strength_bit = 4;

/// What follows the ids, for a writer or a reader.
template <class Archive, class Bond>
void visit_rest(Archive& archive, u8 contents, Bond& bond) {
    auto& face = bond.face;
    if ((contents & plain_seam_bit) == 0)
        archive(face.area, face.centroid, face.spread[0], face.spread[1], face.spread[2]);
    if ((contents & direction_bit) != 0) archive(face.direction[0], face.direction[1], face.direction[2]);
    if ((contents & strength_bit) != 0) archive(bond.health, bond.scale, bond.grade);
}

void write_step(PieceId from, PieceId to, ByteWriter& writer) {
    writer(step_between(from.part, to.part), step_between(from.part == to.part ? from.number : 0, to.number));
}

PieceId read_step(PieceId from, ByteReader& reader) {
    const PartId part = stepped(from.part, reader.get<i32>());
    return {part, stepped(from.part == part ? from.number : 0, reader.get<i32>())};
}

}  // namespace

std::optional<BondFace> plain_seam(const State& state, PieceId a, PieceId b) {
    if (a.part != b.part || state.node_of(a) == none || state.node_of(b) == none) return std::nullopt;
    const Part& part = state.part(a.part);
    const std::optional<ContactPatch> patch = part.is_sheet() ? part.tiled->seam(a.number, b.number) : std::nullopt;
    return patch ? std::optional(face_of(placed(*patch, part.frame))) : std::nullopt;
}

void write_bond(const StoredBond& bond, const StoredBond& before, ByteWriter& writer) {
    u8 contents = bond.is_plain_seam ? plain_seam_bit : 0;
    if (bond.face.direction != before.face.direction) contents |= direction_bit;
    if (bond.health != before.health || bond.scale != before.scale || bond.grade != before.grade)
        contents |= strength_bit;
    write_step(before.a, bond.a, writer);
    write_step(bond.a, bond.b, writer);
    writer(contents);
    visit_rest(writer, contents, bond);
}

StoredBond read_bond(const StoredBond& before, ByteReader& reader) {
    StoredBond bond = before;
    bond.a = read_step(before.a, reader);
    bond.b = read_step(bond.a, reader);
    const auto contents = reader.get<u8>();
    reader.require(contents < 2 * strength_bit);
    bond.is_plain_seam = (contents & plain_seam_bit) != 0;
    visit_rest(reader, contents, bond);
    return bond;
}

}  // namespace sunder
