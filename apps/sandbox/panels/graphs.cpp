#include "apps/sandbox/panels/graphs.h"

#include <imgui.h>

#include <algorithm>

#include "apps/sandbox/panels/gui.h"

namespace sunder::sandbox {

namespace {

constexpr std::array colors{IM_COL32(255, 184, 51, 255), IM_COL32(86, 180, 255, 255), IM_COL32(255, 105, 120, 255),
                            IM_COL32(110, 214, 140, 255), IM_COL32(170, 150, 235, 255)};

struct Series {
    const char* name;
    float Reading::*figure;
};

struct Graph {
    const char* title;
    const char* unit;
    std::vector<Series> series;
    int decimals = 0;
    bool is_stacked = false;
};

void draw_legend(const Graph& graph, const Reading& now) {
    for (std::size_t index = 0; index < graph.series.size(); ++index) {
        const Series& own = graph.series[index];
        if (index % 3 != 0) ImGui::SameLine(12 + 112 * static_cast<float>(index % 3));
        ImGui::TextColored(ImColor(colors[index]), "%s %.*f", own.name, graph.decimals, now.*own.figure);
    }
}

void draw_graph(const Graph& graph, const Meters& meters) {
    const std::deque<Reading>& readings = meters.readings();
    float peak = 0;
    for (const Reading& reading : readings) {
        float sum = 0;
        for (const Series& own : graph.series)
            peak = std::max(peak, sum = (graph.is_stacked ? sum : 0) + reading.*own.figure);
    }
    draw_heading(graph.title);
    ImGui::SameLine();
    ImGui::TextDisabled("peak %.*f %s", graph.decimals, peak, graph.unit);

    const ImVec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, 64);
    ImGui::Dummy(size);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(255, 255, 255, 14), 3);
    const float stride = size.x / Meters::length, scale = (size.y - 4) / std::max(peak, 1e-3f);
    std::vector<float> floors(readings.size(), corner.y + size.y - 1);
    for (std::size_t index = 0; index < graph.series.size(); ++index) {
        for (std::size_t step = 0; step < readings.size(); ++step) {
            const float x = corner.x + size.x - stride * static_cast<float>(readings.size() - step);
            const float top = floors[step] - scale * (readings[step].*graph.series[index].figure);
            if (graph.is_stacked) {
                canvas.AddRectFilled({x, top}, {x + stride, std::exchange(floors[step], top)}, colors[index]);
            } else {
                canvas.PathLineTo({x, top});
            }
        }
        canvas.PathStroke(colors[index], 0, 1.5f);
    }
    draw_legend(graph, readings.empty() ? Reading{} : readings.back());
}

}  // namespace

void draw_bandwidth(const Meters& meters) {
    draw_graph({"Bandwidth", "kbit/s", {{"in", &Reading::kbps_in}, {"out", &Reading::kbps_out}}, 1}, meters);
}

void draw_graphs(const Show& show) {
    const std::vector<Series> stages{{"plan", &Reading::plan_ms},
                                     {"commit", &Reading::commit_ms},
                                     {"stress", &Reading::stress_ms},
                                     {"other", &Reading::other_ms},
                                     {"physics", &Reading::physics_ms}};
    draw_graph({"Time of a step", "ms", stages, 2, true}, show.meters);
    draw_graph({"Memory of the world", "MB", {{"now", &Reading::megabytes}}, 1}, show.meters);
    draw_graph({"Counts", "", {{"pieces", &Reading::pieces}, {"bonds", &Reading::bonds}, {"bodies", &Reading::bodies}}},
               show.meters);
    if (show.session.link().is_online()) draw_bandwidth(show.meters);
    ImGui::Spacing();
    ImGui::TextDisabled("%u draw calls for %zu materials", show.draw_calls(), show.material_count());
}

}  // namespace sunder::sandbox
