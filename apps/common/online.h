#pragma once

#include <chrono>

#include "adapters/enet/transport.h"
#include "apps/common/command_line.h"

// What the tool and the sandbox share to host and to join. The functions throw io::BadInput.

namespace sunder::apps {

inline constexpr std::uint16_t default_port = 7717;

/// `--mode`, `--blend` and `--kbps`.
std::vector<Flag> server_flags(ServerDef& def);

/// Of HOST:PORT, HOST or PORT. The host is 127.0.0.1 unless it is given.
enet::Address parse_address(std::string_view text);

/// These open it, or name the address in their error.
enet::Listener listen_at(const enet::Address& address, std::uint32_t max_clients);
enet::Connector connect_to(const enet::Address& address);

/// Asks a server which scene it plays, and waits for the answer: the path that it was given, which must be that of a
/// scene here too.
std::filesystem::path ask_for_scene(const enet::Address& address, float timeout);

/// The error for a client that has parted.
[[noreturn]] void throw_parting(const enet::Address& address, const Client& client);

/// Approves whatever is within the server's limits.
Referee& lenient_referee();

/// Keeps a loop at 60 ticks a second. One that has fallen far behind does not hurry to make up for it.
class Metronome {
public:
    void wait();

private:
    std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now();
};

}  // namespace sunder::apps
