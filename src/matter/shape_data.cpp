#include "matter/shape_data.h"

namespace sunder {
namespace {

Shape read_of_kind(StoredKind kind, ByteReader& reader, std::string_view name) {
    switch (kind) {
        case StoredKind::baked:
            return read_baked_shape(reader, name);
        case StoredKind::solid:
            return read_solid_shape(reader, name);
        case StoredKind::structure:
            return read_structure_shape(reader, name);
        case StoredKind::surface:
            return read_surface_shape(reader, name);
        case StoredKind::grid:
            return read_grid_shape(reader, name);
    }
    return {};
}

}  // namespace

Shape read_shape(ByteReader& reader, std::string_view name) {
    const Shape shape = read_of_kind(reader.get<StoredKind>(), reader, name);
    return reader.require(!shape.empty()) ? shape : Shape();
}

std::string_view Shape::kind() const {
    return data_->kind_name();
}

MaterialId Shape::highest_material() const {
    return data_->highest_material();
}

}  // namespace sunder
