#include "apps/sandbox/game/session.h"

#include <algorithm>
#include <chrono>

#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

/// `reload` does this many of the last deeds again.
constexpr std::size_t most_history = 500;

Player player_of(const Content& content) {
    const auto [low, high] = content.bounds;
    const glm::vec3 in_front((low.x + high.x) / 2, low.y, high.z + 5);
    Player player(content.level.start ? narrow(*content.level.start) : in_front, low.y, content.level.bulldozer);
    player.arsenal.weapons = content.level.weapons;
    return player;
}

apps::PlaybackDef paced_for(const Level& level, apps::PlaybackDef def) {
    if (def.budget == 0) def.budget = level.budget;
    def.most_debris = level.most_debris;
    return def;
}

std::uint64_t end_of_log(const io::Scene& scene, apps::PlaybackDef def) {
    def.no_physics = true;
    apps::Playback rehearsal(scene, def);
    rehearsal.run_to_end();
    return rehearsal.world().tick();
}

}  // namespace

Session::Run::Run(const Content& content, const apps::PlaybackDef& def)
    : playback(content.scene, paced_for(content.level, def)),
      walls(io::naming(content.scene.file, [&] { return Walls(playback.world(), content.level.barriers); })) {
    if (!content.level.patrol.empty()) bot.emplace(playback.world(), content.level.patrol);
}

Session::Session(SessionDef def)
    : def_(std::move(def)),
      content_(std::make_unique<Content>(def_.content, drafts_)),
      link_(def_.link, def_.content.file.string()),
      player_(player_of(*content_)) {
    link_.configure(def_.playback);
    def_.playback.allocator = &allocator_;
    if (!def_.playback.log.empty()) rehearse_log();
    restart();
}

Session::~Session() {
    link_.close(playback());
}

// A log does not say whether it began before its world was built or after, but only one of the two fits it.
void Session::rehearse_log() {
    try {
        log_end_ = end_of_log(scene(), def_.playback);
    } catch (const io::FileError&) {
        if (!def_.playback.snapshot.empty()) throw;
        def_.playback.starts_empty = true;
        log_end_ = end_of_log(scene(), def_.playback);
    }
}

void Session::take_over(std::unique_ptr<Run> run) {
    run_ = std::move(run);
    stats_ = {};
    ++generation_;
    player_.observe(world());
}

void Session::restart() {
    player_ = player_of(*content_);
    history_.clear();
    take_over(std::make_unique<Run>(*content_, def_.playback));
    if (takes_part() && player_.can_board()) player_.board(playback());
}

void Session::add(const io::Action& action) {
    if (!takes_part()) return;
    playback().add(action);
    if (history_.size() == most_history) history_.pop_front();
    history_.push_back({world().tick(), action});
}

void Session::step(bool finishes) {
    const auto start = std::chrono::steady_clock::now();
    stats_ = playback().step(finishes);
    step_milliseconds_ = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    if (const Client* client = playback().client(); client != nullptr && client->events().has_loaded) ++generation_;
    player_.observe(world());
    run_->walls.update();
    if (run_->bot) run_->bot->advance(player_.head());
}

void Session::advance(const Controls& controls, bool finishes) {
    link_.receive(playback());
    if (link_.is_under_way()) {
        player_.act(takes_part() ? controls : controls.harmless(), playback(), deeds_);
        for (const io::Action& action : std::exchange(deeds_.actions, {})) add(action);
        for (const auto& [body, motion] : std::exchange(deeds_.throws, {})) playback().set_motion(body, motion);
    }
    for (std::uint32_t steps = link_.steps_due(playback(), wide(player_.head())); steps > 0; --steps) {
        step(finishes);
        if (on_step) on_step();
        deeds_.cues.clear();
    }
    link_.send(playback());
}

void Session::idle() {
    link_.receive(playback());
    link_.send(playback());
}

void Session::seek(std::uint64_t tick) {
    if (tick < world().tick()) restart();
    while (world().tick() < tick) step(world().tick() + 1 == tick);
    ++generation_;
}

// The scene's own events take their time. After them the deeds follow one another within a tick or two.
void Session::redo_history(std::uint64_t until, std::uint64_t most_aftermath) {
    const std::vector<io::ScriptEvent>& events = scene().script.events;
    const std::uint64_t last_event = log_end_ > 0 || events.empty() ? log_end_ : events.back().tick;
    const std::uint64_t scripted = std::min(until, last_event);
    const std::uint64_t aftermath = until - std::max(scripted, history_.empty() ? 0 : history_.back().tick);
    for (const Deed& deed : std::exchange(history_, {})) {
        seek(std::max(std::min(deed.tick, scripted), world().tick()));
        add(deed.action);
        if (!std::holds_alternative<Bullet>(deed.action)) seek(world().tick() + 1);
    }
    seek(std::max(scripted, world().tick()) + std::clamp<std::uint64_t>(aftermath, 1, most_aftermath));
}

// A part's material is fixed when it is added, so the world is built anew.
void Session::reload(Drafts drafts, bool keeps_moment) {
    std::swap(drafts_, drafts);
    std::unique_ptr<Content> content;
    std::unique_ptr<Run> run;
    try {
        content = std::make_unique<Content>(def_.content, drafts_);
        run = std::make_unique<Run>(*content, def_.playback);
    } catch (...) {
        drafts_ = std::move(drafts);
        throw;
    }
    const std::uint64_t now = world().tick();
    const Bulldozer* bulldozer = player_.bulldozer();
    const std::optional<IslandInfo> parked = bulldozer != nullptr ? world().island(bulldozer->body()) : std::nullopt;
    take_over(std::move(run));
    content_ = std::move(content);
    player_.arsenal.weapons = level().weapons;
    redo_history(now, keeps_moment ? 180 : 1);
    if (parked && player_.bulldozer() != nullptr) playback().set_motion(bulldozer->body(), {parked->motion.pose});
    player_.observe(world());
}

void Session::add_model(const DroppedModel& model) {
    if (link_.is_online() || !takes_part())
        throw io::FileError(model.file, "a model cannot be added to a game that is online or replayed");
    playback().world().add_part(content_->add(model));
    def_.content.dropped.push_back(model);
    seek(world().tick() + 1);
}

Transform Session::shown_pose(IslandId body) const {
    if (const Client* client = playback().client()) return client->shown_pose(body);
    const std::optional<IslandInfo> island = world().island(body);
    return island ? island->motion.pose : Transform{};
}

}  // namespace sunder::sandbox
