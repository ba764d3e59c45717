#pragma once

#include "io/scene/scene.h"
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

    const Model& model_named(const std::string& name);
    int image_named(const std::string& name);
    const Coat& coat_of(const std::string& material);
    Finish finish_of(const Material& material);

    void make_solid(ScriptPart& part);
    void make_surface(ScriptPart& part, std::vector<Finish>& finishes);
    Decal make_decal(const ScriptDecal& decal, std::vector<Finish>& finishes);
    Mesh make_fitting(const ScriptFitting& fitting, const ScriptSurface& surface, std::vector<Finish>& finishes);
    void add_model_finishes(const std::string& name, const Finish& fallback, std::vector<Finish>& finishes);
    MaterialId place_finishes(const std::vector<Finish>& finishes);

    Scene& scene_;
    std::string shape_name_;  ///< Of the part at hand.
    std::map<std::string, Model> models_;
    std::map<std::string, int> first_materials_;  ///< Of each model, in the scene's look.
    std::map<std::string, int> images_;
    std::map<std::string, Motif> motifs_;
    std::map<std::string, Coat> coats_;
    std::map<std::vector<Finish>, MaterialId> first_finishes_;
};

}  // namespace sunder::io
