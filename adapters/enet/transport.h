#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "sunder/client.h"
#include "sunder/server.h"

// Carries a Server's and its clients' packets over UDP, as ENet's unsequenced ones. ENet neither authenticates nor
// encrypts. No call blocks, but for looking up a name.

namespace sunder::enet {

struct Address {
    std::string host = "127.0.0.1";  ///< A name or an IPv4 address. A listener takes 0.0.0.0 for every interface.
    std::uint16_t port = 0;          ///< With 0 a listener is given a free one.
};

struct Socket;

class Listener {
public:
    Listener();
    Listener(Listener&&) noexcept;
    Listener& operator=(Listener&&) noexcept;
    ~Listener();

    /// It takes a few peers more than `max_clients`, so that the server can tell them that it is full.
    Status open(const Address& address, std::uint32_t max_clients);
    std::uint16_t port() const;

    /// Before the server's step, and after it. Both need it to be open.
    void receive(Server& server);
    void send(Server& server);

private:
    std::unique_ptr<Socket> socket_;
};

class Connector {
public:
    Connector();
    Connector(Connector&&) noexcept;
    Connector& operator=(Connector&&) noexcept;
    ~Connector();

    /// It goes on trying until the client gives up.
    Status open(const Address& address);

    /// Before the client's steps, and after them. Both need it to be open.
    void receive(Client& client);
    void send(Client& client);

private:
    std::unique_ptr<Socket> socket_;
};

}  // namespace sunder::enet
