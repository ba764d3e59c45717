#pragma once

#include "apps/sandbox/editor/sheets.h"
#include "apps/sandbox/game/session.h"

namespace sunder::sandbox {

/// The table of properties. A change takes effect when its slider is let go.
class EditorPanel {
public:
    void draw(Session& session, bool is_paused);

private:
    void draw_buttons(Session& session);
    void draw_choice_of_sheet();
    void apply(Session& session, Drafts drafts);

    std::optional<std::vector<Sheet>> sheets_;
    std::size_t sheet_ = 0;
    std::string problem_;
    bool is_paused_ = false;
};

}  // namespace sunder::sandbox
