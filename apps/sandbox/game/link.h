#pragma once

#include <string>

#include "apps/common/online.h"
#include "apps/common/playback.h"

namespace sunder::sandbox {

/// At most one of the addresses.
struct LinkDef {
    std::optional<enet::Address> host{}, join{};
    ServerDef server{};
    std::uint32_t awaited = 0;  ///< A host starts when this many have joined.
    bool watches = false;       ///< A client changes nothing.
};

/// Passes the packets of a playback that hosts or has joined. With neither it does nothing.
class Link {
public:
    /// Opens the socket. A host tells clients to load `level`. Throws io::BadInput.
    Link(LinkDef def, std::string level);

    /// Makes it the definition of a server, a client or neither. The link must outlive it.
    void configure(apps::PlaybackDef& playback) const;

    bool is_online() const { return listener_ || connector_; }
    const std::string& address() const { return address_; }

    /// Whether all who are awaited have joined, or it has joined itself.
    bool is_under_way() const { return is_under_way_; }

    /// In this order, once a tick. Bodies near `view` get more of a client's bandwidth.
    void receive(apps::Playback& playback);
    std::uint32_t steps_due(apps::Playback& playback, DVec3 view);
    void send(apps::Playback& playback);

    /// Says goodbye to the far ends.
    void close(apps::Playback& playback);

    /// A line for the user.
    std::string describe(apps::Playback& playback) const;

private:
    LinkDef def_;
    std::string level_, address_;
    std::optional<enet::Listener> listener_;
    std::optional<enet::Connector> connector_;
    bool is_under_way_;
};

/// The bytes of all its connections, and the longest of their round trips.
LinkStats traffic_of(apps::Playback& playback);

}  // namespace sunder::sandbox
