#include "apps/sandbox/scene/clip_bodies.h"

#include "io/scene/islands.h"
#include "io/scene/placing.h"

namespace sunder::sandbox {

bool ClipBodies::update(const io::Scene& scene, const apps::Playback& playback) {
    const auto before = std::exchange(shown_, {});
    for (std::size_t index = 0; index < scene.set_pieces.size(); ++index) {
        for (const Clip& clip : scene.set_pieces[index].recording->clips) {
            if (playback.set_pieces()[index].shows(clip)) shown_.emplace_back(index, &clip);
        }
    }
    return shown_ != before;
}

void ClipBodies::add_to(Bodies& bodies, std::uint32_t first_body, const io::Scene& scene) const {
    for (const auto& [index, clip] : shown_) {
        Mesh mesh;
        io::append_finished(scene, clip->mesh.view(), scene.set_pieces[index].first_finish, glm::dmat4(1), mesh);
        bodies.add(first_body++, mesh.view(), scene.finishes);
    }
}

void ClipBodies::append_poses(const apps::Playback& playback, std::vector<glm::mat4>& poses) const {
    for (const auto& [index, clip] : shown_)
        poses.emplace_back(io::to_matrix(playback.set_pieces()[index].pose(*clip)));
}

}  // namespace sunder::sandbox
