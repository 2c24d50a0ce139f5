#pragma once

#include <crushform/atlas.hpp>
#include <crushform/settings.hpp>

#include <memory_resource>

/// Which bodies keep their look on this machine. None of this needs a world.
namespace crushform::detail {

/// One body's claim to be drawn with its dents, or with its dirt.
struct Claim {
    std::uint32_t body = 0;
    /// Whether it is culled now, and after `decide`, whether it is to be.
    bool is_culled = false;
    bool on_screen = false;
    float distance_m = 0.0F;
};

/// For a body within a sphere. One that is shown counts as larger, so that it does not flicker at a screen's edge.
Claim make_claim(std::uint32_t body, bool is_culled, const Vec3& center, float radius_m,
                 std::span<const Viewpoint> viewpoints);

/// A limit of 0 is none. It reorders the claims.
void decide(std::span<Claim> claims, float distance_cm, int max_bodies);

inline bool limits_anything(const CullingSettings& settings) {
    return settings.dents_distance_cm > 0 || settings.dents_max_bodies > 0 || settings.dirt_distance_cm > 0 ||
           settings.dirt_max_bodies > 0;
}

} // namespace crushform::detail
