#include "apps/sandbox/scene/props.h"

#include <glm/gtc/matrix_transform.hpp>

#include "apps/sandbox/game/session.h"

namespace sunder::sandbox {

namespace {

enum Prop : std::uint32_t {
    bulldozer = 1,
    turret,
    bot,
    calm_lamp,
    alert_lamp,
    radio,
    first_tool,
    first_rocket = first_tool + carried_tools,
    first_charge = first_rocket + Arsenal::most_rockets,
};
static_assert(first_charge + Arsenal::most_charges <= last_prop + 1);

constexpr glm::vec3 yellow(0.8f, 0.42f, 0.015f), black(0.025f), iron(0.13f, 0.135f, 0.145f), bright(0.5f, 0.51f, 0.53f);
constexpr glm::vec3 olive(0.09f, 0.12f, 0.045f), timber(0.25f, 0.11f, 0.04f), red(0.7f, 0.03f, 0.02f);
constexpr glm::vec3 pane(0.04f, 0.1f, 0.15f), white(0.8f);

/// Builds a body from convex prisms.
struct Modeller {
    Bodies& out;
    int material;
    std::uint32_t body;

    void face(const std::vector<glm::vec3>& corners, glm::vec3 inside, glm::vec3 color) const {
        glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        const bool is_reversed = glm::dot(normal, corners[0] - inside) < 0;
        if (is_reversed) normal = -normal;
        const auto first = static_cast<std::uint32_t>(out.vertices.size());
        for (const glm::vec3& corner : corners)
            out.vertices.push_back({.position = corner, .normal = normal, .color = {color, 1}, .body = body});
        std::vector<std::uint32_t>& indices = out.triangles[material];
        for (std::uint32_t next = first + 2; next < out.vertices.size(); ++next)
            indices.insert(indices.end(), {first, is_reversed ? next : next - 1, is_reversed ? next - 1 : next});
    }

    void prism(const std::vector<glm::vec3>& base, glm::vec3 sweep, glm::vec3 color) const {
        const glm::vec3 inside = (base[0] + base[1] + base[2]) / 3.0f + sweep / 2.0f;
        std::vector<glm::vec3> top;
        for (std::size_t corner = 0; corner < base.size(); ++corner) {
            const glm::vec3 a = base[corner], b = base[(corner + 1) % base.size()];
            face({a, b, b + sweep, a + sweep}, inside, color);
            top.push_back(a + sweep);
        }
        face(base, inside, color);
        face(top, inside, color);
    }

    /// An outline in Z and Y, between two values of X.
    void profile(std::initializer_list<glm::vec2> outline, float from, float to, glm::vec3 color) const {
        std::vector<glm::vec3> base;
        for (const glm::vec2 corner : outline) base.emplace_back(from, corner.y, corner.x);
        prism(base, {to - from, 0, 0}, color);
    }

    void box(glm::vec3 a, glm::vec3 b, glm::vec3 color) const {
        profile({{a.z, a.y}, {b.z, a.y}, {b.z, b.y}, {a.z, b.y}}, a.x, b.x, color);
    }

    void rod(glm::vec3 from, glm::vec3 to, float radius, glm::vec3 color) const {
        const glm::mat4 frame = frame_along(from, glm::normalize(to - from));
        std::vector<glm::vec3> base;
        for (int corner = 0; corner < 14; ++corner) {
            const float angle = glm::two_pi<float>() * static_cast<float>(corner) / 14;
            base.emplace_back(frame * glm::vec4(radius * std::cos(angle), radius * std::sin(angle), 0, 1));
        }
        prism(base, to - from, color);
    }
};

void model_bulldozer(const Modeller& add) {
    for (const float side : {-1.0f, 1.0f}) {
        add.profile({{-1.35f, 0},
                     {1.45f, 0},
                     {1.8f, 0.3f},
                     {1.8f, 0.6f},
                     {1.5f, 0.85f},
                     {-1.4f, 0.85f},
                     {-1.7f, 0.6f},
                     {-1.7f, 0.3f}},
                    0.7f * side, 1.25f * side, black);
        for (int wheel = 0; wheel < 5; ++wheel) {
            const float z = -1.25f + 0.65f * static_cast<float>(wheel);
            add.rod({side, 0.42f, z}, {1.28f * side, 0.42f, z}, wheel % 4 == 0 ? 0.33f : 0.24f, iron);
            add.rod({side, 0.42f, z}, {1.31f * side, 0.42f, z}, 0.11f, yellow);
        }
        for (int shoe = 0; shoe < 14; ++shoe) {
            const float z = -1.35f + 0.21f * static_cast<float>(shoe);
            add.box({0.69f * side, 0.85f, z}, {1.26f * side, 0.89f, z + 0.07f}, iron);
        }
        add.box({1.3f * side, 0.42f, -2.15f}, {1.42f * side, 0.6f, 0.1f}, yellow);
        add.rod({0.6f * side, 1.5f, -1.2f}, {0.6f * side, 1.2f, -1.75f}, 0.09f, yellow);
        add.rod({0.6f * side, 1.2f, -1.75f}, {0.6f * side, 0.98f, -2.15f}, 0.045f, bright);
        for (const float z : {0.1f, 1.42f}) add.box({0.68f * side, 1.6f, z}, {0.78f * side, 2.4f, z + 0.1f}, yellow);
        add.box({0.6f * side, 1.1f, -1.3f}, {0.63f * side, 1.45f, -0.2f}, black);
        add.box({0.45f * side, 1.3f, 1.7f}, {0.7f * side, 1.42f, 1.79f}, red);
        add.box({0.45f * side, 2.38f, -0.12f}, {0.68f * side, 2.52f, 0}, white);
    }
    add.box({-0.7f, 0.3f, -1.5f}, {0.7f, 0.95f, 1.7f}, iron);
    add.profile({{-1.6f, 0.9f}, {0.1f, 0.9f}, {0.1f, 1.7f}, {-1.4f, 1.6f}, {-1.6f, 1.45f}}, -0.6f, 0.6f, yellow);
    add.box({-0.8f, 0.92f, 0.08f}, {0.8f, 1.6f, 1.75f}, yellow);
    add.box({-0.4f, 1.02f, 1.75f}, {0.4f, 1.5f, 1.78f}, black);
    add.box({-0.73f, 1.6f, 0.14f}, {0.73f, 2.4f, 1.48f}, pane);
    add.box({-0.85f, 2.4f, -0.05f}, {0.85f, 2.5f, 1.62f}, yellow);
    add.rod({0.4f, 1.6f, -0.7f}, {0.4f, 2.35f, -0.7f}, 0.06f, black);
    add.rod({0, 2.5f, 0.3f}, {0, 2.62f, 0.3f}, 0.42f, iron);
    add.rod({0, 2.6f, 0.1f}, {0, 2.85f, 0}, 0.14f, iron);
    add.profile({{-2.55f, 0.08f}, {-2.2f, 0.12f}, {-2.1f, 0.5f}, {-2.28f, 0.5f}}, -1.6f, 1.6f, bright);
    add.profile({{-2.28f, 0.5f}, {-2.1f, 0.5f}, {-2.1f, 1.1f}, {-2.28f, 1.1f}}, -1.6f, 1.6f, yellow);
    add.profile({{-2.28f, 1.1f}, {-2.1f, 1.1f}, {-2.38f, 1.6f}, {-2.48f, 1.55f}}, -1.6f, 1.6f, yellow);
}

void model_turret(const Modeller& add) {
    add.box({-0.4f, -0.12f, -0.25f}, {0.4f, 0.12f, 0.25f}, iron);
    for (const float x : {-0.28f, 0.28f}) {
        add.rod({x, 0.08f, 0.7f}, {x, 0.08f, -0.95f}, 0.17f, olive);
        add.rod({x, 0.08f, 0.72f}, {x, 0.08f, -0.97f}, 0.12f, black);
        add.rod({x, 0.08f, -0.7f}, {x, 0.08f, -0.8f}, 0.175f, red);
    }
}

void model_bot(const Modeller& add) {
    const glm::vec3 blue(0.04f, 0.22f, 0.6f);
    add.rod({-0.1f, 0.24f, 0}, {0.1f, 0.24f, 0}, 0.24f, black);
    add.rod({0, 0.3f, 0}, {0, 1.4f, 0}, 0.06f, iron);
    add.profile({{-0.1f, 0.6f}, {0.1f, 0.6f}, {0.18f, 1.25f}, {-0.2f, 1.25f}}, -0.22f, 0.22f, white);
    add.box({-0.17f, 1.35f, -0.16f}, {0.17f, 1.62f, 0.16f}, white);
    for (const float x : {-0.28f, 0.28f}) add.rod({x, 1.2f, 0}, {x, 0.7f, -0.12f}, 0.055f, blue);
}

/// Each is held at its origin, and points along -Z.
void model_tool(Tool tool, const Modeller& add) {
    if (tool == Tool::rifle || tool == Tool::shotgun) {
        const bool is_rifle = tool == Tool::rifle;
        add.box({-0.022f, -0.05f, -0.2f}, {0.022f, 0.02f, 0.15f}, iron);
        add.box({-0.027f, -0.045f, -0.45f}, {0.027f, 0.005f, -0.2f}, is_rifle ? olive : timber);
        add.box({-0.003f, 0, -0.67f}, {0.003f, 0.04f, -0.65f}, black);
        for (const float x : {-0.013f, 0.013f})
            add.rod({is_rifle ? 0 : x, 0.005f, -0.2f}, {is_rifle ? 0 : x, 0.005f, -0.72f}, 0.012f, black);
        if (is_rifle) add.rod({0, 0.045f, -0.02f}, {0, 0.045f, -0.17f}, 0.02f, black);
        if (is_rifle) add.box({-0.014f, -0.2f, -0.18f}, {0.014f, 0, -0.11f}, black);
    } else if (tool == Tool::charge) {
        add.box({-0.1f, -0.07f, -0.03f}, {0.1f, 0.07f, 0.04f}, olive);
        add.box({-0.04f, -0.072f, -0.032f}, {0.04f, 0.072f, 0.05f}, black);
        add.rod({0, 0.03f, 0}, {0, 0.03f, 0.06f}, 0.014f, 3.0f * red);
    } else {
        add.rod({0, -0.25f, 0.05f}, {0, 0.15f, -0.4f}, 0.016f, timber);
        if (tool == Tool::sledgehammer) add.rod({0, 0.22f, -0.33f}, {0, 0.08f, -0.47f}, 0.05f, iron);
        if (tool == Tool::spade) add.profile({{-0.36f, 0.13f}, {-0.38f, 0.11f}, {-0.54f, 0.31f}}, -0.08f, 0.08f, iron);
    }
}

}  // namespace

Bodies model_props(int material) {
    Bodies out;
    const auto of = [&](std::uint32_t body) { return Modeller{out, material, body}; };
    model_bulldozer(of(bulldozer));
    model_turret(of(turret));
    model_bot(of(bot));
    of(calm_lamp).box({-0.18f, 1.45f, -0.17f}, {0.18f, 1.55f, 0.17f}, {0.1f, 2.5f, 0.6f});
    of(alert_lamp).box({-0.19f, 1.42f, -0.18f}, {0.19f, 1.58f, 0.18f}, {4, 0.05f, 0.03f});
    of(radio).box({-0.3f, -0.15f, -0.09f}, {0.3f, 0.15f, 0.09f}, red);
    for (const float x : {-0.16f, 0.16f}) of(radio).rod({x, 0, -0.1f}, {x, 0, 0.1f}, 0.1f, black);
    of(radio).rod({0.2f, 0.15f, 0}, {0.4f, 0.6f, 0}, 0.006f, bright);
    for (int tool = 0; tool < carried_tools; ++tool) model_tool(static_cast<Tool>(tool), of(first_tool + tool));
    for (std::uint32_t index = 0; index < Arsenal::most_rockets; ++index)
        of(first_rocket + index).rod({0, 0, 0.5f}, {0, 0, -0.2f}, 0.08f, white);
    for (std::uint32_t index = 0; index < Arsenal::most_charges; ++index)
        model_tool(Tool::charge, of(first_charge + index));
    return out;
}

void pose_props(const Session& session, std::span<glm::mat4> poses) {
    std::fill_n(poses.begin() + 1, last_prop, glm::mat4(0));
    const Player& player = session.player();
    if (const Bulldozer* own = player.bulldozer()) {
        poses[bulldozer] = own->frame();
        poses[turret] = frame_along(own->point(upward * Bulldozer::turret_height), player.turret_direction());
    }
    if (const Bot* own = session.bot()) {
        const glm::vec3 facing =
            own->sees_player() ? direction_of(yaw_of(player.head() - own->feet())) : own->heading();
        poses[bot] = poses[own->sees_player() ? alert_lamp : calm_lamp] = frame_along(own->feet(), facing);
    }
    if (const std::optional<DVec3>& at = session.level().radio) poses[radio] = frame_along(narrow(*at), {0, 0, -1});
    const auto pose_all = [&](std::uint32_t body, const std::vector<Ray>& rays) {
        for (const Ray& ray : rays) poses[body++] = frame_along(ray.from, ray.direction);
    };
    pose_all(first_rocket, player.arsenal.rockets());
    pose_all(first_charge, player.arsenal.charges());
}

void pose_hands(const Player& player, const View& view, std::span<glm::mat4> poses) {
    if (player.is_driving()) return;
    const float recoil = player.arsenal.recoil(), kick = recoil * recoil;
    const bool swings = player.tool() == Tool::sledgehammer || player.tool() == Tool::spade;
    const glm::mat4 eyes = glm::scale(glm::inverse(view.to_eye), glm::vec3(0.5f));
    const glm::mat4 held = glm::translate(eyes, {0.24f, -0.2f, (swings ? -0.2f : 0.04f) * kick - 0.45f});
    poses[first_tool + static_cast<int>(player.tool())] = glm::rotate(held, (swings ? -0.9f : 0.05f) * kick, {1, 0, 0});
}

}  // namespace sunder::sandbox
