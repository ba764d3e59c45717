#include "matter/stretch.h"

namespace sunder {

Symmetric3 Stretch::apply(const Symmetric3& m) const {
    const DVec3 a = apply(DVec3{m.xx, m.xy, m.xz});
    const DVec3 b = apply(DVec3{m.xy, m.yy, m.yz});
    const DVec3 c = apply(DVec3{m.xz, m.yz, m.zz});
    const DVec3 row_x = apply(DVec3{a.x, b.x, c.x});
    const DVec3 row_y = apply(DVec3{a.y, b.y, c.y});
    return {row_x.x, row_y.y, apply(DVec3{a.z, b.z, c.z}).z, row_x.y, row_x.z, row_y.z};
}

Box Stretch::apply(const Box& box) const {
    Box out = empty_box();
    for (u32 corner = 0; corner < 8; ++corner) {
        const auto side = [&](u32 bit) { return (corner & bit) != 0 ? box.max : box.min; };
        enclose(out, apply(Vec3{side(1).x, side(2).y, side(4).z}));
    }
    return out;
}

MassProperties Stretch::apply(const MassProperties& mass) const {
    const Symmetric3& i = mass.inertia;
    const double half = (i.xx + i.yy + i.zz) / 2;
    const Symmetric3 spread{half - i.xx, half - i.yy, half - i.zz, -i.xy, -i.xz, -i.yz};
    const double growth = std::abs(determinant());
    return mass_properties({mass.volume * growth, {}, apply(spread) * growth}, apply(mass.centroid));
}

void Stretch::apply_in_place(Mesh& mesh) const {
    for (Vec3& position : mesh.positions) position = apply(position);
    for (Vec3& normal : mesh.normals) normal = to_float(normalized(apply_to_face(to_double(normal))));
    const float hand = mirrors() ? -1 : 1;
    for (Vec4& tangent : mesh.tangents) {
        const Vec3 along = to_float(normalized(apply(to_double(xyz(tangent)))));
        tangent = {along.x, along.y, along.z, tangent.w * hand};
    }
    keep_outward(mesh.indices);
}

}  // namespace sunder
