#include "core/atlas/culling.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <tuple>

namespace crushform::detail {
namespace {

/// A culled body counts as this much farther than it is, so that one at a limit, or level with another, stays as it is.
constexpr float reluctance = 1.05F;
constexpr float shown_growth = 1.5F;

bool is_on_screen(const Mat4& world_to_clip, const Vec3& center, float radius_m) {
    const Mat4 rows = glm::transpose(world_to_clip);
    return std::ranges::none_of(
        std::array{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3]},
        [&](const Vec4& plane) { return glm::dot(plane, Vec4{center, 1.0F}) < -radius_m * glm::length(Vec3{plane}); });
}

} // namespace

Claim make_claim(std::uint32_t body, bool is_culled, const Vec3& center, float radius_m,
                 std::span<const Viewpoint> viewpoints) {
    Claim claim{body, is_culled, false, std::numeric_limits<float>::max()};
    for (const Viewpoint& viewpoint : viewpoints) {
        claim.distance_m =
            std::min(claim.distance_m, glm::distance(viewpoint.position, center) * (is_culled ? reluctance : 1.0F));
        claim.on_screen = claim.on_screen ||
                          is_on_screen(viewpoint.world_to_clip, center, radius_m * (is_culled ? 1.0F : shown_growth));
    }
    return claim;
}

void decide(std::span<Claim> claims, float distance_cm, int max_bodies) {
    for (Claim& claim : claims) {
        claim.is_culled = distance_cm > 0 && claim.distance_m * 100 > distance_cm;
    }
    if (max_bodies > 0 && std::ssize(claims) > max_bodies) {
        std::ranges::nth_element(claims, claims.begin() + max_bodies, {}, [](const Claim& claim) {
            return std::tuple{claim.is_culled, !claim.on_screen, claim.distance_m, claim.body};
        });
        for (Claim& claim : claims.subspan(max_bodies)) {
            claim.is_culled = true;
        }
    }
}

} // namespace crushform::detail
