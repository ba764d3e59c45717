#pragma once

#include "geometry/fracture/bond_writer.h"
#include "geometry/fracture/cell_colliders.h"
#include "geometry/fracture/cell_cutter.h"
#include "geometry/fracture/contact_matcher.h"
#include "geometry/fracture/mesh_writer.h"
#include "geometry/fracture/piece_joiner.h"
#include "geometry/patterns/partition.h"

namespace sunder {

/// What one thread works with. Aligned so that two never share a cache line.
struct alignas(128) Worker {
    VoronoiCells::Search search;
    Polytope cell;
    CellCutter cutter;
    FragmentStore fragments;
    CellColliders colliders;
    MeshWriter mesh_writer;
};

/// The fragments of a cell, in the store of the worker that cut it.
struct CutCell {
    u32 worker;
    Range fragments;
};

struct WorkspaceData {
    WorkspaceDef def;
    const Kernels* kernels = nullptr;
    u32 worker_count = 0;
    std::unique_ptr<Worker[]> workers;

    Partition partition;
    Buffer<CutCell> cut_cells;
    Assembly assembly;
    ContactMatcher contact_matcher;
    PieceJoiner piece_joiner;
    BondWriter bond_writer;
    InteriorMapper interior_mapper;
};

}  // namespace sunder
