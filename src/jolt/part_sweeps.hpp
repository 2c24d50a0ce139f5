#pragma once

#include "jolt/hull_probe.hpp"
#include "jolt/listener.hpp"

namespace crushform::jolt::detail {

/// Tells the world what its swinging and held parts touch. They are no bodies in Jolt, so they push nothing.
class PartSweeps {
public:
    PartSweeps(World& world, const JPH::PhysicsSystem& physics, const Fleet& fleet, const Channels& channels,
               Listener& listener)
        : world_(world), physics_(physics), fleet_(fleet), channels_(channels), listener_(listener) {}

    /// For the step that Jolt has just taken.
    void report_touches(float dt_s);

private:
    using Shapes = std::map<std::uint64_t, JPH::RefConst<JPH::Shape>>;

    void sweep(const PartSweep& sweep, const Chassis& chassis, const JPH::Shape& shape, float dt_s);
    [[nodiscard]] std::vector<HullTouch> find(const PartSweep& sweep, const JPH::Body& own,
                                              const HullProbe& probe) const;

    World& world_;
    const JPH::PhysicsSystem& physics_;
    const Fleet& fleet_;
    const Channels& channels_;
    Listener& listener_;
    /// The hulls of the latest step, by key.
    Shapes shapes_;
};

} // namespace crushform::jolt::detail
