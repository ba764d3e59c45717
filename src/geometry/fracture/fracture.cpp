#include "sunder/fracture.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/fracture/check.h"
#include "geometry/fracture/workspace.h"

// The stages of a fracture. Those that run in parallel leave their results with the worker, and the next stage reads
// them in the order of the cells, so it makes no difference which worker did what.

namespace sunder {
namespace {

/// A stage's share of the progress.
struct Stretch {
    float from, to;
};

/// Calls `body(batch, worker)` on batches of the numbers below `count`. The batches depend on `count` alone.
template <class Body>
void for_each_batch(WorkspaceData& space, u32 count, Stretch stretch, Body body) {
    const u32 size = std::clamp(count / 48, 1U, 64U);
    const u32 batches = (count + size - 1) / size;
    parallel_for(space.def.tasks, batches, [&](u32 batch, u32 worker) {
        body(Range{batch * size, lesser(size, count - batch * size)}, worker);
        const Progress& progress = space.def.progress;
        if (worker != 0 || progress.report == nullptr) return;
        const float done = static_cast<float>(batch + 1) / static_cast<float>(batches);
        progress.report(progress.context, stretch.from + (stretch.to - stretch.from) * done);
    });
}

void cut_cells(const PreparedData& mesh, WorkspaceData& space) {
    for (u32 worker = 0; worker < space.worker_count; ++worker) space.workers[worker].fragments.clear();
    space.cut_cells.resize(space.partition.size());
    for_each_batch(space, space.partition.size(), {0, 0.6f}, [&](Range cells, u32 index) {
        Worker& worker = space.workers[index];
        worker.search.radius = 0;
        for (u32 cell = cells.first; cell < end_of(cells); ++cell) {
            const u32 first = count_of(worker.fragments.fragments);
            worker.cell = mesh.whole;
            space.partition.clip(*space.kernels, cell, worker.search, worker.cell);
            worker.cutter.cut(*space.kernels, mesh, worker.cell, worker.fragments);
            space.cut_cells[cell] = {index, range_since(first, worker.fragments.fragments)};
        }
    });
}

void gather_fragments(WorkspaceData& space) {
    Assembly& assembly = space.assembly;
    assembly.fragments.clear();
    assembly.cells.clear();
    for (u32 cell = 0; cell < space.cut_cells.size(); ++cell) {
        const CutCell& cut = space.cut_cells[cell];
        FragmentStore& store = space.workers[cut.worker].fragments;
        assembly.cells.push_back({count_of(assembly.fragments), cut.fragments.count});
        for (const Fragment& fragment : part_of(store.fragments, cut.fragments)) {
            assembly.fragments.push_back({&store, &fragment, cell, none, 0, {}, 0});
        }
    }
}

void make_colliders(const ColliderDef& def, WorkspaceData& space) {
    Assembly& assembly = space.assembly;
    for (u32 worker = 0; worker < space.worker_count; ++worker) space.workers[worker].colliders.clear();
    for_each_batch(space, count_of(assembly.cells), {0.6f, 0.9f}, [&](Range cells, u32 worker) {
        for (const Range cell : part_of(assembly.cells, cells)) {
            const std::span<PlacedFragment> fragments = part_of(assembly.fragments, cell);
            space.workers[worker].colliders.add_cell(*space.kernels, def, fragments);
            for (PlacedFragment& placed : fragments) placed.hull_worker = worker;
        }
    });
}

/// Fills the pieces and the hulls' ranges, and sizes the other buffers to fit them.
void lay_out(const PreparedData& mesh, const WorkspaceData& space, Pieces& out) {
    const Assembly& assembly = space.assembly;
    out.pieces.clear();
    out.hulls.clear();
    MeshSize total;
    Hull next_hull{};
    for (u32 index = 0; index < assembly.piece_count(); ++index) {
        const PlacedFragment& main = assembly.fragments[assembly.pieces[index][0]];
        const DVec3 reference = main.fragment->reference;
        const MeshSize start = total;
        const u32 first_hull = count_of(out.hulls);
        Moments moments;
        Box bounds = empty_box();
        for (const u32 member : assembly.pieces[index]) {
            const PlacedFragment& placed = assembly.fragments[member];
            moments += placed.fragment->moments.shifted(placed.fragment->reference - reference);
            enclose(bounds, placed.fragment->bounds);
            const MeshSize size = mesh_size_of(placed);
            total = {total.vertices + size.vertices, total.triangles + size.triangles};
            if (placed.hulls.count == 0) continue;
            for (const Hull& hull : part_of(space.workers[placed.hull_worker].colliders.hulls, placed.hulls)) {
                next_hull = {{end_of(next_hull.points), hull.points.count},
                             {end_of(next_hull.triangles), hull.triangles.count}};
                out.hulls.push_back(next_hull);
            }
        }
        out.pieces.push_back({mass_properties(moments, reference),
                              bounds,
                              {start.vertices, total.vertices - start.vertices},
                              {start.triangles, total.triangles - start.triangles},
                              range_since(first_hull, out.hulls),
                              space.partition.label_of(main.cell)});
    }
    resize_like(mesh.mesh, total, out.meshes);
    out.hull_points.clear();
    out.hull_points.resize(end_of(next_hull.points));
    out.hull_indices.clear();
    out.hull_indices.resize(std::size_t{3} * end_of(next_hull.triangles));
}

void copy_hulls(const WorkspaceData& space, u32 piece, Pieces& out) {
    const Hull* target = out.hulls.data() + out.pieces[piece].hulls.first;
    for (const u32 member : space.assembly.pieces[piece]) {
        const PlacedFragment& placed = space.assembly.fragments[member];
        const CellColliders& colliders = space.workers[placed.hull_worker].colliders;
        for (const Hull& hull : part_of(colliders.hulls, placed.hulls)) {
            const HullView view = colliders.store.view(hull);
            std::copy(view.points.begin(), view.points.end(), &out.hull_points[target->points.first]);
            std::copy(view.indices.begin(), view.indices.end(),
                      &out.hull_indices[3 * std::size_t{target->triangles.first}]);
            ++target;
        }
    }
}

void write_pieces(const PreparedData& mesh, InteriorDef interior, WorkspaceData& space, Pieces& out) {
    const Assembly& assembly = space.assembly;
    interior.uv_density = space.interior_mapper.fitting_density(assembly, interior);
    out.origin = mesh.origin;
    lay_out(mesh, space, out);
    for_each_batch(space, assembly.piece_count(), {0.9f, 1}, [&](Range pieces, u32 worker) {
        if (pieces.first == 0) space.bond_writer.write(assembly, mesh.grid, out.bonds);
        for (u32 piece = pieces.first; piece < end_of(pieces); ++piece) {
            MeshWriter& writer = space.workers[worker].mesh_writer;
            writer.write(mesh, interior, assembly, assembly.pieces[piece], out.pieces[piece], out.meshes);
            copy_hulls(space, piece, out);
        }
    });
}

}  // namespace

Status fracture(const PreparedMesh& mesh, const FractureDef& def, Workspace& workspace, Pieces& out) {
    const FloatMode mode;
    if (mesh.empty()) return {Error::empty, "the mesh has not been prepared"};
    if (const Status status = check(def); !status) return status;
    WorkspaceData& space = workspace.data();
    if (const Status status = space.partition.build(*space.kernels, mesh.data(), def); !status) return status;

    cut_cells(mesh.data(), space);
    gather_fragments(space);
    space.contact_matcher.match(mesh.data().grid, space.assembly);
    const bool cuts_are_given = !def.sites.empty() || !def.planes.empty();
    const u32 most_pieces = cuts_are_given || def.sliver ? none : def.pieces * 3 / 2 + 2 * mesh.data().body_count;
    const SliverRule rule{def.sliver.value_or(cuts_are_given ? 1e-6f : 0.05f), !cuts_are_given, most_pieces};
    space.piece_joiner.join(rule, def.colliders.max_hulls, space.assembly);
    if (space.assembly.piece_count() == 0)
        return {Error::empty, "the mesh is too thin for its floats to give it volume"};

    if (def.colliders.enabled) make_colliders(def.colliders, space);
    write_pieces(mesh.data(), def.interior, space, out);
    return {};
}

Workspace::Workspace(const WorkspaceDef& def) : data_(std::make_unique<WorkspaceData>()) {
    data_->def = def;
    data_->kernels = &kernels_for(def.simd);
    data_->worker_count = def.tasks != nullptr ? def.tasks->worker_count() : 1;
    data_->workers = std::make_unique<Worker[]>(data_->worker_count);
}

Workspace::Workspace(Workspace&&) noexcept = default;
Workspace& Workspace::operator=(Workspace&&) noexcept = default;
Workspace::~Workspace() = default;

}  // namespace sunder
