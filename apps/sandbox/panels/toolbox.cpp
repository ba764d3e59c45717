#include "apps/sandbox/panels/toolbox.h"

#include <imgui.h>

#include <algorithm>

#include "io/vectors.h"

namespace sunder::sandbox {

Toolbox::Toolbox(const io::Scene& scene) {
    float radius = grenade_.radius;
    for (const io::ScriptPart& part : scene.script.parts) {
        if (!part.grid) continue;
        has_cells_ = true;
        const bool is_sprite = part.grid->kind == io::ScriptGrid::Kind::sprite;
        radius = std::clamp(part.grid->cell * (is_sprite ? 24.0f : 5.0f), radius, 6.0f);
        if (part.grid->kind == io::ScriptGrid::Kind::voxels) chunks_ = 12;
    }
    grenade_ = {grenade_.energy * radius / grenade_.radius, radius};
    bomb_ = {20 * grenade_.energy, 3 * radius};
    brush_radius_ = radius;
    if (has_cells_) tool_ = Tool::grenade;
}

void Toolbox::draw_controls() {
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    const auto offer = [&](const char* name, Tool tool, bool is_beside) {
        if (is_beside) ImGui::SameLine();
        if (ImGui::RadioButton(name, tool_ == tool)) tool_ = tool;
    };
    offer("Bullet", Tool::bullet, false);
    offer("Grenade", Tool::grenade, true);
    offer("Bomb", Tool::bomb, true);
    offer("Dig", Tool::dig, true);
    if (has_cells_) offer("Build", Tool::build, false);

    if (tool_ == Tool::bullet) {
        ImGui::SliderFloat("Energy", &bullet_energy_, 10, 1e5f, "%.0f J", flags);
    } else if (tool_ == Tool::grenade || tool_ == Tool::bomb) {
        Charge& charge = tool_ == Tool::bomb ? bomb_ : grenade_;
        ImGui::SliderFloat("Energy", &charge.energy, 1e3f, 1e9f, "%.0f J", flags);
        ImGui::SliderFloat("Radius", &charge.radius, 0.05f, 20, "%.2f m", flags);
        if (has_cells_) ImGui::SliderInt("Chunks", &chunks_, 0, 100, "%d", ImGuiSliderFlags_AlwaysClamp);
    } else {
        ImGui::SliderFloat("Radius", &brush_radius_, 0.05f, 10, "%.2f m", flags);
    }
    if (tool_ == Tool::build)
        ImGui::SliderInt("Substance", &substance_, -1, 255, substance_ < 0 ? "usual" : "%d",
                         ImGuiSliderFlags_AlwaysClamp);
}

io::Action Toolbox::use(glm::dvec3 point, glm::dvec3 direction) const {
    const DVec3 at = io::from_glm(point);
    if (tool_ == Tool::bullet)
        return Bullet{
            .at = io::from_glm(point - direction), .direction = io::from_glm(direction), .energy = bullet_energy_};
    if (tool_ == Tool::dig) return Carve{.at = at, .radius = brush_radius_};
    if (tool_ == Tool::build) {
        io::Filling filling{{}, {.at = at, .radius = brush_radius_}};
        if (substance_ >= 0) filling.fill.substance = static_cast<std::uint8_t>(substance_);
        return filling;
    }
    const Charge& charge = tool_ == Tool::bomb ? bomb_ : grenade_;
    return Blast{
        .at = at, .radius = charge.radius, .energy = charge.energy, .chunks = static_cast<std::uint32_t>(chunks_)};
}

}  // namespace sunder::sandbox
