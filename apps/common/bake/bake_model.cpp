#include "apps/common/bake/bake_model.h"

#include <algorithm>
#include <unordered_map>

#include "io/require.h"
#include "io/text.h"
#include "io/vectors.h"

namespace sunder::apps {

namespace {

/// Metres. An anchored node stands on a slab this deep.
constexpr float anchor_depth = 0.05f;

/// One or more nodes of the model that are baked as one.
struct Source {
    std::vector<Range> triangles;
    NodeSettings settings;
    std::string name{};  ///< Of the first.
    Mesh mesh{};
};

struct PartSources {
    std::map<std::uint32_t, Source> states;
    std::vector<Source> sources;
};

struct SortedNodes {
    std::map<std::pair<std::string, Leaves>, PartSources> baked;  ///< By material and leaves.
    std::vector<Source> flat;                                     ///< Those that become surfaces.
};

/// With only the vertices that those triangles use.
Mesh extract(const Mesh& whole, std::span<const Range> triangles) {
    Mesh mesh;
    std::unordered_map<std::uint32_t, std::uint32_t> vertices;
    const auto add_vertex = [&](std::uint32_t vertex) {
        const auto copy = [&](const auto& from, auto& to) {
            if (!from.empty()) to.push_back(from[vertex]);
        };
        copy(whole.positions, mesh.positions);
        copy(whole.normals, mesh.normals);
        copy(whole.tangents, mesh.tangents);
        copy(whole.colors, mesh.colors);
        for (std::uint32_t set = 0; set < limits::uv_sets; ++set) copy(whole.uvs[set], mesh.uvs[set]);
    };
    for (const Range range : triangles) {
        mesh.materials.append(std::span(whole.materials).subspan(range.first, range.count));
        for (const std::uint32_t vertex :
             std::span(whole.indices).subspan(std::size_t{3} * range.first, std::size_t{3} * range.count)) {
            const auto [entry, is_new] = vertices.try_emplace(vertex, static_cast<std::uint32_t>(vertices.size()));
            if (is_new) add_vertex(vertex);
            mesh.indices.push_back(entry->second);
        }
    }
    return mesh;
}

std::string material_of(const NodeSettings& settings) {
    return settings.material.value_or("concrete");
}

SortedNodes sort_nodes(const io::Model& model, const BakeSettings& settings) {
    SortedNodes sorted;
    std::map<std::string, Leaves> last_leaves;
    std::vector<std::pair<const io::ModelNode*, NodeSettings>> states;
    for (const io::ModelNode& node : model.nodes) {
        NodeSettings own = settings.defaults;
        own.update(settings.rules.settings_of(model, node));
        const bool is_flat =
            own.leaves == Leaves::surface || !settings.rules.layers.at(own.layers.value_or("none")).empty();
        if (own.state.value_or(0) > 0) {
            if (is_flat)
                throw io::BadInput("the node " + io::excerpt(node.name) +
                                   " is a damage state, so it cannot be a surface or have layers");
            states.emplace_back(&node, own);
        } else if (is_flat) {
            sorted.flat.push_back({{node.triangles}, own, node.name});
        } else {
            const Leaves leaves = last_leaves[material_of(own)] = own.leaves.value_or(Leaves::whole);
            std::vector<Source>& sources = sorted.baked[{material_of(own), leaves}].sources;
            if (sources.empty() || !settings.joins_nodes) sources.push_back({{}, {}, node.name});
            sources.back().triangles.push_back(node.triangles);
            sources.back().settings.update(own);
        }
    }
    for (const auto& [node, own] : states) {
        Source& source = sorted.baked[{material_of(own), last_leaves[material_of(own)]}].states[own.state.value_or(0)];
        source.triangles.push_back(node->triangles);
        source.settings.update(own);
    }
    return sorted;
}

/// A contact narrower than twice the gap is no bond, which would leave a thin pane loose in its frame. So of the gap
/// and some fractions of it, this takes the one that holds the most together.
void narrow_gap(Asset& asset, float widest) {
    const auto outcome_of = [&](float gap) {
        for (PartDef& part : asset.parts) part.contact_gap = gap;
        World world;
        add_instance(world, asset);
        const StepStats stats = world.step();
        return std::tuple(-std::int64_t{stats.bodies}, stats.bonds, gap);
    };
    const auto best =
        std::max({outcome_of(widest), outcome_of(widest / 2), outcome_of(widest / 4), outcome_of(widest / 8)});
    for (PartDef& part : asset.parts) part.contact_gap = std::get<2>(best);
}

template <class T>
T item_or(const std::vector<T>& items, std::size_t index, T otherwise) {
    return items.empty() ? otherwise : items[std::min(index, items.size() - 1)];
}

Box slab_under(const Mesh& mesh, const DVec3& origin, float tolerance) {
    glm::vec3 low = io::to_glm(mesh.positions[0]), high = low;
    for (const Vec3 position : mesh.positions) {
        low = glm::min(low, io::to_glm(position));
        high = glm::max(high, io::to_glm(position));
    }
    const glm::vec3 shift(io::to_glm(origin));
    high.y = low.y + tolerance;
    return {io::from_glm(low + shift - glm::vec3(tolerance, anchor_depth, tolerance)),
            io::from_glm(high + shift + glm::vec3(tolerance, 0, tolerance))};
}

class ModelBaker {
public:
    ModelBaker(io::Model& model, BakeSettings& settings, Workspace& workspace)
        : model_(model), settings_(settings), workspace_(workspace) {}

    io::AssetFile run() {
        SortedNodes nodes = sort_nodes(model_, settings_);
        load_ingredients(settings_.recipe, model_);
        cutouts_ = io::cutouts_of(model_);
        is_split_ = model_.nodes.size() > 1 && !settings_.joins_nodes;
        for (auto& [key, sources] : nodes.baked) add_part(key.first, key.second, sources);
        for (Source& source : nodes.flat) add_surfaces(source);
        for (PartDef& part : asset_.parts) {
            part.placement = {model_.origin};
            part.contact_gap = is_split_ ? settings_.def.tolerance : 0;
        }
        if (is_split_ && !nodes.flat.empty()) narrow_gap(asset_, settings_.def.tolerance);
        return {std::move(asset_), {std::move(model_.look), std::move(model_.finishes), std::move(stock_uses_)}};
    }

private:
    /// The render material of a physical one's cut faces, or of its faces inside a wall.
    MaterialId finish_of(const std::string& name, bool is_cut) {
        if (is_cut && settings_.has_interior) return settings_.recipe.fracture.interior.material;
        if (const auto found = finishes_.find({name, is_cut}); found != finishes_.end()) return found->second;
        const io::ScriptMaterial& material = settings_.rules.materials.at(name);
        const Vec3 color = is_cut ? material.rim_color.value_or(material.color) : material.color;
        const MaterialId id = io::add_interior(
            model_, {.name = is_cut ? name + " interior" : name, .color = {color.x, color.y, color.z, 1}});
        stock_uses_.push_back({model_.finishes[id].material, material.stock_texture, is_cut});
        return finishes_[{name, is_cut}] = id;
    }

    std::vector<LevelDef> levels_of(const NodeSettings& own, const Breaking& breaking, MaterialId inside) const {
        FractureDef def = pattern_of(model_, settings_.recipe);
        def.interior.material = inside;
        def.interior.cutouts = cutouts_;
        def.noise = def.noise > 0 ? def.noise : breaking.noise;
        if (def.axis == DVec3{}) def.axis = {breaking.axis.x, breaking.axis.y, breaking.axis.z};
        std::vector<LevelDef> levels;
        for (const std::uint32_t count :
             own.levels.value_or(is_split_ ? std::vector<std::uint32_t>{} : std::vector<std::uint32_t>{8, 6})) {
            def.pieces = count;
            def.pattern = own.pattern.value_or(item_or(settings_.patterns, levels.size(), breaking.pattern));
            levels.push_back({def, item_or(settings_.thresholds, levels.size(), 1.0f)});
        }
        return levels;
    }

    void take_mesh(Source& source) {
        source.mesh = extract(model_.mesh, source.triangles);
        if (source.settings.anchored.value_or(false))
            asset_.anchors.push_back(slab_under(source.mesh, model_.origin, settings_.def.tolerance));
    }

    void add_surfaces(Source& source) {
        take_mesh(source);
        const std::vector<NamedLayer>& layers = settings_.rules.layers.at(source.settings.layers.value_or("none"));
        const Status status = layers.empty() ? add_panel_of(source) : add_layers_of(source, layers);
        if (!status) throw io::BadInput("the node " + io::excerpt(source.name) + ": " + status.message);
    }

    Status add_layers_of(const Source& source, std::span<const NamedLayer> recipe) {
        std::vector<Layer> layers;
        for (const NamedLayer& named : recipe) {
            Layer& layer = layers.emplace_back(named.layer);
            layer.material = settings_.rules.materials.at(named.material).physical;
            layer.face = finish_of(named.material, false);
            layer.rim = finish_of(named.material, true);
        }
        if (source.settings.layers_reversed.value_or(false)) std::reverse(layers.begin(), layers.end());
        return add_layers({source.name, source.mesh.view(), layers, settings_.recipe.fracture.interior.uv_density},
                          asset_);
    }

    /// All its levels become one.
    Status add_panel_of(const Source& source) {
        const std::string material = material_of(source.settings);
        PanelDef def{.name = source.name,
                     .mesh = source.mesh.view(),
                     .material = settings_.rules.materials.at(material).physical,
                     .rim = finish_of(material, true),
                     .uv_density = settings_.recipe.fracture.interior.uv_density};
        def.thickness = source.settings.thickness.value_or(def.thickness);
        std::uint64_t leaves = 1;
        for (LevelDef level : source.settings.levels ? levels_of(source.settings, def.material.breaking, def.rim)
                                                     : std::vector<LevelDef>{}) {
            leaves = std::min<std::uint64_t>(leaves * level.fracture.pieces, limits::pieces);
            level.fracture.pieces = static_cast<std::uint32_t>(leaves);
            def.leaves = level.fracture;
        }
        return add_panel(def, workspace_, asset_);
    }

    void add_part(const std::string& name, Leaves leaves, PartSources& part) {
        if (part.sources.empty())
            throw io::BadInput("every node of " + io::excerpt(name) + " is a damage state; the last look needs none");
        const io::ScriptMaterial& material = settings_.rules.materials.at(name);
        BakeDef def = settings_.def;
        def.leaves_break = leaves == Leaves::solid;
        def.inside = finish_of(name, true);
        def.uv_density = settings_.recipe.fracture.interior.uv_density;
        def.prepare = settings_.recipe.prepare;
        def.support_level = settings_.support_level.value_or(part.sources.size() == 1 && part.states.empty() ? 1 : 0);

        std::vector<DamageState> states;
        for (auto& [number, state] : part.states) {
            take_mesh(state);
            states.push_back({state.mesh.view(), state.settings.threshold.value_or(1)});
        }
        std::vector<std::vector<LevelDef>> levels(part.sources.size());
        std::vector<ChunkSource> sources(part.sources.size());
        for (std::size_t index = 0; index < sources.size(); ++index) {
            take_mesh(part.sources[index]);
            levels[index] = levels_of(part.sources[index].settings, material.physical.breaking, def.inside);
            sources[index] = {part.sources[index].mesh.view(), levels[index]};
        }
        def.states = states;
        def.sources = sources;
        io::require(bake(def, workspace_, asset_.parts.emplace_back(PartDef{.material = material.physical}).shape));
        asset_.labels.push_back({part.sources.size() == 1 && is_split_ ? part.sources[0].name : name});
    }

    io::Model& model_;
    BakeSettings& settings_;
    Workspace& workspace_;
    std::vector<MaterialId> cutouts_;
    bool is_split_ = false;
    std::map<std::pair<std::string, bool>, MaterialId> finishes_;
    std::vector<io::StockUse> stock_uses_;
    Asset asset_;
};

}  // namespace

io::AssetFile bake_model(io::Model model, BakeSettings settings, Workspace& workspace) {
    return io::naming(model.file, [&] { return ModelBaker(model, settings, workspace).run(); });
}

}  // namespace sunder::apps
