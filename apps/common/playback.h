#pragma once

#include <optional>

#include "apps/common/command_line.h"
#include "apps/common/scene_physics.h"
#include "sunder/client.h"
#include "sunder/server.h"

namespace sunder::apps {

struct PlaybackDef {
    bool no_physics = false;
    std::string engine;              ///< One of physics::engine_names, or empty for the preferred one.
    std::uint32_t threads = 0;       ///< 0 means one a core.
    std::uint32_t budget = 0;        ///< Work units a tick; 0 means no limit.
    std::filesystem::path snapshot;  ///< To start from, if given.
    std::filesystem::path log;       ///< To apply instead of the scene's events, if given.
    bool records = false;
    bool starts_empty = false;  ///< The scene only gives its shapes, to a log that builds the world.
    Allocator* allocator = nullptr;
    std::optional<std::uint32_t> most_debris{};  ///< Bodies, in place of the default. Not of a flat scene.
    std::optional<StressDef> stress;             ///< In place of the scene's.
    std::function<void(const World&)> after_step{};

    /// At most one of these. A client builds nothing and leaves the scene's events to its server.
    std::optional<ServerDef> server{};
    std::optional<ClientDef> client{};
};

/// The flags that choose the physics engine and pace the work.
std::vector<Flag> playback_flags(PlaybackDef& def);

/// A scene's world and its physics, going from tick to tick. Its calls throw io::FileError.
class Playback {
public:
    /// The scene must outlive it. It is built, or loaded, before the first tick.
    Playback(const io::Scene& scene, const PlaybackDef& def);

    World& world() { return world_; }
    const World& world() const { return world_; }

    /// Null unless it is one. The caller passes their packets.
    Server* server() { return server_ ? &*server_ : nullptr; }
    Client* client() { return client_ ? &*client_ : nullptr; }

    /// The names of the parts that were reset because their shape has changed since the snapshot.
    const std::vector<std::string>& reset_parts() const { return reset_parts_; }

    /// One for each of the scene's.
    std::span<const SetPiecePlayer> set_pieces() const { return set_pieces_; }

    /// Damage of the user's own, for the next tick. A client asks its server, and drops what it cannot ask for.
    void add(const io::Action& action) { added_.push_back(action); }

    /// Places or drives a body. Without physics it does nothing.
    void set_motion(IslandId body, const Motion& motion);

    /// One tick. With `finishes` it ignores the budget, so that nothing that is due is left waiting.
    StepStats step(bool finishes = false);

    /// Steps until the world's tick is `last`, and finishes the work that is due by then. Returns the last step's.
    StepStats run_to(std::uint64_t last);

    /// Steps until every event is applied, no set piece plays, stress has settled and all is at rest. Returns false if
    /// something was still moving a minute after the last event.
    bool run_to_end();

private:
    void build();
    void load(const std::filesystem::path& file);
    void add_part(std::size_t index);
    void skip_past_events();
    bool has_more_to_play() const;
    Status submit(const io::Action& action);
    Status submit_fill(const io::Filling& filling);
    Status submit_prism(const io::Prism& prism);
    StepStats step_world(double budget);

    template <class Damage>
    Status submit_damage(const Damage& damage) {
        return client_ ? client_->submit(damage) : world_.submit(damage);
    }

    const io::Scene& scene_;
    double budget_;
    bool is_replaying_;
    std::function<void(const World&)> after_step_;
    ThreadPool pool_;
    World world_;
    std::optional<Server> server_;
    std::optional<Client> client_;
    std::unique_ptr<ScenePhysics> simulation_;
    std::span<const io::ScriptEvent> events_;  ///< Those to come.
    std::vector<io::Action> added_;
    std::vector<PartId> part_ids_;  ///< Of each of the script's parts.
    std::vector<SetPiecePlayer> set_pieces_;
    std::vector<std::string> reset_parts_;
};

/// Prints on standard error.
void warn(const std::filesystem::path& file, const std::string& warning);

}  // namespace sunder::apps
