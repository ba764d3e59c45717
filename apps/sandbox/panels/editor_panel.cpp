#include "apps/sandbox/panels/editor_panel.h"

#include <imgui.h>

#include <algorithm>

#include "apps/sandbox/panels/gui.h"

namespace sunder::sandbox {

namespace {

bool draw_choice(Property& property) {
    const std::vector<std::string>& choices = property.choices;
    if (!ImGui::BeginCombo("##value",
                           property.value < 0 ? "not set" : choices[static_cast<std::size_t>(property.value)].c_str()))
        return false;
    bool is_chosen = false;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (!ImGui::Selectable(choices[index].c_str())) continue;
        property.value = static_cast<float>(index);
        is_chosen = true;
    }
    ImGui::EndCombo();
    return is_chosen;
}

/// Returns true when the user is done with a change.
bool draw_value(Property& property) {
    using Kind = Property::Kind;
    ImGui::SetNextItemWidth(-1);
    if (property.kind == Kind::choice) return draw_choice(property);
    if (property.kind == Kind::flag) {
        bool is_set = property.value != 0;
        if (!ImGui::Checkbox("##value", &is_set)) return false;
        property.value = is_set ? 1 : 0;
        return true;
    }
    if (property.kind == Kind::color) {
        ImGui::ColorEdit3("##value", &property.color.x, ImGuiColorEditFlags_DisplayHex);
    } else {
        const bool is_wide = property.least > 0 && property.most > 50 * property.least;
        ImGui::SliderFloat("##value", &property.value, property.least, property.most,
                           property.kind == Kind::whole ? "%.0f" : "%.4g", is_wide ? ImGuiSliderFlags_Logarithmic : 0);
    }
    return ImGui::IsItemDeactivatedAfterEdit();
}

std::optional<Edit> draw_sheet(Sheet& sheet) {
    std::optional<Edit> edit;
    const std::string* group = nullptr;
    bool is_shown = true;
    int groups = 0;
    for (Property& property : sheet.properties) {
        if (group == nullptr || *group != property.group) {
            group = &property.group;
            is_shown = group->empty() ||
                       ImGui::CollapsingHeader(group->c_str(), groups++ < 2 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
        }
        if (!is_shown) continue;
        ImGui::PushID(static_cast<int>(&property - sheet.properties.data()));
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(property.label.c_str());
        ImGui::SameLine(170);
        if (draw_value(property)) edit = {sheet.file, property.path, property.text()};
        ImGui::PopID();
    }
    return edit;
}

}  // namespace

void EditorPanel::apply(Session& session, Drafts drafts) {
    sheets_.reset();
    try {
        session.reload(std::move(drafts), is_paused_);
        problem_.clear();
    } catch (const std::runtime_error& error) {
        problem_ = error.what();
    }
}

void EditorPanel::draw_buttons(Session& session) {
    Drafts drafts = session.drafts();
    ImGui::BeginDisabled(drafts.edits.empty());
    if (ImGui::Button("Save")) {
        try {
            session.save_drafts();
            problem_.clear();
        } catch (const std::runtime_error& error) {
            problem_ = error.what();
        }
    }
    ImGui::SameLine();
    if (ImGui::Button("Undo")) {
        drafts.edits.pop_back();
        apply(session, drafts);
    }
    ImGui::SameLine();
    if (ImGui::Button("Discard")) apply(session, {});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Reload")) apply(session, drafts);
    ImGui::SameLine();
    ImGui::TextDisabled("%zu unsaved", session.drafts().edits.size());
}

void EditorPanel::draw_choice_of_sheet() {
    sheet_ = std::min(sheet_, sheets_->size() - 1);
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##sheet", (*sheets_)[sheet_].title.c_str(), ImGuiComboFlags_HeightLarge)) return;
    for (std::size_t index = 0; index < sheets_->size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable((*sheets_)[index].title.c_str(), index == sheet_)) sheet_ = index;
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void EditorPanel::draw(Session& session, bool is_paused) {
    is_paused_ = is_paused;
    if (session.link().is_online() || !session.takes_part())
        return ImGui::TextWrapped("Properties cannot change in a game that is online or replayed.");
    draw_buttons(session);
    if (!sheets_) {
        try {
            sheets_ = sheets_of(session.def().content, session.scene(), session.drafts());
        } catch (const std::runtime_error& error) {
            sheets_.emplace();
            problem_ = error.what();
        }
    }
    draw_notice(problem_, true);
    if (sheets_->empty())
        return ImGui::TextWrapped("There is nothing to edit. For a baked asset, open its model with --recipe.");
    draw_choice_of_sheet();
    if (const std::optional<Edit> edit = draw_sheet((*sheets_)[sheet_])) {
        Drafts drafts = session.drafts();
        drafts.edits.push_back(*edit);
        apply(session, std::move(drafts));
    }
}

}  // namespace sunder::sandbox
