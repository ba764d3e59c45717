#include "apps/sandbox/scene/scene_viewer.h"

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "apps/sandbox/panel.h"
#include "apps/sandbox/scene/scene_stage.h"
#include "apps/sandbox/steering.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

using Clock = std::chrono::steady_clock;
constexpr auto tick_length = std::chrono::nanoseconds(1'000'000'000 / 60);

/// A slow machine gets slow motion, rather than ever more ticks to catch up on.
constexpr int most_ticks_a_frame = 4;

/// In the mouse's units. A press that travels farther is a drag.
constexpr float click_slack = 4;

void draw_overlays(Settings& settings) {
    ImGui::Checkbox("Bonds", &settings.show_bonds);
    ImGui::SameLine();
    ImGui::Checkbox("Stress", &settings.show_stress);
    ImGui::SameLine();
    ImGui::Checkbox("Anchors", &settings.show_anchors);
    ImGui::SameLine();
    ImGui::Checkbox("Islands", &settings.tint_pieces);
}

class SceneViewer {
public:
    SceneViewer(const io::Scene& scene, const Showing& showing, const Settings& settings, glm::ivec2 size)
        : window_(Window::Kind::visible, size),
          panel_(window_),
          scene_(scene),
          def_(showing.playback),
          settings_(settings),
          is_paused_(showing.ticks > 0) {
        reset();
        stage_->run_to(showing.ticks);
    }

    void run() {
        while (is_open_) {
            stage_->draw(renderer_, settings_, window_.pixel_size());
            renderer_.present();
            panel_.show(scene_.file.filename().string(), [&] { draw_controls(); });
            SDL_GL_SwapWindow(window_.handle());
            for (SDL_Event event; SDL_PollEvent(&event);) {
                if (!panel_.handle(event)) handle(event);
            }
            keep_time();
        }
    }

private:
    void reset() { stage_ = std::make_unique<SceneStage>(scene_, def_); }

    void keep_time() {
        const Clock::time_point now = Clock::now();
        if (now < next_tick_) SDL_Delay(1);
        next_tick_ = std::max(next_tick_, now - (most_ticks_a_frame - 1) * tick_length);
        for (; next_tick_ <= now; next_tick_ += tick_length) {
            if (!is_paused_) stage_->step();
        }
    }

    void draw_controls() {
        const ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
        panel_area_ = {int(corner.x), int(corner.y), int(size.x), int(size.y)};
        const StepStats& stats = stage_->stats();
        ImGui::Text("Tick %llu", static_cast<unsigned long long>(stage_->tick()));
        ImGui::SameLine();
        ImGui::TextDisabled("world step %.2f ms", stats.total_ms);
        if (stage_->tick() == 0) {
            ImGui::TextUnformatted("As built");
        } else {
            ImGui::Text("%u pieces, %u bonds, %u bodies", stats.pieces, stats.bonds, stats.bodies);
        }
        ImGui::Checkbox("Pause", &is_paused_);
        ImGui::SameLine();
        if (ImGui::Button("Step")) stage_->step();
        ImGui::SameLine();
        if (ImGui::Button("Reset")) reset();
        ImGui::SameLine();
        if (ImGui::Button("Reset view")) settings_.camera = first_camera_;
        ImGui::Separator();
        toolbox_.draw_controls();
        for (std::size_t index = 0; index < scene_.set_pieces.size(); ++index) {
            if (ImGui::Button(("Trigger " + scene_.script.set_pieces[index].name).c_str())) stage_->trigger(index);
        }
        ImGui::Separator();
        draw_overlays(settings_);
        ImGui::Separator();
        ImGui::TextDisabled("Click: fire  Drag: turn  Right: pan\nWheel: zoom  Space: pause  R: reset\nEsc: quit");
    }

    void handle(const SDL_Event& event) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) is_open_ = false;
        if (key == SDLK_SPACE) is_paused_ = !is_paused_;
        if (key == SDLK_r) reset();
        if (event.type == SDL_MOUSEMOTION && press_) {
            if (glm::distance(*press_, glm::vec2(event.motion.x, event.motion.y)) > click_slack) press_.reset();
        }
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) handle_button(event.button);
        if (event.type == SDL_DROPFILE) SDL_free(event.drop.file);
        steer(settings_.camera, event, window_);
    }

    void handle_button(const SDL_MouseButtonEvent& button) {
        if (button.button != SDL_BUTTON_LEFT) return;
        if (button.state == SDL_PRESSED) {
            // Dear ImGui's own answer is stale until the window has the keyboard's focus.
            const SDL_Point point{button.x, button.y};
            if (!SDL_PointInRect(&point, &panel_area_)) press_ = glm::vec2(button.x, button.y);
        } else if (const std::optional<glm::vec2> click = std::exchange(press_, {})) {
            glm::ivec2 size(1);
            SDL_GetWindowSize(window_.handle(), &size.x, &size.y);
            stage_->fire(toolbox_, (*click / glm::vec2(size) - 0.5f) * glm::vec2(2, -2));
        }
    }

    Window window_;
    Panel panel_;
    Renderer renderer_;
    const io::Scene& scene_;
    const apps::PlaybackDef& def_;
    std::unique_ptr<SceneStage> stage_;
    Settings settings_;
    Toolbox toolbox_{scene_};
    OrbitCamera first_camera_ = settings_.camera;
    SDL_Rect panel_area_{};
    Clock::time_point next_tick_ = Clock::now();
    std::optional<glm::vec2> press_;  ///< Where the button went down, unless that has become a drag.
    bool is_paused_;
    bool is_open_ = true;
};

}  // namespace

void run_viewer(const io::Scene& scene, const Showing& showing, const Settings& settings, glm::ivec2 size) {
    SceneViewer(scene, showing, settings, size).run();
}

void take_screenshot(const io::Scene& scene, const Showing& showing, const Settings& settings, glm::ivec2 size,
                     const std::filesystem::path& file) {
    const Window window(Window::Kind::offscreen, {16, 16});
    Renderer renderer;
    SceneStage stage(scene, showing.playback);
    stage.run_to(showing.ticks);
    stage.draw(renderer, settings, size);
    const std::string png[] = {io::encode_png(renderer.read_pixels())};
    io::write_file(file, png);
}

}  // namespace sunder::sandbox
