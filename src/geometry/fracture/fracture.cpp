#include "sunder/fracture.h"

#include "base/float_mode.h"
#include "geometry/fracture/check.h"
#include "geometry/fracture/fracture_run.h"

namespace sunder {

Status fracture(const PreparedMesh& mesh, const FractureDef& def, Workspace& workspace, Pieces& out) {
    const FloatMode mode;
    if (mesh.empty()) return {Error::empty, "the mesh has not been prepared"};
    if (const Status status = check(def); !status) return status;
    FractureRun run(mesh.data(), def, workspace.data(), out);
    run.do_all();
    return run.status();
}

Workspace::Workspace(const WorkspaceDef& def) : data_(std::make_unique<WorkspaceData>()) {
    data_->def = def;
    data_->kernels = &kernels_for(def.simd);
    data_->workers.resize(def.tasks != nullptr ? def.tasks->worker_count() : 1);
}

Workspace::Workspace(Workspace&&) noexcept = default;
Workspace& Workspace::operator=(Workspace&&) noexcept = default;
Workspace::~Workspace() = default;

}  // namespace sunder
