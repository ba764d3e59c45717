#include "io/scene/wardrobe.h"

#include <limits>

#include "io/error.h"

namespace sunder::io {

MaterialId Wardrobe::append(const Wardrobe& other) {
    if (finishes.size() + other.finishes.size() > std::numeric_limits<MaterialId>::max())
        throw BadInput("the scene has more than 65,535 render materials");
    const auto first = static_cast<MaterialId>(finishes.size());
    const int first_material = append_look(look, other.look);
    for (Finish finish : other.finishes) {
        if (finish.material != none) finish.material += first_material;
        finishes.push_back(finish);
    }
    for (const StockUse& use : other.stock_uses)
        stock_uses.push_back({first_material + use.material, use.texture, use.is_rim});
    return first;
}

}  // namespace sunder::io
