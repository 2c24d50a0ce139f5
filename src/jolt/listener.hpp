#pragma once

#include "jolt/channels.hpp"
#include "jolt/mover.hpp"

#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <map>
#include <mutex>
#include <set>

namespace crushform::jolt::detail {

/// Two Jolt bodies, the lesser first.
using BodyPair = std::pair<JPH::BodyID, JPH::BodyID>;

inline BodyPair pair_of(JPH::BodyID first, JPH::BodyID second) {
    return first < second ? BodyPair{first, second} : BodyPair{second, first};
}

/// A vehicle and something that Jolt found it touching, as they were before Jolt pushed them apart.
struct Touch {
    /// The vehicle is first.
    std::array<Mover, 2> movers;
    /// From the deepest manifold.
    JPH::Vec3 normal;
    std::array<JPH::Vec3, 2> arms;
    float depth_m;
    float friction;
};

/// Stands in front of the game's contact listener for as long as it lives. The game hears nothing of fallen parts,
/// whose bodies it does not know.
class Listener final : public JPH::ContactListener {
public:
    Listener(JPH::PhysicsSystem& physics, const Fleet& fleet, const Channels& channels);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() override;

    /// Jolt will leave these pairs unsolved in the coming step.
    void begin_step(std::set<BodyPair> crumpling);
    /// The other pairs that touched, in an order that does not depend on threads.
    std::map<BodyPair, Touch>& touches() { return touches_; }

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

private:
    [[nodiscard]] bool has_part(JPH::BodyID first, JPH::BodyID second) const {
        return fleet_.parts.contains(first) || fleet_.parts.contains(second);
    }
    void hear(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
              JPH::ContactSettings& settings);

    JPH::PhysicsSystem& physics_;
    const Fleet& fleet_;
    const Channels& channels_;
    JPH::ContactListener* games_;
    std::set<BodyPair> crumpling_;
    /// The parts of this step and the one before: Jolt ends a destroyed body's contacts in the next step.
    std::array<std::set<JPH::BodyID>, 2> recent_parts_;
    std::mutex touches_mutex_;
    std::map<BodyPair, Touch> touches_;
};

} // namespace crushform::jolt::detail
