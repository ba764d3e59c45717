#include "apps/sandbox/panels/hud.h"

#include <fmt/core.h>
#include <imgui.h>

namespace sunder::sandbox {

namespace {

constexpr ImU32 white = IM_COL32(245, 245, 245, 255), amber = IM_COL32(255, 190, 60, 255);
constexpr ImU32 shade = IM_COL32(18, 20, 24, 200);

/// Two texts side by side, such as a key and what it does.
struct Chip {
    std::string lead, text;
};

/// Centred, with its top at `y`. Those before the last make way if there is no room.
void draw_row(std::vector<Chip> chips, float y) {
    constexpr float gap = 7, spacing = 20;
    if (chips.empty()) return;
    const auto width_of = [&](const std::string& text) {
        return text.empty() ? 0 : ImGui::CalcTextSize(text.c_str()).x + gap;
    };
    float width = -spacing;
    for (const Chip& chip : chips) width += width_of(chip.lead) + width_of(chip.text) - gap + spacing;
    if (width + 24 > ImGui::GetIO().DisplaySize.x && chips.size() > 1) {
        chips.erase(chips.end() - 2);
        return draw_row(std::move(chips), y);
    }
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    float x = (ImGui::GetIO().DisplaySize.x - width) / 2;
    canvas.AddRectFilled({x - 12, y - 6}, {x + width + 12, y + ImGui::GetFontSize() + 7}, shade, 7);
    for (const Chip& chip : chips) {
        canvas.AddText({x, y}, amber, chip.lead.c_str());
        x += width_of(chip.lead);
        canvas.AddText({x, y}, white, chip.text.c_str());
        x += width_of(chip.text) - gap + spacing;
    }
}

std::vector<Chip> controls_of(const Show& show, bool has_panels, bool uses_gamepad) {
    const Player& player = show.session.player();
    std::vector<Chip> chips;
    const auto add = [&](const char* key, const char* button, const char* deed) {
        if (const char* lead = uses_gamepad ? button : key) chips.push_back({lead, deed});
    };
    if (show.settings.orbits) {
        chips = {{"Drag", "turn"}, {"Right drag", "pan"}, {"Wheel", "zoom"}, {"C", "walk"}};
        if (show.session.takes_part()) chips.insert(chips.begin(), {"Click", "hit"});
    } else if (!has_panels) {
        constexpr std::array deeds{"fire", "fire", "swing", "plant", "dig", "rocket"};
        add("WASD", "Left stick", player.is_driving() ? "drive" : "walk");
        add("Mouse", "Right stick", "aim");
        add("Click", "RT", deeds[static_cast<int>(player.tool())]);
        if (player.tool() == Tool::charge) add("Right click", "LT", "set off");
        if (player.tool() == Tool::spade) add("Right click", "LT", "build");
        if (!player.is_driving()) add("Space", "A", "jump");
        if (!player.is_driving()) add("Shift", "Press left stick", "run");
        if (player.is_driving() || player.can_board()) add("E", "Y", player.is_driving() ? "get out" : "drive");
    }
    if (!show.session.link().is_online()) {
        add("P", nullptr, "pause");
        add("T", nullptr, "slow motion");
        add("R", "Back", "restart");
    }
    if (!show.settings.orbits) add("C", nullptr, "orbit");
    add("Tab", "Start", has_panels ? "close the menu" : "menu");
    return chips;
}

std::vector<Chip> tools_of(const Player& player, bool uses_gamepad) {
    std::vector<Chip> chips;
    for (int tool = 0; tool < carried_tools; ++tool) {
        const std::string name = fmt::format("{} {}", uses_gamepad ? "" : std::to_string(tool + 1), tool_names[tool]);
        chips.push_back(static_cast<Tool>(tool) == player.tool() ? Chip{name, {}} : Chip{{}, name});
    }
    if (uses_gamepad) chips.push_back({"LB RB", "change"});
    return chips;
}

std::vector<Chip> news_of(const Show& show) {
    const Session& session = show.session;
    std::vector<Chip> chips;
    if (show.pacing.is_paused) chips.push_back({"Paused", fmt::format("at tick {}", session.world().tick())});
    if (show.pacing.speed < 1) chips.push_back({"Slow motion", {}});
    if (session.link().is_online()) chips.push_back({{}, session.link().describe(session.playback())});
    if (const Bot* bot = session.bot())
        chips.push_back({"Bot", fmt::format("route {:.1f} m, {}", bot->route().length,
                                            bot->sees_player() ? "sees you" : "cannot see you")});
    return chips;
}

}  // namespace

void draw_hud(const Show& show, bool has_panels, bool uses_gamepad) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    draw_row(news_of(show), 20);
    draw_row(controls_of(show, has_panels, uses_gamepad), screen.y - 34);
    if (has_panels || !show.is_in_first_person()) return;
    if (!show.session.player().is_driving()) draw_row(tools_of(show.session.player(), uses_gamepad), screen.y - 68);
    ImGui::GetBackgroundDrawList()->AddCircle({screen.x / 2, screen.y / 2}, 4, shade, 0, 3.5f);
    ImGui::GetBackgroundDrawList()->AddCircle({screen.x / 2, screen.y / 2}, 4, white, 0, 1.5f);
}

}  // namespace sunder::sandbox
