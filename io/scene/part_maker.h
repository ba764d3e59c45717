#pragma once

#include "io/scene/scene.h"
#include "io/vox.h"
#include "sunder/surface.h"

namespace sunder::io {

/// Gives the parts of a scene their shapes and finishes. Each model and image is read once, however many use it.
class PartMaker {
public:
    explicit PartMaker(Scene& scene) : scene_(scene) {}

    /// These throw BadInput or FileError.
    void make(ScriptPart& part);
    void make_ground(const ScriptGround& entry);

private:
    struct Coat {
        Finish outside, rim;
    };

    using Palette = std::array<Substance, 256>;

    const Model& model_named(const std::string& name);
    const Model& placed_model(ScriptPart& part);  ///< Moves the part to the origin of its model.
    int image_named(const std::string& name);
    const Coat& coat_of(const std::string& material);
    Finish finish_of(const Material& material);

    void make_meshed(ScriptPart& part, std::vector<Finish>& finishes);
    void make_solid(ScriptPart& part);
    void make_surface(ScriptPart& part, std::vector<Finish>& finishes);
    Decal make_decal(const ScriptDecal& decal, std::vector<Finish>& finishes);
    Mesh make_fitting(const ScriptFitting& fitting, const ScriptSurface& surface, std::vector<Finish>& finishes);
    void add_model_finishes(const std::string& name, const Finish& fallback, std::vector<Finish>& finishes);
    MaterialId place_finishes(const std::vector<Finish>& finishes);

    void make_grid(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes);
    void make_terrain(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes);
    void make_voxels(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes);
    void make_sprite(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes);
    void apply_palette(const ScriptPart& part, const ScriptGrid& grid, Palette& palette, std::vector<Finish>& finishes);
    Finish tinted_finish(const std::string& material);

    Scene& scene_;
    std::string shape_name_;  ///< Of the part at hand.
    std::map<std::string, Model> models_;
    std::map<std::string, int> first_materials_;  ///< Of each model, in the scene's look.
    std::map<std::string, int> images_;
    std::map<std::string, Motif> motifs_;
    std::map<std::string, VoxModel> vox_models_;
    std::map<std::string, Coat> coats_;
    std::map<std::string, Finish> tinted_finishes_;
    std::map<int, Finish> sprite_finishes_;  ///< By image.
    std::map<std::vector<Finish>, MaterialId> first_finishes_;
};

}  // namespace sunder::io
