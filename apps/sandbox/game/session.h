#pragma once

#include <deque>
#include <memory>

#include "apps/sandbox/game/bot.h"
#include "apps/sandbox/game/content.h"
#include "apps/sandbox/game/counting_allocator.h"
#include "apps/sandbox/game/link.h"
#include "apps/sandbox/game/player.h"
#include "apps/sandbox/game/walls.h"

namespace sunder::sandbox {

struct SessionDef {
    ContentDef content;
    apps::PlaybackDef playback{};
    LinkDef link{};
};

/// A scene being played, with all who are in it. It knows nothing of windows, drawing or sound. Its calls throw
/// io::FileError.
class Session {
public:
    /// Called after each step of the world, but for those that `seek` and `reload` hurry through.
    std::function<void()> on_step;

    explicit Session(SessionDef def);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// A sixtieth of a second. A client takes as many steps in it as are due. With `finishes` it ignores the budget.
    void advance(const Controls& controls, bool finishes = false);

    /// In its place while paused, to keep the connections alive.
    void idle();

    /// For the next tick.
    void add(const io::Action& action);

    /// Whether it takes the user's damage. One that watches a server or replays a log does not.
    bool takes_part() const { return def_.playback.log.empty() && !def_.link.watches; }

    // These need it to be offline.

    void restart();

    /// Plays on to a tick, from the start if it is past.
    void seek(std::uint64_t tick);

    /// Reads the files again under these drafts, and does to the new world what the user has lately done to the old.
    /// With `keeps_moment` it then plays on as far as the old one had, up to three seconds. If the files are refused,
    /// nothing changes.
    void reload(Drafts drafts, bool keeps_moment = false);
    void save_drafts() { drafts_.save(); }

    void add_model(const DroppedModel& model);

    const SessionDef& def() const { return def_; }
    const Drafts& drafts() const { return drafts_; }
    const io::Scene& scene() const { return content_->scene; }
    const Level& level() const { return content_->level; }
    const Box& bounds() const { return content_->bounds; }
    apps::Playback& playback() const { return run_->playback; }
    const World& world() const { return run_->playback.world(); }
    const Link& link() const { return link_; }
    Player& player() { return player_; }
    const Player& player() const { return player_; }
    const Bot* bot() const { return run_->bot ? &*run_->bot : nullptr; }
    const Walls& walls() const { return run_->walls; }

    /// Where to draw a body.
    Transform shown_pose(IslandId body) const;

    /// Of the last step.
    const StepStats& stats() const { return stats_; }
    double step_milliseconds() const { return step_milliseconds_; }  ///< With its physics.
    const std::vector<Cue>& cues() const { return deeds_.cues; }

    std::size_t world_bytes() const { return allocator_.bytes(); }

    /// It grows whenever the world has changed without `on_step`.
    std::uint32_t generation() const { return generation_; }

    /// The tick of the last command of the log that it replays, or 0.
    std::uint64_t log_end() const { return log_end_; }

private:
    /// What a restart replaces.
    struct Run {
        Run(const Content& content, const apps::PlaybackDef& def);

        apps::Playback playback;
        Walls walls;
        std::optional<Bot> bot;
    };

    struct Deed {
        std::uint64_t tick;
        io::Action action;
    };

    void rehearse_log();
    void take_over(std::unique_ptr<Run> run);
    void redo_history(std::uint64_t until, std::uint64_t most_aftermath);
    void step(bool finishes);

    CountingAllocator allocator_;
    SessionDef def_;
    Drafts drafts_;
    std::unique_ptr<Content> content_;
    Link link_;
    Player player_;
    std::unique_ptr<Run> run_;
    Deeds deeds_;
    std::deque<Deed> history_;
    StepStats stats_;
    double step_milliseconds_ = 0;
    std::uint32_t generation_ = 0;
    std::uint64_t log_end_ = 0;
};

}  // namespace sunder::sandbox
