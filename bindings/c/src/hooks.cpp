// C callbacks as C++ interfaces.

#include <list>

#include "call.h"

namespace sunder::c {
namespace {

constexpr const char* missing = "a callback that is needed is null";

template <class Interface, class Hooks>
struct Adapter : Interface {
    explicit Adapter(const Hooks& given) : hooks(given) {}
    Hooks hooks;
};

template <class C, class Native>
C written(const Native& native) {
    C c{};
    Writer{}(c, native);
    return c;
}

struct JobSystemAdapter final : Adapter<TaskSystem, sunder_job_system> {
    using Adapter::Adapter;
    std::uint32_t worker_count() const override { return hooks.worker_count; }
    void parallel_for(std::uint32_t count, Task task, void* context) override {
        hooks.parallel_for(hooks.context, count, task, context);
    }
    void* start(Job job, void* context) override {
        return hooks.start != nullptr ? hooks.start(hooks.context, job, context) : nullptr;
    }
    void finish(void* ticket) override { hooks.finish(hooks.context, ticket); }
};

struct AllocatorAdapter final : Adapter<Allocator, sunder_allocator> {
    using Adapter::Adapter;
    void* allocate(std::size_t size) override { return hooks.allocate(hooks.context, size); }
    void release(void* block, std::size_t size) override { hooks.release(hooks.context, block, size); }
};

struct ProfilerAdapter final : Adapter<Profiler, sunder_profiler> {
    using Adapter::Adapter;
    void begin_zone(const char* name) override { hooks.begin_zone(hooks.context, name); }
    void end_zone() override { hooks.end_zone(hooks.context); }
};

struct StoreAdapter final : Adapter<RegionStore, sunder_region_store> {
    using Adapter::Adapter;
    bool put(PieceId piece, std::span<const std::uint8_t> bytes) override {
        const sunder_bytes view{bytes.data(), static_cast<std::uint32_t>(bytes.size())};
        return hooks.put(hooks.context, written<sunder_piece_id>(piece), view);
    }
    bool get(PieceId piece, Buffer<std::uint8_t>& out) override {
        sunder_bytes bytes{};
        if (!hooks.get(hooks.context, written<sunder_piece_id>(piece), &bytes) || bytes.data == nullptr) return false;
        out.append({bytes.data, bytes.count});
        return true;
    }
    void drop(PieceId piece) override { hooks.drop(hooks.context, written<sunder_piece_id>(piece)); }
};

struct RefereeAdapter final : Adapter<Referee, sunder_referee> {
    using Adapter::Adapter;
    bool approve(Request& request) override {
        const auto c = written<sunder_request>(request);
        return hooks.approve(hooks.context, &c, &request.cause.who);
    }
};

struct CutterAdapter final : Adapter<CustomCutter, sunder_custom_cutter> {
    using Adapter::Adapter;
    bool is(const sunder_custom_cutter& other) const {
        return hooks.context == other.context && hooks.draw == other.draw;
    }
    void draw(const Cutter& settings, const CutSite& site, Stencil& out) const override {
        const sunder_stencil stencil{handles::add(Type::stencil, hold<Canvas>(Canvas{&out}))};
        const auto c = written<sunder_cut_site>(site);
        hooks.draw(hooks.context, written<sunder_cutter>(settings), &c, stencil);
        handles::take(Type::stencil, stencil.id);
    }
};

struct GeneratorAdapter final : Adapter<TerrainGenerator, sunder_terrain_generator> {
    using Adapter::Adapter;
    bool is(const sunder_terrain_generator& other) const {
        return hooks.context == other.context && hooks.depth == other.depth && hooks.substance == other.substance;
    }
    double depth(DVec3 point) const override { return hooks.depth(hooks.context, {point.x, point.y, point.z}); }
    std::uint8_t substance(DVec3 point) const override {
        return hooks.substance != nullptr ? hooks.substance(hooks.context, {point.x, point.y, point.z}) : 0;
    }
};

/// A shape lives on in worlds, assets and its scaled copies, which no handle accounts for. So the few bytes of its
/// adapter stay for good, and equal hooks share them.
template <class Lasting, class Hooks>
const Lasting& lasting(const Hooks& hooks) {
    static std::mutex mutex;
    static auto* const adapters = new std::list<Lasting>;
    const std::lock_guard lock(mutex);
    for (const Lasting& adapter : *adapters) {
        if (adapter.is(hooks)) return adapter;
    }
    return adapters->emplace_back(hooks);
}

}  // namespace

void Reader::adapt(const sunder_allocator& hooks, Allocator*& native) {
    if (require(hooks.allocate && hooks.release, missing)) native = &keep<AllocatorAdapter>(hooks);
}

void Reader::adapt(const sunder_profiler& hooks, Profiler*& native) {
    if (require(hooks.begin_zone && hooks.end_zone, missing)) native = &keep<ProfilerAdapter>(hooks);
}

void Reader::adapt(const sunder_region_store& hooks, RegionStore*& native) {
    if (require(hooks.put && hooks.get && hooks.drop, missing)) native = &keep<StoreAdapter>(hooks);
}

void Reader::adapt(const sunder_referee& hooks, Referee*& native) {
    if (require(hooks.approve != nullptr, missing)) native = &keep<RefereeAdapter>(hooks);
}

void Reader::adapt(const sunder_custom_cutter& hooks, const CustomCutter*& native) {
    if (require(hooks.draw != nullptr, missing)) native = &lasting<CutterAdapter>(hooks);
}

void Reader::adapt(const sunder_terrain_generator& hooks, const TerrainGenerator*& native) {
    if (require(hooks.depth != nullptr, missing)) native = &lasting<GeneratorAdapter>(hooks);
}

}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_tasks_create(uint32_t workers, sunder_tasks* out) {
    return Call(__func__).create(out, [&] { return hold<Tasks>(Tasks{std::make_unique<ThreadPool>(workers)}); });
}

sunder_status sunder_tasks_create_borrowed(const sunder_job_system* system, sunder_tasks* out) {
    Call call(__func__);
    return call.create(out, [&] {
        sunder_job_system room{};
        const sunder_job_system& hooks = system != nullptr ? call.widened(system, room) : room;
        call.require(hooks.parallel_for && (hooks.finish || !hooks.start), missing);
        call.require(hooks.worker_count >= 1 && hooks.worker_count <= limits::threads, "workers must be 1 to 256");
        return hold<Tasks>(Tasks{std::make_unique<JobSystemAdapter>(hooks)});
    });
}

sunder_status sunder_tasks_destroy(sunder_tasks tasks) {
    return Call(__func__).destroy(tasks);
}

sunder_status sunder_stencil_add(sunder_stencil stencil, sunder_dvec2_span ring, sunder_fate fate, uint32_t fragment) {
    Call call(__func__);
    const auto add = [&](Canvas& canvas, std::span<const DVec2> points, Stencil::Fate its_fate) {
        Stencil& out = *canvas.stencil;
        out.cells.push_back({{static_cast<std::uint32_t>(out.points.size()), ring.count}, its_fate, fragment});
        out.points.append(points);
    };
    return call.run(add, stencil, call.span<DVec2>(ring), Stencil::Fate{fate});
}
