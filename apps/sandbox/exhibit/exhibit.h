#pragma once

#include <filesystem>
#include <optional>

#include "apps/common/recipe.h"
#include "apps/sandbox/bodies.h"

namespace sunder::sandbox {

/// The model on show, as bodies and their colliders. It knows nothing of drawing. Its calls throw io::FileError.
class Exhibit {
public:
    /// A file from `sunder fracture` is shown as it is, with the hulls in `hulls_file` if that is not empty. Any other
    /// model is broken by `recipe`.
    Exhibit(const std::filesystem::path& file, const std::filesystem::path& hulls_file, apps::Recipe recipe);

    const io::Model& model() const { return model_; }
    const Bodies& pieces() const { return pieces_; }

    /// Those of a file of pieces without a file of hulls are made on the first call.
    const Bodies& hulls();

    /// Null for a file of pieces. Call `break_again` after changing it.
    apps::Recipe* recipe() { return prepared_.empty() ? nullptr : &recipe_; }
    void break_again();
    double break_milliseconds() const { return break_milliseconds_; }

private:
    void read_hulls(const std::filesystem::path& file);
    void make_hulls();

    io::Model model_;
    apps::Recipe recipe_;
    PreparedMesh prepared_;
    Bodies pieces_;
    std::optional<Bodies> hulls_;
    double break_milliseconds_ = 0;
};

}  // namespace sunder::sandbox
