#include "adapters/recast/nav_mesh.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <deque>
#include <utility>

#include "adapters/recast/tile_builder.h"

namespace sunder::recast {

namespace {

constexpr int most_tiles_across = 128;
constexpr int most_corners = 1024, most_nodes = 8192;

/// `from` plus `scale` times the way from `a` to `b`.
DVec3 shifted(DVec3 from, DVec3 a, DVec3 b, double scale) {
    return {from.x + scale * (b.x - a.x), from.y + scale * (b.y - a.y), from.z + scale * (b.z - a.z)};
}

template <class T>
T distance(Vector3<T> a, Vector3<T> b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

std::optional<Link> link_between(DVec3 from, DVec3 to, float depth, bool is_one_way, const Obstacles& obstacles) {
    const auto landed = [&](DVec3 point) -> std::optional<Vec3> {
        const Vec3 above{static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
        const std::optional<float> floor = obstacles.floor_under(above, depth);
        return floor ? std::optional(Vec3{above.x, *floor, above.z}) : std::nullopt;
    };
    const std::optional<Vec3> start = landed(from), end = landed(to);
    if (!start || !end) return {};
    return Link{*start, *end, is_one_way};
}

/// One through a wall, or one from each side of a hatch.
std::vector<Link> links_through(const BarrierRectangle& rectangle, const NavDef& def, const Obstacles& obstacles) {
    const auto& corners = rectangle.corners;
    const DVec3 middle = shifted(corners[0], corners[0], corners[2], 0.5);
    const DVec3 u = shifted({}, corners[0], corners[1], 1 / distance(corners[0], corners[1]));
    const DVec3 v = shifted({}, corners[0], corners[3], 1 / distance(corners[0], corners[3]));
    const DVec3 normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    std::vector<Link> links;
    const auto add = [&](DVec3 from, DVec3 to, float depth, bool is_one_way) {
        if (const auto link = link_between(from, to, depth, is_one_way, obstacles)) links.push_back(*link);
    };
    if (std::abs(normal.y) < 0.7) {
        const DVec3 sill{middle.x, std::min({corners[0].y, corners[1].y, corners[2].y, corners[3].y}) + def.climb,
                         middle.z};
        add(shifted(sill, {}, normal, def.link_reach), shifted(sill, {}, normal, -def.link_reach),
            def.vault + def.climb, false);
        return links;
    }
    for (std::size_t side = 0; side < 4; ++side) {
        const DVec3 rim = shifted(corners[side], corners[side], corners[(side + 1) % 4], 0.5);
        DVec3 from = shifted(rim, middle, rim, def.link_reach / distance(middle, rim));
        from.y += def.climb;
        add(from, {middle.x, middle.y - def.climb, middle.z}, def.drop, true);
    }
    return links;
}

}  // namespace

struct NavMesh::Data {
    struct Passage {
        BarrierRectangle rectangle;
        std::vector<Link> links;
    };

    const World& world;
    NavDef def;
    Obstacles obstacles{world};
    float side = static_cast<float>(def.tile_cells) * def.cell;
    int columns = tiles_in(def.bounds.max.x - def.bounds.min.x), rows = tiles_in(def.bounds.max.z - def.bounds.min.z);
    std::uint64_t tick = world.tick();
    std::map<OpeningId, Passage> passages;
    std::deque<int> stale;  ///< The oldest first, so that none waits for ever.
    std::vector<bool> is_stale = std::vector<bool>(columns * rows);
    dtNavMesh mesh;
    dtNavMeshQuery query;

    Data(const World& followed, const NavDef& settings) : world(followed), def(settings) {}

    int tiles_in(float length) const {
        return static_cast<int>(std::clamp<float>(std::ceil(length / side), 1, most_tiles_across));
    }

    void spoil(const Box& box, float margin) {
        if (box.min.y > def.bounds.max.y || box.max.y < def.bounds.min.y) return;
        const auto tile_at = [&](float offset) {
            return static_cast<int>(std::clamp<float>(std::floor(offset / side), -1, most_tiles_across));
        };
        const Vec3 origin = def.bounds.min;
        const int last_x = std::min(tile_at(box.max.x + margin - origin.x), columns - 1);
        const int last_z = std::min(tile_at(box.max.z + margin - origin.z), rows - 1);
        for (int z = std::max(tile_at(box.min.z - margin - origin.z), 0); z <= last_z; ++z) {
            for (int x = std::max(tile_at(box.min.x - margin - origin.x), 0); x <= last_x; ++x) {
                if (!is_stale[z * columns + x]) stale.push_back(z * columns + x);
                is_stale[z * columns + x] = true;
            }
        }
    }

    void relink(Passage& passage, std::vector<Link> links) {
        const auto is_same = [](const Link& a, const Link& b) { return a.from == b.from && a.to == b.to; };
        if (std::ranges::equal(passage.links, links, is_same)) return;
        for (const Link& link : passage.links) spoil({link.from, link.from}, def.cell);
        for (const Link& link : links) spoil({link.from, link.from}, def.cell);
        passage.links = std::move(links);
    }

    void follow_world() {
        const std::uint64_t seen = std::exchange(tick, world.tick());
        if (tick == seen) return;
        std::vector<Box> changes{def.bounds};
        if (tick == seen + 1) {
            changes = obstacles.follow_step();
        } else {
            obstacles.fetch_all();
        }
        for (const Box& box : changes) spoil(box, tile_margin(def));
        for (const OpeningChanged& opening : world.events().openings_changed) {
            passages[opening.id].rectangle = opening;
            if (opening.kind != OpeningChanged::Kind::closed) continue;
            relink(passages[opening.id], {});
            passages.erase(opening.id);
        }
        // The floor at the end of a link can change though its opening does not.
        if (changes.empty() && world.events().openings_changed.empty()) return;
        for (auto& [id, passage] : passages) relink(passage, links_through(passage.rectangle, def, obstacles));
    }
};

NavMesh::NavMesh(const World& world, const NavDef& def) : data_(std::make_unique<Data>(world, def)) {
    assert(def.cell > 0 && def.cell_height > 0 && def.tile_cells > 0);
    Data& data = *data_;

    // Tiles and their polygons share 22 bits of a reference.
    const auto tiles = static_cast<int>(std::bit_ceil(tile_count()));
    const Vec3 origin = def.bounds.min;
    const dtNavMeshParams params{
        {origin.x, origin.y, origin.z}, data.side, data.side, tiles, std::min((1 << 22) / tiles, 1 << 15)};
    data.mesh.init(&params);
    data.query.init(&data.mesh, most_nodes);
    data.obstacles.fetch_all();
    data.spoil(def.bounds, 0);
    update();
}

NavMesh::NavMesh(NavMesh&&) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&&) noexcept = default;
NavMesh::~NavMesh() = default;

std::uint32_t NavMesh::update(std::uint32_t most_tiles) {
    Data& data = *data_;
    data.follow_world();
    std::uint32_t count = 0;
    for (; count < most_tiles && !data.stale.empty(); ++count, data.stale.pop_front()) {
        const int tile = data.stale.front();
        rebuild_tile(data.mesh, tile % data.columns, tile / data.columns, data.def, data.obstacles, links());
        data.is_stale[tile] = false;
    }
    return count;
}

std::uint32_t NavMesh::stale_tiles() const {
    return static_cast<std::uint32_t>(data_->stale.size());
}

std::uint32_t NavMesh::tile_count() const {
    return static_cast<std::uint32_t>(data_->columns * data_->rows);
}

Path NavMesh::find_path(Vec3 from, Vec3 to) const {
    const dtNavMeshQuery& query = data_->query;
    const dtQueryFilter filter;
    const float search[3] = {2, 2, 2};
    dtPolyRef first = 0, last = 0;
    Vec3 start{}, end{};
    query.findNearestPoly(&from.x, search, &filter, &first, &start.x);
    query.findNearestPoly(&to.x, search, &filter, &last, &end.x);
    if (first == 0 || last == 0) return {};

    std::vector<dtPolyRef> corridor(most_corners);
    int count = 0;
    query.findPath(first, last, &start.x, &end.x, &filter, corridor.data(), &count, most_corners);
    if (count == 0) return {};
    Path path{std::vector<Vec3>(most_corners), 0, corridor[count - 1] == last};
    query.findStraightPath(&start.x, &end.x, corridor.data(), count, &path.corners.front().x, nullptr, nullptr, &count,
                           most_corners);
    path.corners.resize(count);
    for (int corner = 1; corner < count; ++corner)
        path.length += distance(path.corners[corner - 1], path.corners[corner]);
    return path;
}

std::vector<Link> NavMesh::links() const {
    std::vector<Link> links;
    for (const auto& [id, passage] : data_->passages)
        links.insert(links.end(), passage.links.begin(), passage.links.end());
    return links;
}

std::vector<Vec3> NavMesh::edges() const {
    std::vector<Vec3> ends;
    for (int index = 0; index < detour().getMaxTiles(); ++index) {
        const dtMeshTile& tile = *detour().getTile(index);
        if (tile.header == nullptr) continue;
        for (const dtPoly& polygon : std::span(tile.polys, tile.header->offMeshBase)) {
            for (int end = 1; end <= 2 * polygon.vertCount; ++end) {
                const float* point = &tile.verts[3 * polygon.verts[end / 2 % polygon.vertCount]];
                ends.push_back({point[0], point[1], point[2]});
            }
        }
    }
    return ends;
}

const dtNavMesh& NavMesh::detour() const {
    return data_->mesh;
}

}  // namespace sunder::recast
