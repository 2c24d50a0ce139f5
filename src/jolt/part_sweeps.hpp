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

    /// For the step that Jolt has just taken. Returns the number of vehicles that have parts to sweep.
    std::size_t begin(float dt_s);
    /// Several threads may each sweep one vehicle's at once.
    void sweep(std::size_t vehicle);
    void report();

private:
    struct Swept {
        const PartSweep* asked;
        HullProbe probe;
        JPH::AABox box;
        bool is_held;
    };

    [[nodiscard]] std::optional<Swept> prepare(const PartSweep& asked, Chassis& chassis) const;
    void find(const Swept& swept, const JPH::Body& own, const JPH::Body& other, HullTouches& touches) const;
    void translate(const Swept& swept, const Chassis& chassis, const HullTouches& found,
                   std::vector<PartTouch>& touches) const;

    World& world_;
    const JPH::PhysicsSystem& physics_;
    const Fleet& fleet_;
    const Channels& channels_;
    Listener& listener_;
    float dt_s_ = 0.0F;
    std::span<const PartSweep> asked_;
    /// Where each vehicle's run of those starts, and where the last ends.
    std::vector<std::size_t> starts_;
    /// At least one list for each that was asked.
    std::vector<std::vector<PartTouch>> touches_;
};

} // namespace crushform::jolt::detail
