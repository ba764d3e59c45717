#include "matter/solid/stored_lump.h"

#include "geometry/mesh/mesh_fields.h"

namespace sunder {
namespace {

/// Snapshots hold these numbers.
enum class Form : u8 { mesh, carved_from_shape, carved_from_mesh };

Form form_of(const Lump& lump, const SolidShape& shape) {
    if (lump.carving == nullptr) return Form::mesh;
    return lump.skin == shape.tree.chunks[0].lump ? Form::carved_from_shape : Form::carved_from_mesh;
}

}  // namespace

u64 hash_of(const Lump& lump, const SolidShape& shape) {
    if (lump.hash != 0) return lump.hash;
    const Form form = form_of(lump, shape);
    if (form == Form::mesh) return lump.hash = hash_fields(lump.mesh, lump.mass, lump.depth);
    const u64 skin = form == Form::carved_from_mesh ? hash_of(*lump.skin, shape) : 0;
    return lump.hash = hash_fields(carve::hash_of(*lump.carving), skin, lump.depth);
}

void write_lump(const Lump& lump, const SolidShape& shape, ByteWriter& writer) {
    const Form form = form_of(lump, shape);
    writer(form, lump.depth);
    if (form == Form::mesh) return writer(lump.mesh, lump.mass);
    if (form == Form::carved_from_mesh) writer(lump.skin->mesh);
    carve::write(*lump.carving, writer);
}

std::shared_ptr<const Lump> read_lump(ByteReader& reader, const SolidShape& shape) {
    const std::shared_ptr<const Lump>& whole = shape.tree.chunks[0].lump;
    auto lump = share<Lump>();
    const Form form = reader.get<Form>();
    reader(lump->depth);
    const bool fits_shape = form == Form::mesh || (form == Form::carved_from_shape && !shape.is_baked()) ||
                            (form == Form::carved_from_mesh && shape.leaves_break);
    if (!reader.require(fits_shape)) return lump;
    const auto meshed = form == Form::carved_from_mesh ? share<Lump>() : lump;
    if (form != Form::carved_from_shape) {
        reader(meshed->mesh);
        if (!reader.require(is_sound(meshed->mesh, whole->mesh))) return lump;
    }
    if (form == Form::mesh) {
        reader(lump->mass);
        lump->finish();
    } else {
        const std::shared_ptr<const Lump> skin = form == Form::carved_from_mesh ? meshed : whole;
        const u32 sources = count_of(skin->mesh.materials);
        lump->set_carving(share<carve::Carving>(carve::read_carving(reader, shape.bounds, sources)), skin);
    }
    const Box room = padded(shape.bounds, static_cast<float>(largest(size_of(shape.bounds))));
    reader.require(contains(room, lump->bounds) && lump->has_likely_mass());
    return lump;
}

}  // namespace sunder
