#include "apps/sandbox/panels/gui.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <filesystem>

namespace sunder::sandbox {

namespace {

void set_style(ImGuiStyle& style) {
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.ItemSpacing = {8, 5};
    const auto paint = [&](std::initializer_list<ImGuiCol> places, ImVec4 color) {
        for (const ImGuiCol place : places) style.Colors[place] = color;
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.075f, 0.08f, 0.095f, 0.92f});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab}, {1, 1, 1, 0.1f});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered},
          {1, 1, 1, 0.22f});
    paint(
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_SliderGrab},
        {0.62f, 0.4f, 0.07f, 1});
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, {1, 0.72f, 0.2f, 1});
    paint({ImGuiCol_TextDisabled}, {0.62f, 0.64f, 0.68f, 1});
}

/// Whether a panel is under a point of the window. Dear ImGui's own answer is a frame late.
bool covers(glm::vec2 point) {
    const auto is_under = [&](const ImGuiWindow* window) {
        return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
               window->Rect().Contains({point.x, point.y});
    };
    const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
    return std::any_of(windows.begin(), windows.end(), is_under);
}

void lay_out(const std::function<void()>& windows) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    windows();
    ImGui::Render();
}

}  // namespace

Gui::Gui(const Window& window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad | ImGuiConfigFlags_NoMouseCursorChange;
    if (std::filesystem::exists(SUNDER_PANEL_FONT)) ImGui::GetIO().Fonts->AddFontFromFileTTF(SUNDER_PANEL_FONT, 15);
    set_style(ImGui::GetStyle());
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_KEYDOWN) return ImGui::GetIO().WantTextInput;
    if (event.type == SDL_MOUSEBUTTONDOWN) return covers({event.button.x, event.button.y});
    return (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEWHEEL) && ImGui::GetIO().WantCaptureMouse;
}

void Gui::draw(const std::function<void()>& windows) {
    lay_out(windows);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::draw_settled(const std::function<void()>& windows) {
    for (int frame = 0; frame < 3; ++frame) lay_out(windows);
    draw(windows);
}

void draw_heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s", text);
}

void draw_notice(const std::string& text, bool is_error) {
    if (text.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_Text, is_error ? ImVec4(1, 0.45f, 0.4f, 1) : ImVec4(1, 0.8f, 0.3f, 1));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

}  // namespace sunder::sandbox
