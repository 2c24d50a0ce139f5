#pragma once

#include "jolt/fleet.hpp"

#include <Jolt/Physics/Body/BodyFilter.h>

namespace crushform::jolt::detail {

/// Applies the collision profile in force to the game's bodies and queries.
class Channels {
public:
    explicit Channels(const Fleet& fleet);
    Channels(const Channels&) = delete;
    Channels& operator=(const Channels&) = delete;
    ~Channels() = default;

    /// Returns whether it differs from the last.
    bool set_profile(const CollisionProfile& profile);
    void set_classifier(Classifier classifier) { classifier_ = std::move(classifier); }

    [[nodiscard]] CollisionChannel channel_of(const JPH::Body& body) const;
    [[nodiscard]] bool is_vehicle(const JPH::Body& body) const {
        return channel_of(body) == CollisionChannel::vehicles;
    }
    /// Whether a loose part is stopped by the body.
    [[nodiscard]] bool blocks(const JPH::Body& body) const;
    /// Whether any of the game's queries is meant to meet a part.
    [[nodiscard]] bool blocks_queries() const;
    [[nodiscard]] const JPH::BodyFilter& filter(CollisionChannel channel) const;

private:
    struct Filter final : JPH::BodyFilter {
        [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override;

        const Channels* channels = nullptr;
        CollisionChannel channel = CollisionChannel::world;
    };

    const Fleet& fleet_;
    CollisionProfile profile_;
    Classifier classifier_;
    std::array<Filter, static_cast<std::size_t>(CollisionChannel::vehicles) + 1> filters_;
};

} // namespace crushform::jolt::detail
