#include "apps/sandbox/exhibit/stage.h"

namespace sunder::sandbox {

Stage::Stage(Exhibit exhibit)
    : exhibit_(std::move(exhibit)), palette_(exhibit_.model()), pieces_(exhibit_.pieces(), Edges::none) {}

void Stage::break_again() {
    exhibit_.break_again();
    pieces_ = GpuBodies(exhibit_.pieces(), Edges::none);
    hulls_.reset();
}

void Stage::draw(Renderer& renderer, const Settings& settings, glm::ivec2 size) {
    if (settings.show_colliders && !hulls_) hulls_.emplace(exhibit_.hulls(), Edges::creases);
    const Arrangement arrangement = explode(exhibit_.pieces(), settings.explode);
    renderer.draw({.size = size,
                   .view = settings.camera.view(arrangement.bounds, float(size.x) / float(size.y)),
                   .arrangement = arrangement,
                   .bodies = pieces_,
                   .palette = palette_,
                   .overlay = settings.show_colliders ? &*hulls_ : nullptr,
                   .tints_bodies = settings.tint_pieces});
}

}  // namespace sunder::sandbox
