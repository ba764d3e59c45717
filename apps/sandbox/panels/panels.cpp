#include "apps/sandbox/panels/panels.h"

#include <imgui.h>

#include <algorithm>

#include "apps/sandbox/example_scenes.h"
#include "apps/sandbox/panels/debug_panel.h"
#include "apps/sandbox/panels/graphs.h"
#include "apps/sandbox/panels/hud.h"
#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

constexpr float margin = 12, width = 350;

/// Those beside a file, and the examples.
std::vector<std::filesystem::path> scenes_near(const std::filesystem::path& file) {
    std::set<std::filesystem::path> found;
    std::error_code error;
    for (const std::filesystem::path& folder : {absolute(file).parent_path(), example_scenes()}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
            if (is_playable(entry)) found.insert(weakly_canonical(entry.path(), error));
        }
    }
    return {found.begin(), found.end()};
}

}  // namespace

apps::PlaybackDef fresh(const apps::PlaybackDef& def) {
    apps::PlaybackDef own;
    own.no_physics = def.no_physics;
    own.engine = def.engine;
    own.threads = def.threads;
    own.budget = def.budget;
    return own;
}

Panels::Panels(Show& show, std::optional<Tab> first) : show_(&show), toolbox_(show.session.scene()) {
    follow(show, first);
}

void Panels::follow(Show& show, std::optional<Tab> first) {
    show_ = &show;
    toolbox_ = Toolbox(show.session.scene());
    editor_ = {};
    scenes_ = scenes_near(show.session.scene().file);
    problem_.clear();
    is_open = first.has_value();
    tab = first.value_or(Tab::play);
    selects_tab_ = true;
}

void Panels::open(const SessionDef& def) {
    if (!show_->session.drafts().edits.empty())
        throw io::BadInput("Save or discard your edits first, under Properties.");
    wish = def;
}

void Panels::click(const Ray& ray) {
    Session& session = show_->session;
    const std::optional<RayHit> hit = session.world().cast_ray(wide(ray.from), wide(ray.direction), 1e6);
    if (is_open && tab == Tab::debug) {
        show_->settings.overlays.picked = hit ? std::optional(hit->piece) : std::nullopt;
    } else if (!show_->settings.orbits) {
        is_open = false;
    } else if (hit) {
        session.add(toolbox_.use(io::to_glm(hit->at), ray.direction));
    }
}

void Panels::draw_play() {
    Session& session = show_->session;
    draw_heading("Camera");
    if (ImGui::RadioButton("Walk or drive", !show_->settings.orbits) && show_->settings.orbits) show_->switch_camera();
    ImGui::SameLine();
    if (ImGui::RadioButton("Orbit", show_->settings.orbits) && !show_->settings.orbits) show_->switch_camera();
    ImGui::SameLine();
    if (ImGui::Button("Reset view")) show_->reset_camera();
    if (show_->settings.orbits && session.takes_part()) {
        draw_heading("A click uses");
        toolbox_.draw_controls();
    }
    if (session.takes_part() && session.playback().client() == nullptr) {
        for (std::size_t index = 0; index < session.scene().set_pieces.size(); ++index) {
            if (ImGui::Button(("Trigger " + session.scene().script.set_pieces[index].name).c_str()))
                session.add(io::Trigger{index});
        }
    }
    std::filesystem::path folder;
    for (const std::filesystem::path& file : scenes_) {
        if (folder != file.parent_path())
            draw_heading(("Open from " + file.parent_path().filename().string() + "/").c_str());
        folder = file.parent_path();
        ImGui::PushID(&file);
        if (ImGui::Selectable(file.filename().string().c_str()))
            attempt([&] { open({{file}, fresh(session.def().playback)}); });
        ImGui::PopID();
    }
    ImGui::TextDisabled("Or drop a scene, a model or a log on the window.");
    if (ImGui::Button("Quit")) {
        SDL_Event quit{.type = SDL_QUIT};
        SDL_PushEvent(&quit);
    }
}

void Panels::draw_network() {
    Session& session = show_->session;
    SessionDef def{{session.def().content.file, session.def().content.recipe}, fresh(session.def().playback)};
    def.link.server = session.def().link.server;
    if (session.link().is_online()) {
        ImGui::TextWrapped("%s", session.link().describe(session.playback()).c_str());
        ImGui::Text("Round trip %.0f ms", 1000 * tick_seconds * traffic_of(session.playback()).round_trip);
        if (const Client* client = session.playback().client()) {
            const ClientStats stats = client->stats();
            ImGui::Text("%u ticks behind, %u predicted", stats.ticks_behind, stats.predicted);
        }
        draw_bandwidth(show_->meters);
        if (ImGui::Button("Go offline")) attempt([&] { open(def); });
        return;
    }
    ImGui::InputText("Address", address_.data(), address_.size());
    if (ImGui::Button("Host")) {
        attempt([&] {
            def.link.host = apps::parse_address(address_.data());
            open(def);
        });
    }
    for (const bool watches : {false, true}) {
        ImGui::SameLine();
        if (!ImGui::Button(watches ? "Watch" : "Join")) continue;
        attempt([&] {
            def.link.join = apps::parse_address(address_.data());
            def.link.watches = watches;
            def.content = {apps::ask_for_scene(*def.link.join, 2)};
            open(def);
        });
    }
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("Hosting starts the scene again. To let other machines in, host on 0.0.0.0.");
    ImGui::PopTextWrapPos();
}

void Panels::draw_tabs() {
    constexpr std::array titles{"Play", "Debug", "Properties", "Network"};
    const Tab selected = tab;
    const ImGuiTabItemFlags flags = std::exchange(selects_tab_, false) ? ImGuiTabItemFlags_SetSelected : 0;
    if (!ImGui::BeginTabBar("tabs")) return;
    for (const Tab own : {Tab::play, Tab::debug, Tab::properties, Tab::network}) {
        if (!ImGui::BeginTabItem(titles[static_cast<int>(own)], nullptr, selected == own ? flags : 0)) continue;
        tab = own;
        if (own == Tab::play) draw_play();
        if (own == Tab::debug) draw_debugger(*show_);
        if (own == Tab::properties) editor_.draw(show_->session, show_->pacing.is_paused);
        if (own == Tab::network) draw_network();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void Panels::draw_problem() {
    if (problem_.empty()) return;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, 60}, 0, {0.5f, 0});
    ImGui::SetNextWindowSize({440, 0});
    ImGui::Begin("problem", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    draw_notice(problem_, true);
    if (ImGui::Button("Close")) problem_.clear();
    ImGui::End();
    is_open = true;
}

void Panels::draw(bool uses_gamepad) {
    draw_hud(*show_, is_open, uses_gamepad);
    draw_problem();
    if (!is_open) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const auto begin = [&](const char* name, float left) {
        ImGui::SetNextWindowPos({left, margin});
        ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - 70, 0.0f)});
        ImGui::Begin(name, nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoFocusOnAppearing);
    };
    begin("tabs", margin);
    draw_tabs();
    ImGui::End();
    if (tab != Tab::debug) return;
    begin("graphs", screen.x - width - margin);
    draw_graphs(*show_);
    ImGui::End();
}

}  // namespace sunder::sandbox
