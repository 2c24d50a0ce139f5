#include "rigging/pivots.hpp"

#include "core/math/quantize.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// How far from an edge a pivot may be, as shares of the part's span: along the part, and behind or before it. A part
/// that turns about a deeper one cuts into the panel beside it.
constexpr float most_along = 0.15F;
constexpr float most_deep = 0.08F;

} // namespace

std::optional<Vec3> pin_at_pivot(const PartDef& usual, const Vec3& pivot) {
    // These break off their mounts, so a pivot is no hinge: a mirror's is for folding it.
    if (usual.kind == PartKind::bumper || usual.kind == PartKind::mirror) {
        return std::nullopt;
    }
    const Vec3& axis = *usual.axis;
    const auto square_to_axis = [&](const Vec3& offset) { return offset - axis * glm::dot(offset, axis); };
    const Vec3 span = square_to_axis(*usual.latch - *usual.pin);
    const float span_m2 = glm::dot(span, span);
    // A clamshell's edge is a whole nose, and its hinge may be anywhere on that.
    const bool is_on_part = std::ranges::any_of(usual.points, [&](const Vec3& point) {
        return glm::length(square_to_axis(pivot - point)) < most_deep * glm::length(span);
    });
    for (const Vec3& edge : {*usual.pin, *usual.latch}) {
        const Vec3 offset = square_to_axis(pivot - edge);
        if (std::abs(glm::dot(offset, span)) < most_along * span_m2 &&
            (is_on_part || glm::length(glm::cross(offset, span)) < most_deep * span_m2)) {
            return detail::snap(edge + offset);
        }
    }
    return std::nullopt;
}

} // namespace crushform::rigging
