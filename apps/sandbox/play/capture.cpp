#include "apps/sandbox/play/capture.h"

#include <fmt/core.h>

#include "apps/sandbox/audio/wave.h"
#include "io/error.h"
#include "io/files.h"

namespace sunder::sandbox {

namespace {

/// Ticks that it waits at the end for the far ends to have everything.
constexpr int longest_drain = 300;

/// A window that needs no display, and what draws in it.
struct Studio {
    explicit Studio(glm::ivec2 size) : window(Window::Kind::offscreen, size), gui(window) {}

    Window window;
    Gui gui;
    Renderer renderer;
};

void write(const std::filesystem::path& file, std::string bytes) {
    io::write_file(file, {&bytes, 1});
}

std::string report_of(const Show& show) {
    const Session& session = show.session;
    const World& world = session.world();
    const glm::vec3 feet = session.player().feet();
    std::string text = fmt::format(
        R"({{"hash":"{:016x}","tick":{},"pieces":{},"bodies":{},"removed_volume":{},"player":[{},{},{}])", world.hash(),
        world.tick(), session.stats().pieces, world.bodies().size(), world.removed_volume(), feet.x, feet.y, feet.z);
    if (const Bot* bot = session.bot())
        text += fmt::format(R"(,"route":{},"is_seen":{})", bot->route().length, bot->sees_player());
    if (show.draw_calls() > 0)
        text += fmt::format(R"(,"draw_calls":{},"materials":{})", show.draw_calls(), show.material_count());
    if (session.link().is_online())
        text += fmt::format(R"(,"peak_kbps_in":{},"peak_kbps_out":{})", show.meters.peak_kbps_in(),
                            show.meters.peak_kbps_out());
    return text + "}";
}

class Capture {
public:
    Capture(const ShowDef& def, const CaptureDef& outputs, glm::ivec2 size, std::optional<Tab> tab)
        : def_(def),
          outputs_(outputs),
          size_(size),
          studio_(outputs.draws() ? std::make_unique<Studio>(size) : nullptr),
          mixer_(outputs.audio.empty() ? nullptr : Mixer::open(Mixer::Output::memory)),
          show_(def, studio_ ? &studio_->renderer : nullptr, mixer_.get()) {
        if (!outputs.audio.empty() && !mixer_)
            throw io::FileError(outputs.audio, "this OpenAL cannot render to memory");
        if (tab || outputs.shows_hud) panels_.emplace(show_, tab);
        if (def.session.link.host) fmt::print(stderr, "Listening on {}\n", show_.session.link().address());
    }

    void run() {
        for (std::uint32_t count = 0; !is_done();) {
            tick();
            if (mixer_) mixer_->render(samples_);
            if (outputs_.frames.empty() || show_.script().skips() || count++ % outputs_.every != 0) continue;
            write(outputs_.frames / fmt::format("{:05}.png", (count - 1) / outputs_.every), picture());
        }
        drain();
        if (!outputs_.screenshot.empty()) write(outputs_.screenshot, picture());
        if (mixer_) write(outputs_.audio, as_wave(samples_));
        if (outputs_.json) fmt::print("{}\n", report_of(show_));
    }

private:
    void tick() {
        show_.tick({}, show_.session.world().tick() + 1 == def_.ticks);
        has_begun_ = has_begun_ || show_.session.link().is_under_way();
        if (show_.session.link().is_online()) metronome_.wait();
    }

    bool is_done() const {
        const Session& session = show_.session;
        const Client* client = session.playback().client();
        if (client != nullptr && client->phase() == Client::Phase::parted) {
            if (!has_begun_ || client->parting() != Parting::left)
                apps::throw_parting(*def_.session.link.join, *client);
            return session.world().is_idle();
        }
        if (client != nullptr && def_.ticks == 0 && def_.script.empty()) return false;
        return session.link().is_under_way() && show_.script().is_done() && session.world().tick() >= def_.ticks;
    }

    void drain() {
        const Client* client = show_.session.playback().client();
        const Server* server = show_.session.playback().server();
        for (int count = 0; count < longest_drain; ++count) {
            if (client != nullptr && client->stats().predicted > 0 && client->phase() == Client::Phase::playing) {
                tick();
            } else if (server != nullptr && !server->is_drained()) {
                show_.session.idle();
                metronome_.wait();
            }
        }
    }

    std::string picture() {
        show_.draw(size_);
        if (panels_) {
            studio_->renderer.bind_image();
            studio_->gui.draw_settled([&] { panels_->draw(false); });
        }
        return io::encode_png(studio_->renderer.read_pixels());
    }

    const ShowDef& def_;
    const CaptureDef& outputs_;
    glm::ivec2 size_;
    std::unique_ptr<Studio> studio_;
    std::unique_ptr<Mixer> mixer_;
    Show show_;
    std::optional<Panels> panels_;
    std::vector<std::int16_t> samples_;
    apps::Metronome metronome_;
    bool has_begun_ = false;
};

}  // namespace

void capture(const ShowDef& def, const CaptureDef& outputs, glm::ivec2 size, std::optional<Tab> tab) {
    if (!outputs.frames.empty()) io::naming(outputs.frames, [&] { create_directories(outputs.frames); });
    Capture(def, outputs, size, tab).run();
}

}  // namespace sunder::sandbox
