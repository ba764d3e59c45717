#include "apps/common/playback.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "adapters/physics/engine.h"
#include "io/error.h"
#include "io/files.h"
#include "io/require.h"
#include "io/text.h"

namespace sunder::apps {

namespace {

constexpr std::uint64_t ticks_to_come_to_rest = 3600;

template <class... Functions>
struct Overloaded : Functions... {
    using Functions::operator()...;
};

template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

Status set_load(World& world, const io::SetLoad& set) {
    return world.set_loads(set.name, set.load ? std::span(&*set.load, 1) : std::span<const Load>{});
}

}  // namespace

std::vector<Flag> playback_flags(PlaybackDef& def) {
    const std::span<const std::string_view> names = physics::engine_names();
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : " or ").append(name);
    const auto set_engine = [&def, names, list](const std::string& text) {
        if (std::find(names.begin(), names.end(), text) == names.end()) {
            throw io::BadInput(fmt::format("{} is not an engine of this build; use {}", io::excerpt(text), list));
        }
        def.engine = text;
    };
    return {{"--no-physics", "", "Nothing moves, and no freed piece is discarded", set_true(def.no_physics)},
            {.names = "--physics",
             .value = "ENGINE",
             .help = fmt::format("{} (default {}); a flat scene always has Box2D", list, names.front()),
             .set = set_engine,
             .excludes = {"--no-physics"}},
            {"--budget", "N", "Work units a tick; 1,000 are roughly a millisecond (default no limit)",
             set_whole(def.budget, 1, 1'000'000'000)}};
}

Playback::Playback(const io::Scene& scene, const PlaybackDef& def)
    : scene_(scene),
      budget_(def.budget == 0 ? World::unlimited : def.budget),
      is_replaying_(!def.log.empty() || def.client),
      after_step_(def.after_step),
      pool_(def.threads),
      world_({.contact_gap = scene.script.contact_gap,
              .stress = def.stress.value_or(StressDef{.mode = scene.script.stress}),
              .tasks = &pool_,
              .allocator = def.allocator}),
      part_ids_(scene.script.parts.size()) {
    for (const io::ScriptPart& part : scene.script.parts) world_.add_shape(part.def.shape);
    for (std::uint32_t index = 0; index < scene.set_pieces.size(); ++index) {
        set_pieces_.emplace_back(*scene.set_pieces[index].recording, scene.script.set_pieces[index].placement, index)
            .add_shapes(world_);
    }
    if (!def.client && !def.starts_empty) def.snapshot.empty() ? build() : load(def.snapshot);

    // Starting a log also carries out the building, and unlike a step it takes no tick.
    world_.start_log();
    if (!def.records) world_.stop_log();
    for (SetPiecePlayer& player : set_pieces_) player.observe(world_);

    if (def.server) server_.emplace(world_, *def.server);
    if (def.client) {
        client_.emplace(world_, *def.client);
    } else if (is_replaying_) {
        io::require(def.log, world_.replay(io::bytes_of(io::read_file(def.log))));
    } else {
        skip_past_events();
    }
    if (!def.no_physics) simulation_ = make_scene_physics(scene, world_, def.engine, is_replaying_, def.most_debris);
}

// Loads are not in a snapshot.
void Playback::skip_past_events() {
    for (events_ = scene_.script.events; !events_.empty() && events_.front().tick <= world_.tick();
         events_ = events_.subspan(1)) {
        if (const auto* set = std::get_if<io::SetLoad>(&events_.front().action))
            io::require(scene_.file, set_load(world_, *set));
    }
}

void Playback::build() {
    for (const Box& box : scene_.script.anchors) {
        if (world_.add_anchor(box) == AnchorId{}) throw io::FileError(scene_.file, "an anchor is too thin or too far");
    }
    for (std::size_t index = 0; index < part_ids_.size(); ++index) {
        if (!scene_.script.parts[index].is_added_later) add_part(index);
    }
    for (SetPiecePlayer& player : set_pieces_) {
        if (!player.add(world_)) throw io::FileError(scene_.file, "a set piece is too far from the origin");
    }
}

void Playback::add_part(std::size_t index) {
    const io::ScriptPart& part = scene_.script.parts[index];
    const PartId id = part_ids_[index] = world_.add_part(part.def);
    if (id != PartId{}) return;
    throw io::FileError(scene_.file, fmt::format("the part {} is too far from the origin", io::excerpt(part.name)));
}

void Playback::load(const std::filesystem::path& file) {
    Buffer<PartId> reset;
    io::require(file, world_.load(io::bytes_of(io::read_file(file)), &reset));

    // The instances of an asset share their shapes, and are told apart by where they stand.
    const auto key_of = [](const PartDef& def, bool is_instance) {
        const Transform place = is_instance ? def.placement : Transform{};
        const auto [i, j, k, w] = place.rotation;
        return std::tuple(def.shape.name(), place.position.x, place.position.y, place.position.z, i, j, k, w);
    };
    std::map<decltype(key_of({}, false)), PartId> saved;
    std::set<std::string_view> shared;
    for (const io::ScriptPart& part : scene_.script.parts) {
        if (!part.asset.empty()) shared.insert(part.def.shape.name());
    }
    for (const PartId id : world_.parts()) {
        if (const std::optional<PartInfo> part = world_.part(id))
            saved.emplace(key_of(part->def, shared.contains(part->def.shape.name())), id);
    }
    for (std::size_t index = 0; index < part_ids_.size(); ++index) {
        const io::ScriptPart& part = scene_.script.parts[index];
        if (const auto found = saved.find(key_of(part.def, !part.asset.empty())); found != saved.end())
            part_ids_[index] = found->second;
    }
    for (const PartId id : reset) {
        if (const std::optional<PartInfo> part = world_.part(id)) reset_parts_.emplace_back(part->def.shape.name());
    }
}

Status Playback::submit_fill(const io::Filling& filling) {
    const std::vector<Ring> rings = io::views_of(filling.rings);
    Fill fill = filling.fill;
    fill.rings = rings;
    if (filling.part) fill.part = part_ids_[*filling.part];
    return filling.part && fill.part == PartId{} ? Status{} : submit_damage(fill);
}

Status Playback::submit_prism(const io::Prism& prism) {
    const std::vector<Ring> rings = io::views_of(prism.rings);
    Cutout cutout = prism.cutout;
    cutout.rings = rings;
    return submit_damage(cutout);
}

Status Playback::submit(const io::Action& action) {
    const Overloaded carry_out{[&](const io::AddPart& add) {
                                   add_part(add.part);
                                   return Status{};
                               },
                               [&](const io::RemovePart& remove) {
                                   world_.remove(part_ids_[remove.part]);
                                   return Status{};
                               },
                               [&](const io::Trigger& trigger) {
                                   set_pieces_[trigger.set_piece].trigger(world_);
                                   return Status{};
                               },
                               [&](const io::Prism& prism) { return submit_prism(prism); },
                               [&](const io::Convex& convex) { return submit_damage(convex.view()); },
                               [&](const io::Filling& filling) { return submit_fill(filling); },
                               [&](const io::SetLoad& set) { return set_load(world_, set); },
                               [&](const auto& damage) { return submit_damage(damage); }};
    const Status status = std::visit(carry_out, action);
    const Blast* blast = std::get_if<Blast>(&action);
    if (status && blast != nullptr && simulation_ && !client_) simulation_->notice(*blast);
    return status;
}

void Playback::set_motion(IslandId body, const Motion& motion) {
    if (!simulation_) return;
    const Correction correction{body, motion, false};
    simulation_->correct({&correction, 1});
    world_.set_motion(body, motion);
}

StepStats Playback::step_world(double budget) {
    const auto pass_on = [&](const auto& events) {
        if (!simulation_) return;
        for (const Blast& blast : events.blasts) simulation_->notice(blast);
        simulation_->correct(events.corrections);
    };
    if (!server_ && !client_) return world_.step(budget);
    const StepStats stats = server_ ? server_->step(budget) : client_->step(budget);
    if (client_ && client_->events().has_loaded && simulation_) simulation_->restart();
    server_ ? pass_on(server_->events()) : pass_on(client_->events());
    return stats;
}

// Physics goes first, so that a tick ends with its contact damage applied and a save changes nothing.
StepStats Playback::step(bool finishes) {
    if (simulation_) simulation_->step();
    for (; !events_.empty() && events_.front().tick <= world_.tick() + 1; events_ = events_.subspan(1)) {
        if (const Status status = submit(events_.front().action); !status) {
            throw io::FileError(scene_.file, fmt::format("events[{}]: {}", events_.front().number, status.message));
        }
    }
    for (const io::Action& action : std::exchange(added_, {})) {
        if (const Status status = submit(action); !client_) io::require(scene_.file, status);
    }
    for (SetPiecePlayer& player : set_pieces_) {
        if (!is_replaying_) player.update(world_);
    }
    const StepStats stats = step_world(finishes ? World::unlimited : budget_);
    for (SetPiecePlayer& player : set_pieces_) player.observe(world_);
    if (after_step_) after_step_(world_);
    return stats;
}

StepStats Playback::run_to(std::uint64_t last) {
    StepStats stats;
    while (world_.tick() < last) stats = step(world_.tick() + 1 == last);
    return stats;
}

// A log that was cut short in mid-collapse never brings the rubble.
bool Playback::has_more_to_play() const {
    const auto plays = [](const SetPiecePlayer& player) { return player.phase() == SetPiecePlayer::Phase::playing; };
    if (is_replaying_) return !world_.is_idle();
    return !events_.empty() || std::any_of(set_pieces_.begin(), set_pieces_.end(), plays) ||
           (!simulation_ && !(world_.is_idle() && world_.is_stress_settled()));
}

bool Playback::run_to_end() {
    while (has_more_to_play()) step();
    if (!simulation_) return true;
    for (std::uint64_t count = 1; count <= ticks_to_come_to_rest; ++count) {
        const StepStats stats = step(count == ticks_to_come_to_rest);
        while (has_more_to_play()) step();
        if (stats.commands_done == 0 && world_.is_idle() && world_.is_stress_settled() && simulation_->is_at_rest())
            return true;
    }
    return false;
}

void warn(const std::filesystem::path& file, const std::string& warning) {
    fmt::print(stderr, "sunder: warning: {}: {}\n", file.string(), warning);
}

}  // namespace sunder::apps
