#pragma once

#include "jolt/fleet.hpp"

#include <Jolt/Physics/Collision/PhysicsMaterial.h>

#include <string>

namespace crushform::jolt::detail {

/// Tells the world where wheels are, and what they roll on.
class WheelReports {
public:
    WheelReports(World& world, const JPH::PhysicsSystem& physics, const Fleet& fleet)
        : world_(world), physics_(physics), fleet_(fleet) {}

    void name_material(const JPH::PhysicsMaterial* material, std::string surface);

    /// After a physics step, whose last collision step was this long.
    void report(Chassis& chassis, float collision_step_s);

private:
    struct NamedMaterial {
        /// Keeps its address from passing to another.
        JPH::RefConst<JPH::PhysicsMaterial> material;
        std::string surface;
    };

    [[nodiscard]] std::string_view surface_under(const JPH::Wheel& wheel) const;

    World& world_;
    const JPH::PhysicsSystem& physics_;
    const Fleet& fleet_;
    std::map<const JPH::PhysicsMaterial*, NamedMaterial> names_;
};

} // namespace crushform::jolt::detail
