#include "core/dirt/exposure.hpp"

#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

/// The lengths of a tire's spray are for one of this radius.
constexpr float usual_radius_m = 0.33F;
/// The share of spray that misses a surface which faces only the sky.
constexpr float top_shielded = 0.8F;

/// Whether a node is at or outside the surface in its own column or one beside it. Between two columns the surface may
/// be as deep as in either.
bool is_on_side(const Grid& grid, const Outline& outline, Zone side, const glm::ivec3& node) {
    const Face face = face_of(side);
    const int own_strip = node[face.width_axis];
    const int own_level = node[face.height_axis()];
    for (int level = std::max(own_level - 1, 0); level <= std::min(own_level + 1, outline.levels - 1); ++level) {
        for (int strip = std::max(own_strip - 1, 0); strip <= std::min(own_strip + 1, outline.strips - 1); ++strip) {
            if (const int sample = level * outline.strips + strip; outline.has(sample)) {
                const int inner = grid.node_at(outline.node[sample])[face.axis];
                if (face.outward > 0 ? node[face.axis] >= inner : node[face.axis] <= inner + 1) {
                    return true;
                }
            }
        }
    }
    return false;
}

/// 1 at 0, and a half at 1.
float bell(float distance) {
    return 1 / (1 + distance * distance);
}

/// `way` is 1 for driving forward, and -1 in reverse.
float spray_share(const Vec3& rest, const WheelDef& wheel, float way, const Bounds& bounds) {
    const float scale = usual_radius_m / wheel.radius_m;
    const Vec3 from_hub = (rest - wheel.center) * scale;
    const float behind_m = -way * from_hub.z;
    const float height_m = from_hub.y + usual_radius_m;
    const float trail_m = std::max(behind_m, 0.0F);
    const float across = bell(from_hub.x / (0.5F + 0.25F * trail_m));

    const float arch = 1 - glm::smoothstep(0.38F, 0.62F, glm::length(Vec2{from_hub.y, from_hub.z}));
    // The fan rises from the contact patch, and then falls back along the sills.
    const float top_m = 0.4F + 0.3F * std::min(trail_m, 0.9F) - 0.1F * std::clamp(trail_m - 1.2F, 0.0F, 1.5F);
    const float fan = glm::smoothstep(-0.5F, 0.1F, behind_m) * bell(trail_m / 1.3F) *
                      (1 - glm::smoothstep(top_m - 0.35F, top_m + 0.35F, height_m));
    // The wake pulls spray back onto the trailing end.
    const float from_end_m = (way > 0 ? rest.z - bounds.min.z : bounds.max.z - rest.z) * scale;
    const float wake = 0.25F * bell(trail_m / 2) * (1 - glm::smoothstep(0.15F, 0.5F, from_end_m)) *
                       (1 - glm::smoothstep(0.5F, 1.2F, height_m));
    return std::max(across * across * std::max(0.7F * arch, fan), wake);
}

std::uint8_t to_byte(float share) {
    return quantize<std::uint8_t>(share, 1.0F / 255);
}

} // namespace

Exposure measure_exposure(const Grid& grid, const std::array<Outline, zone_count>& outlines, const Bounds& bounds,
                          std::span<const WheelDef> wheels) {
    Exposure exposure{.plane_size = grid.plane_size()};
    exposure.shares.resize(static_cast<std::size_t>(Exposure::spray_plane(static_cast<int>(wheels.size()), false)) *
                           grid.plane_size());
    grid.for_each_node([&](const glm::ivec3& place) {
        const Vec3 rest = grid.rest(place);
        Exposure::Node node{grid.index(place)};
        for (unsigned side = 0; side < zone_count; ++side) {
            node.sides |= static_cast<std::uint8_t>(
                is_on_side(grid, outlines[side], static_cast<Zone>(side), place) ? 1U << side : 0U);
        }
        const auto lines_its_arch = [&](const WheelDef& wheel) {
            const Vec3 from_hub = glm::max(glm::abs(rest - wheel.center) - grid.cell, 0.0F);
            return from_hub.x < wheel.width_m && glm::length(Vec2{from_hub.y, from_hub.z}) < 1.3F * wheel.radius_m;
        };
        if (node.sides == 0 && std::ranges::none_of(wheels, lines_its_arch)) {
            return;
        }
        // Seen from above, the widest point of a door counts as the top.
        const float height = (rest.y - bounds.min.y) / bounds.size().y;
        const float sky = node.is_on(Zone::top) ? glm::smoothstep(0.25F, 0.55F, height) : 0.0F;
        const bool is_underneath = (node.sides & ~(1U << static_cast<unsigned>(Zone::bottom))) == 0;
        const auto set = [&](int plane, float share) {
            exposure.shares[plane * exposure.plane_size + node.index] = to_byte(share);
        };
        exposure.nodes.push_back(node);
        set(Exposure::air_plane, 1.0F);
        set(Exposure::sky_plane, sky);
        set(Exposure::runoff_plane, is_underneath ? 0.0F : 1 - sky);
        // A low car's hood and deck are near its wheels, but its own body shields them.
        const bool faces_spray = node.is_on(Zone::left) || node.is_on(Zone::right) || node.is_on(Zone::rear);
        const float shielded = faces_spray ? 0.0F : top_shielded * sky;
        const float reached = (1 - shielded) * (1 - glm::smoothstep(0.45F, 0.9F, height));
        for (int wheel = 0; wheel < std::ssize(wheels); ++wheel) {
            for (const float way : {1.0F, -1.0F}) {
                set(Exposure::spray_plane(wheel, way < 0), reached * spray_share(rest, wheels[wheel], way, bounds));
            }
        }
    });
    return exposure;
}

} // namespace crushform::detail
