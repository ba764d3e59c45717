#pragma once

#include "net/server/connection.h"

namespace sunder::net {

using Connections = Vector<std::unique_ptr<Connection>>;

/// Writes the stream that all clients share, a frame at a time.
class Broadcast {
public:
    Broadcast(const WorldData& world, Connections& connections) : world_(world), connections_(connections) {}

    /// Of a command that is about to be committed. Returns its place in the frame. One that will change nothing is left
    /// out, unless it `is_awaited`.
    u32 add(const Command& command, const DamagePlan* plan, bool is_awaited);

    /// Posts the frame, if there is anything in it.
    void close(std::span<const Input> inputs, Buffer<Report>& reports);
    void close() { close({}, no_reports_); }

    /// To those that are playing. The frame must be closed.
    void post(std::span<const u8> message);

    /// Has the next frame make sense to a client that has seen none.
    void start_over();

    /// Whether any client is playing.
    bool has_audience() const;

private:
    void open();
    u32 write(const Command& command);

    const WorldData& world_;
    Connections& connections_;
    CommandCodec codec_;
    bool starts_over_ = true;
    u64 last_tick_ = 0;

    Buffer<u8> bytes_;
    std::optional<BitCoder> frame_;
    u32 commands_ = 0;
    Command resolved_;
    Buffer<Report> no_reports_;
};

}  // namespace sunder::net
