#include "apps/sandbox/play/live.h"

#include <algorithm>
#include <chrono>

#include "apps/sandbox/play/devices.h"
#include "apps/sandbox/steering.h"
#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// No tick begins after this much of a frame. So a slow machine gets slow motion, rather than ever more to catch up on.
constexpr auto time_for_ticks = 12ms;

/// In the mouse's units. A press that travels farther is a drag.
constexpr float click_slack = 4;

class Live {
public:
    Live(const ShowDef& def, glm::ivec2 size, std::optional<Tab> tab, bool is_muted)
        : window_(Window::Kind::visible, size),
          gui_(window_),
          mixer_(is_muted ? nullptr : Mixer::open(Mixer::Output::speakers)),
          def_(def) {
        open(def, tab);
        if (show_->session.link().is_online()) return;
        show_->pacing.is_paused = def.ticks > 0;
        while (show_->session.world().tick() < def.ticks)
            show_->tick({}, show_->session.world().tick() + 1 == def.ticks);
    }

    void run() {
        while (is_open_) {
            for (SDL_Event event; SDL_PollEvent(&event);) panels_->attempt([&] { handle(event); });
            SDL_SetRelativeMouseMode(is_playing() ? SDL_TRUE : SDL_FALSE);
            panels_->attempt([&] { keep_time(); });
            show_->draw(window_.pixel_size(), show_->pacing.is_paused ? 0 : 1 - ticks_owed_);
            renderer_.present();
            gui_.draw([&] { panels_->draw(devices_.uses_gamepad()); });
            SDL_GL_SwapWindow(window_.handle());
            if (std::optional<SessionDef> wish = std::exchange(panels_->wish, {}))
                panels_->attempt([&] { open({*wish}, panels_->tab); });
        }
    }

private:
    /// If it fails, the old show goes on.
    void open(const ShowDef& def, std::optional<Tab> tab) {
        auto show = std::make_unique<Show>(def, &renderer_, mixer_.get());
        if (show->settings.orbits && !tab) tab = Tab::play;
        if (panels_) {
            panels_->follow(*show, tab);
        } else {
            panels_.emplace(*show, tab);
        }
        show_ = std::move(show);
        if (mixer_) mixer_->pause_loops();
        last_frame_ = Clock::now();
    }

    void quit() {
        const std::size_t unsaved = show_->session.drafts().edits.size();
        if (unsaved > 0 && std::exchange(edits_warned_of_, unsaved) != unsaved)
            throw io::BadInput("Your edits are not saved. Quit again to lose them.");
        is_open_ = false;
    }

    bool is_playing() const { return !show_->settings.orbits && !panels_->is_open; }

    void keep_time() {
        if (Clock::now() < last_frame_ + 4ms) SDL_Delay(2);  // In case nothing waits for the display.
        const Clock::time_point before = std::exchange(last_frame_, Clock::now());
        const float seconds = std::min(std::chrono::duration<float>(last_frame_ - before).count(), 0.25f);
        Session& session = show_->session;
        Pacing& pacing = show_->pacing;
        if (const Vec2 turn = devices_.take_turn(seconds); is_playing())
            session.player().look({.turn = turn}, session.world());

        const bool is_still = pacing.goal || (pacing.is_paused && !std::exchange(pacing.takes_step, false));
        if (is_still) {
            if (mixer_) mixer_->pause_loops();
            devices_.take_controls();
            return pacing.goal ? hurry() : session.idle();
        }
        ticks_owed_ = pacing.is_paused ? 1 : ticks_owed_ + seconds * pacing.speed / tick_seconds;
        const int ticks = static_cast<int>(ticks_owed_);
        ticks_owed_ -= static_cast<float>(ticks);
        for (int tick = 0; tick < ticks && (tick == 0 || Clock::now() < last_frame_ + time_for_ticks); ++tick) {
            const Controls controls = devices_.take_controls();
            show_->tick(is_playing() ? controls : Controls{});
        }
    }

    /// Goes toward the goal for a moment, so that the window still answers.
    void hurry() {
        Session& session = show_->session;
        const std::uint64_t goal = *std::exchange(show_->pacing.goal, {});
        if (goal < session.world().tick()) session.restart();
        while (session.world().tick() < goal && Clock::now() < last_frame_ + 150ms) {
            session.seek(session.world().tick() + 1);
            show_->meters.notice(session);
        }
        if (session.world().tick() < goal) show_->pacing.goal = goal;
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) quit();
        if (event.type == SDL_DROPFILE) {
            const std::filesystem::path file = event.drop.file;
            SDL_free(event.drop.file);
            return drop(file);
        }
        if (gui_.handle(event) && !is_playing()) return;
        devices_.handle(event, show_->session.player().tool());
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) handle_key(event.key.keysym.sym);
        if (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_START)
            handle_key(SDLK_TAB);
        if (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_BACK)
            handle_key(SDLK_r);
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) panels_->is_open = true;
        if (is_playing()) return;
        if (event.type == SDL_MOUSEMOTION && press_ &&
            glm::distance(*press_, glm::vec2(event.motion.x, event.motion.y)) > click_slack)
            press_.reset();
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) handle_button(event.button);
        if (show_->settings.orbits) steer(show_->settings.camera, event, window_);
    }

    void handle_key(SDL_Keycode key) {
        Pacing& pacing = show_->pacing;
        if (key == SDLK_TAB || key == SDLK_ESCAPE) panels_->is_open = !panels_->is_open;
        if (key == SDLK_c) show_->switch_camera();
        if (key == SDLK_q && (SDL_GetModState() & KMOD_CTRL) != 0) quit();
        if (show_->session.link().is_online()) return;
        if (key == SDLK_p || (key == SDLK_SPACE && show_->settings.orbits)) pacing.is_paused = !pacing.is_paused;
        if (key == SDLK_n) pacing.is_paused = pacing.takes_step = true;
        if (key == SDLK_t) pacing.speed = pacing.speed < 1 ? 1 : 0.2f;
        if (key == SDLK_r) show_->session.restart();
    }

    void handle_button(const SDL_MouseButtonEvent& button) {
        if (button.button != SDL_BUTTON_LEFT) return;
        if (button.state == SDL_PRESSED) {
            press_ = glm::vec2(button.x, button.y);
        } else if (const std::optional<glm::vec2> click = std::exchange(press_, {})) {
            glm::ivec2 size(1);
            SDL_GetWindowSize(window_.handle(), &size.x, &size.y);
            panels_->click(show_->ray_through((*click / glm::vec2(size) - 0.5f) * glm::vec2(2, -2)));
        }
    }

    /// A scene or an asset is opened, a log is replayed, and a model is stood in the middle of the view.
    void drop(const std::filesystem::path& file) {
        Session& session = show_->session;
        if (is_playable(file)) return panels_->open({{file}, fresh(def_.session.playback)});
        if (io::read_file(file).starts_with("SNDL")) {
            SessionDef def{session.def().content, session.def().playback};
            def.content.dropped.clear();  // No log was recorded with them.
            def.playback.log = file;
            def.playback.starts_empty = false;
            return panels_->open(def);
        }
        const Ray sight = show_->ray_through({0, 0});
        const float range = show_->settings.orbits ? 1000 : (session.player().is_driving() ? 17.0f : 6.0f);
        const std::optional<RayHit> hit = probe(session.world(), sight, range, {.lighter_than = 1e9});
        const glm::vec3 above =
            hit ? sight.at(static_cast<float>(hit->distance) - 1.5f) : sight.at(std::min(range, 17.0f));
        const std::optional<RayHit> floor = probe(session.world(), {above, -upward}, 1000);
        session.add_model({file, floor ? floor->at : DVec3{above.x, session.bounds().min.y, above.z}});
    }

    Window window_;
    Gui gui_;
    Renderer renderer_;
    std::unique_ptr<Mixer> mixer_;
    const ShowDef& def_;
    std::unique_ptr<Show> show_;
    std::optional<Panels> panels_;
    Devices devices_;
    Clock::time_point last_frame_;
    float ticks_owed_ = 0;
    std::optional<glm::vec2> press_;  ///< Where the button went down, unless that has become a drag.
    std::size_t edits_warned_of_ = 0;
    bool is_open_ = true;
};

}  // namespace

void play_live(const ShowDef& def, glm::ivec2 size, std::optional<Tab> tab, bool is_muted) {
    Live(def, size, tab, is_muted).run();
}

}  // namespace sunder::sandbox
