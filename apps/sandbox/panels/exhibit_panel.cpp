#include "apps/sandbox/panels/exhibit_panel.h"

#include <imgui.h>

#include "apps/sandbox/panels/gui.h"

namespace sunder::sandbox {

namespace {

bool draw_recipe(apps::Recipe& recipe) {
    FractureDef& def = recipe.fracture;
    if (!recipe.sites.empty() || !recipe.planes.empty()) {
        ImGui::TextDisabled("Cut by the given sites or planes");
        return false;
    }
    // Breaking waits for the end of a drag, since a large model would make the slider stutter.
    constexpr std::uint32_t fewest = 1, most = 5000;
    ImGui::SliderScalar("Pieces", ImGuiDataType_U32, &def.pieces, &fewest, &most, "%u", ImGuiSliderFlags_Logarithmic);
    bool changed = ImGui::IsItemDeactivatedAfterEdit();

    constexpr std::uint64_t step = 1;
    changed |= ImGui::InputScalar("Seed", ImGuiDataType_U64, &def.seed, &step);
    int pattern = static_cast<int>(def.pattern);
    changed |= ImGui::Combo("Pattern", &pattern, io::pattern_names.data(), io::pattern_names.size());
    def.pattern = static_cast<Pattern>(pattern);
    ImGui::SliderFloat("Noise", &def.noise, 0, 0.5f, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    return changed || ImGui::IsItemDeactivatedAfterEdit();
}

void draw_settings(Settings& settings) {
    ImGui::SliderFloat("Explode", &settings.explode, 0, 3, "%.2f");
    ImGui::Checkbox("Colliders", &settings.show_colliders);
    ImGui::SameLine();
    ImGui::Checkbox("Tint", &settings.tint_pieces);
    ImGui::SameLine();
    if (ImGui::Button("Reset view")) settings.camera = {};
}

}  // namespace

bool draw_exhibit_panel(Exhibit& exhibit, Settings& settings, const std::string& problem) {
    bool changed = false;
    ImGui::SetNextWindowPos({12, 12}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({300, 0});
    ImGui::Begin((exhibit.model().file.filename().string() + "###panel").c_str(), nullptr, ImGuiWindowFlags_NoResize);
    ImGui::Text("%zu pieces", exhibit.pieces().bounds.size());
    if (apps::Recipe* recipe = exhibit.recipe()) {
        ImGui::SameLine();
        ImGui::TextDisabled("broken in %.1f ms", exhibit.break_milliseconds());
        changed = draw_recipe(*recipe);
    }
    ImGui::Separator();
    draw_settings(settings);
    ImGui::Separator();
    for (const std::string& warning : exhibit.model().warnings) draw_notice(warning, false);
    draw_notice(problem, true);
    ImGui::TextDisabled("Drag: turn   Right drag: pan\nWheel: zoom  Esc: quit\nDrop a model here to open it");
    ImGui::End();
    return changed;
}

}  // namespace sunder::sandbox
