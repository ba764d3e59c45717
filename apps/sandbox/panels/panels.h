#pragma once

#include "apps/sandbox/panels/editor_panel.h"
#include "apps/sandbox/panels/gui.h"
#include "apps/sandbox/panels/toolbox.h"
#include "apps/sandbox/play/show.h"

namespace sunder::sandbox {

enum class Tab { play, debug, properties, network };
inline constexpr std::array tab_names{"play", "debug", "properties", "network"};

/// The same engine, threads and budget, for another scene.
apps::PlaybackDef fresh(const apps::PlaybackDef& def);

/// All that is drawn over the picture of a show.
class Panels {
public:
    bool is_open = false;  ///< Otherwise there are only the crosshair and the controls.
    Tab tab = Tab::play;
    std::optional<SessionDef> wish;  ///< What the user has asked to have in place of the show.

    /// The show must outlive it, or be replaced by `follow`. With a tab it is open there.
    Panels(Show& show, std::optional<Tab> first);
    void follow(Show& show, std::optional<Tab> first);

    /// Within Gui::draw.
    void draw(bool uses_gamepad);

    /// On the picture. It uses a tool, picks a piece, or goes back to the game.
    void click(const Ray& ray);

    /// Sets `wish`, unless edits would be lost.
    void open(const SessionDef& def);

    /// A failure is shown to the user.
    template <class Work>
    void attempt(const Work& work) {
        try {
            work();
        } catch (const std::runtime_error& error) {
            problem_ = error.what();
        }
    }

private:
    void draw_tabs();
    void draw_play();
    void draw_network();
    void draw_problem();

    Show* show_;
    Toolbox toolbox_;
    EditorPanel editor_;
    std::vector<std::filesystem::path> scenes_;
    std::array<char, 256> address_{"127.0.0.1:7717"};
    std::string problem_;
    bool selects_tab_ = true;
};

}  // namespace sunder::sandbox
