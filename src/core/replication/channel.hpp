#pragma once

#include <crushform/network.hpp>

#include "core/replication/wire.hpp"

#include <deque>

namespace crushform::detail {

/// A machine's clock in 1/256 s. It wraps in 256 s.
using Stamp = std::uint16_t;

inline Stamp stamp_of(double time_s) {
    return static_cast<Stamp>(static_cast<std::uint64_t>(time_s * 256));
}

/// Carries messages once each and in order, over datagrams that may be lost, late, out of order or doubled. With
/// nothing to carry, it sends nothing.
class Channel {
public:
    enum class End { server, client };

    Channel(End end, const ConnectionOptions& options);

    void post(std::span<const std::byte> message);
    /// The bytes that were posted and are not yet acknowledged.
    [[nodiscard]] std::size_t backlog() const { return unsent_.size() + bytes_in_flight_; }
    void flush(double now_s, ClientId client, std::vector<Datagram>& datagrams);

    /// Without `takes_data` it heeds only the acknowledgements, and the other end must send the rest again.
    Status receive(std::span<const std::byte> datagram, double now_s, bool takes_data = true);
    /// Valid until the next call of either.
    std::optional<std::span<const std::byte>> next_message();

    /// About when something happened that the other end has stamped, on this end's clock, late by the one-way delay.
    [[nodiscard]] double time_of(Stamp stamp) const;

private:
    static constexpr std::uint16_t window = 64;

    struct Segment {
        Bytes bytes;
        double sent_s = 0.0;
        int sends = 0;
        bool is_acknowledged = false;
    };

    void cut_segments();
    [[nodiscard]] bool is_due(const Segment& segment, double now_s) const;
    [[nodiscard]] Bytes start_datagram(double now_s) const;
    void acknowledge(std::uint16_t next, std::uint64_t beyond, double now_s);
    void take_segment(std::uint16_t number, std::span<const std::byte> bytes);

    End end_;
    std::uint64_t session_;
    std::size_t datagram_bytes_;

    Bytes unsent_;
    /// The first is number `first_in_flight_`.
    std::deque<Segment> in_flight_;
    std::uint16_t first_in_flight_ = 0;
    std::size_t bytes_in_flight_ = 0;
    std::optional<double> round_trip_s_;
    /// How long an acknowledgement may take.
    double patience_s_ = 0.5;

    /// Those that came ahead of `next_in_`, by their number modulo the window.
    std::array<Bytes, window> early_;
    std::uint16_t next_in_ = 0;
    bool owes_acknowledgement_ = false;
    Bytes inbox_;
    std::size_t read_ = 0;
    bool is_broken_ = false;
    Stamp heard_stamp_ = 0;
    double heard_s_ = 0.0;
};

/// The last four bytes of a datagram. It finds accidents and strays, not forgeries.
std::uint32_t datagram_check(Channel::End from, std::uint64_t session, std::span<const std::byte> bytes);

} // namespace crushform::detail
