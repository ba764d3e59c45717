#include "apps/common/online.h"

#include <fmt/core.h>

#include <thread>

#include "io/error.h"
#include "io/files.h"
#include "io/text.h"

namespace sunder::apps {
namespace {

[[noreturn]] void fail(const enet::Address& address, std::string_view cause) {
    throw io::BadInput(fmt::format("{}:{}: {}", address.host, address.port, cause));
}

void require(const enet::Address& address, Status status) {
    if (!status) fail(address, status.message);
}

}  // namespace

std::vector<Flag> server_flags(ServerDef& def) {
    const auto set_mode = [&def](const std::string& text) {
        if (text != "lockstep" && text != "snapshot" && text != "state")
            throw io::BadInput(fmt::format("{} is not a mode; use lockstep, snapshot or state", io::excerpt(text)));
        def.carry = text == "lockstep" ? Carry::lockstep : text == "snapshot" ? Carry::snapshot : Carry::state;
    };
    const auto set_blend = [&def](const std::string& text) {
        if (text != "linear" && text != "hermite")
            throw io::BadInput(fmt::format("{} is not a blend; use linear or hermite", io::excerpt(text)));
        def.blends_linearly = text == "linear";
    };
    return {{"--mode", "MODE", "How bodies are carried: lockstep, snapshot or state (default)", set_mode},
            {"--blend", "BLEND", "Between snapshots: linear or hermite (default)", set_blend},
            {"--kbps", "N", fmt::format("The most kbit/s for one client (default {})", def.kbps),
             set_number(def.kbps, 32, 1e6)}};
}

enet::Address parse_address(std::string_view text) {
    enet::Address address{.port = default_port};
    const std::size_t colon = text.rfind(':');
    const bool is_port = text.find_first_not_of("0123456789") == std::string_view::npos;
    if (is_port || colon != std::string_view::npos)
        address.port = static_cast<std::uint16_t>(io::parse_whole(text.substr(is_port ? 0 : colon + 1), 0, 65535));
    if (!is_port && colon != 0) address.host = text.substr(0, colon);
    return address;
}

enet::Listener listen_at(const enet::Address& address, std::uint32_t max_clients) {
    enet::Listener listener;
    require(address, listener.open(address, max_clients));
    return listener;
}

enet::Connector connect_to(const enet::Address& address) {
    enet::Connector connector;
    require(address, connector.open(address));
    return connector;
}

void throw_parting(const enet::Address& address, const Client& client) {
    fail(address, client.reason());
}

std::filesystem::path ask_for_scene(const enet::Address& address, float timeout) {
    enet::Connector connector = connect_to(address);
    World world;
    Client client(world, {.only_asks = true, .timeout = timeout});
    for (Metronome metronome; client.phase() != Client::Phase::parted; metronome.wait()) {
        connector.receive(client);
        client.steps_due();
        connector.send(client);
    }
    if (client.parting() != Parting::left) throw_parting(address, client);
    std::filesystem::path file(client.level());
    if (std::error_code error; io::extension_of(file) != ".json" || !std::filesystem::is_regular_file(file, error))
        fail(address, fmt::format("it plays {}, which is no scene here; name your copy", io::excerpt(client.level())));
    return file;
}

Referee& lenient_referee() {
    static struct Lenient final : Referee {
        bool approve(Request&) override { return true; }
    } referee;
    return referee;
}

void Metronome::wait() {
    using namespace std::chrono_literals;
    next_ = std::max(next_ + std::chrono::nanoseconds(1s) / 60, std::chrono::steady_clock::now() - 250ms);
    std::this_thread::sleep_until(next_);
}

}  // namespace sunder::apps
