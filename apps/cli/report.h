#pragma once

#include <filesystem>

#include "io/model.h"
#include "sunder/prepare.h"

namespace sunder::apps {

/// What `sunder fracture` made.
struct FractureOutcome {
    const Pieces& pieces;
    const std::filesystem::path& output;
    const std::filesystem::path& colliders;  ///< Empty if none were asked for.
    double milliseconds;                     ///< Of the fracture alone, without reading, repairing and writing.
};

/// Prints the model's warnings on standard error, then the report on standard output. `outcome` may be null.
void print_report(const io::Model& model, const PreparedMesh& prepared, const FractureOutcome* outcome, bool as_json);

}  // namespace sunder::apps
