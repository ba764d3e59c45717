#include "apps/sandbox/panels/debug_panel.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "apps/sandbox/panels/gui.h"

namespace sunder::sandbox {

namespace {

/// The slider asks for a tick when it is let go, since going back replays from the start.
void draw_timeline(Show& show) {
    const std::uint64_t now = show.session.world().tick(), first = 0, last = std::max(show.session.log_end(), now);
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID held = ImGui::GetID("held");
    std::uint64_t tick = show.pacing.goal.value_or(now);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##tick", ImGuiDataType_U64, &tick, &first, &last, "Tick %llu of the log",
                            ImGuiSliderFlags_AlwaysClamp)) {
        show.pacing.is_paused = true;
        storage.SetInt(held, static_cast<int>(tick));
        if (tick >= now) show.pacing.goal = tick;
    }
    if (ImGui::IsItemDeactivatedAfterEdit()) show.pacing.goal = storage.GetInt(held);
}

void draw_time(Show& show) {
    Pacing& pacing = show.pacing;
    const std::uint64_t now = show.session.world().tick();
    draw_heading("Time");
    ImGui::SameLine();
    ImGui::TextDisabled(
        "%s", fmt::format("tick {}, {} commands waiting", now, show.session.stats().commands_waiting).c_str());
    if (show.session.link().is_online()) return ImGui::TextDisabled("It cannot be stopped while it is online.");
    ImGui::Checkbox("Pause", &pacing.is_paused);
    ImGui::SameLine();
    if (ImGui::Button("Step")) pacing.is_paused = pacing.takes_step = true;
    ImGui::SameLine();
    if (ImGui::Button("Restart")) pacing.goal = 0;
    if (show.session.log_end() > 0) {
        ImGui::SameLine();
        if (ImGui::Button("Back") && now > 0) pacing = {.is_paused = true, .speed = pacing.speed, .goal = now - 1};
        draw_timeline(show);
    }
    ImGui::SliderFloat("Speed", &pacing.speed, 0.02f, 1, "%.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void draw_overlays(Settings& settings) {
    Overlays& overlays = settings.overlays;
    const std::pair<const char*, bool*> boxes[] = {
        {"Pieces", &overlays.pieces},   {"Islands", &settings.tint_pieces},   {"Bonds", &overlays.bonds},
        {"Stress", &overlays.stress},   {"Tiles", &overlays.tiles},           {"Colliders", &settings.show_colliders},
        {"Anchors", &overlays.anchors}, {"Navigation", &overlays.navigation}, {"No dust", &settings.hides_dust}};
    draw_heading("Overlays");
    for (std::size_t index = 0; index < std::size(boxes); ++index) {
        if (index % 3 != 0) ImGui::SameLine(12 + 112 * static_cast<float>(index % 3));
        ImGui::Checkbox(boxes[index].first, boxes[index].second);
    }
}

void draw_fact(const char* name, const std::string& text) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(90);
    ImGui::TextWrapped("%s", text.c_str());
}

void draw_bonds(const World& world, const PieceInfo& piece) {
    std::size_t count = 0;
    float area = 0, health = 1;
    for (const BondInfo& bond : world.bonds(piece.id.part)) {
        if (bond.a != piece.id && bond.b != piece.id) continue;
        ++count;
        area += bond.area;
        health = std::min(health, bond.health);
    }
    draw_fact("Bonds",
              count == 0 ? "none" : fmt::format("{} over {:.3g} m², the worst at {:.0f}%", count, area, 100 * health));

    std::optional<BondStress> worst;
    for (const BondStress& stress : world.stresses(piece.island)) {
        if ((stress.a == piece.id || stress.b == piece.id) && (!worst || stress.usage > worst->usage)) worst = stress;
    }
    constexpr std::array modes{"tension", "compression", "shear"};
    if (worst)
        draw_fact("Stress", fmt::format("{:.0f}% of its strength, in {}", 100 * worst->usage,
                                        modes[static_cast<int>(worst->mode)]));
}

void draw_piece(const World& world, PieceId id) {
    const std::optional<PieceInfo> piece = world.piece(id);
    const std::optional<PartInfo> part = world.part(id.part);
    if (!piece || !part) return ImGui::TextDisabled("It has broken, or is gone.");
    constexpr std::array states{"intact", "damaged", "broken"};
    const Material& material = part->def.material;
    const glm::vec3 centroid = narrow(piece->mass.centroid);
    draw_fact("Id", fmt::format("{} of part {}, which is {}", id.number, static_cast<std::uint32_t>(id.part),
                                states[static_cast<int>(part->state)]));
    draw_fact("Shape", std::string(part->def.shape.name()));
    draw_fact("Material", fmt::format("{:g} kg/m³, {:g} J/m²", material.density, material.toughness));
    draw_fact("Mass", fmt::format("{:.4g} kg in {:.3g} m³", piece->mass.kilograms, piece->mass.volume));
    draw_fact("Built at", fmt::format("{:.2f}, {:.2f}, {:.2f}", centroid.x, centroid.y, centroid.z));
    draw_fact("Health", fmt::format("{:.0f}%", 100 * piece->health));
    if (const std::optional<IslandInfo> body = piece->island == ground ? std::nullopt : world.island(piece->island)) {
        draw_fact("Island", fmt::format("body {} of {} pieces, at {:.2f} m/s", static_cast<std::uint32_t>(body->id),
                                        body->pieces, glm::length(narrow(body->motion.velocity))));
    } else {
        draw_fact("Island", "ground");
    }
    draw_bonds(world, *piece);
}

}  // namespace

void draw_debugger(Show& show) {
    draw_time(show);
    draw_overlays(show.settings);
    draw_heading("Piece");
    const std::optional<PieceId>& picked = show.settings.overlays.picked;
    picked ? draw_piece(show.session.world(), *picked) : ImGui::TextDisabled("Click on one to inspect it.");
}

}  // namespace sunder::sandbox
