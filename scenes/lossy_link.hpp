#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <span>
#include <vector>

namespace crushform::scenes {

struct LinkQuality {
    /// The share of datagrams that are lost, and of the rest, that come twice.
    float loss = 0.0F;
    float duplicates = 0.0F;
    /// One way. Each datagram takes the delay, give or take up to the jitter, so some overtake others.
    float delay_s = 0.0F;
    float jitter_s = 0.0F;
};

/// One direction of a simulated connection. The same seed gives the same fate to each datagram.
class LossyLink {
public:
    LossyLink(const LinkQuality& link_quality, std::uint64_t seed) : quality(link_quality), random_(seed) {}

    void send(std::span<const std::byte> datagram, double now_s) {
        bytes_sent += datagram.size();
        for (int copies = draw() < quality.loss ? 0 : draw() < quality.duplicates ? 2 : 1; copies > 0; --copies) {
            on_the_way_.emplace(now_s + quality.delay_s + quality.jitter_s * (2 * draw() - 1),
                                std::vector(datagram.begin(), datagram.end()));
        }
    }

    /// Calls `receive` with each datagram that has arrived.
    template <typename Receive>
    void deliver(double now_s, Receive receive) {
        while (!on_the_way_.empty() && on_the_way_.begin()->first <= now_s) {
            receive(std::span<const std::byte>{on_the_way_.extract(on_the_way_.begin()).mapped()});
        }
    }

    LinkQuality quality;
    std::uint64_t bytes_sent = 0;

private:
    /// The standard distributions differ between libraries.
    float draw() { return static_cast<float>(random_() >> 40U) * 0x1p-24F; }

    std::mt19937_64 random_;
    std::multimap<double, std::vector<std::byte>> on_the_way_;
};

} // namespace crushform::scenes
