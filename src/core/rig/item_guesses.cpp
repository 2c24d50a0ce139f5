#include "core/rig/item_guesses.hpp"

#include "core/math/quantize.hpp"

#include <array>

namespace crushform::detail {
namespace {

constexpr float degree = 0.017453292F;
constexpr Vec3 left{1.0F, 0.0F, 0.0F};
constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr Vec3 ahead{0.0F, 0.0F, 1.0F};

/// On a sedan of 4.7 m and 1,700 kg. No measured figures were found, so these are chosen to fail in the right order.
struct Usual {
    float open_deg;
    float mass_kg;
    float thickness_m;
    float loosen_m;
    float detach_m;
    /// The tearing blow, as the speed that it would give the loose part.
    float tear_mps;
    float shake_off_deg;
};

/// By kind.
constexpr std::array<Usual, 6> usual{{
    {65, 25, 0.14F, 0.14F, 0.16F, 7, 2500},
    {60, 14, 0.06F, 0.50F, 0.30F, 6, 1500},
    {70, 12, 0.06F, 0.12F, 0.25F, 6, 2500},
    {25, 9, 0.12F, 0.36F, 0.50F, 9, 500},
    {40, 1.2F, 0.00F, 0.03F, 0.09F, 5, 1500},
    {40, 5, 0.05F, 0.15F, 0.30F, 6, 1000},
}};

template <typename T>
void suggest(std::optional<T>& value, const T& guess) {
    value = value.value_or(guess);
}

void make_unit(std::optional<Vec3>& direction) {
    if (std::abs(glm::length(*direction) - 1) > 1e-5F) {
        direction = glm::normalize(*direction);
    }
}

float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

/// The middle of the points that are within a tenth of the part's size of being the farthest along `way`, brought to
/// their outer corner. A part that turns about that corner moves away from the panel beside it.
Vec3 edge_toward(std::span<const Vec3> points, const Vec3& way, const Vec3& outward) {
    const auto along = [&](const Vec3& point) { return glm::dot(point, way); };
    const auto [least, most] = std::ranges::minmax(points, {}, along);
    Bounds edge;
    float outermost = std::numeric_limits<float>::lowest();
    for (const Vec3& point : points) {
        if (along(point) >= along(most) - 0.1F * (along(most) - along(least))) {
            edge.include(point);
            outermost = std::max(outermost, glm::dot(point, outward));
        }
    }
    const Vec3 outer = edge.center() + outward * (outermost - glm::dot(edge.center(), outward));
    return snap(outer + way * (along(most) - along(outer)));
}

std::vector<Vec3> fill_box(const Bounds& box) {
    std::vector<Vec3> points;
    for (int i = 0; i < 27; ++i) {
        if (const glm::ivec3 place{i % 3, i / 3 % 3, i / 9}; place != glm::ivec3{1}) {
            points.push_back(box.min + box.size() * Vec3{place} / 2.0F);
        }
    }
    return points;
}

/// How a part of its kind is mounted.
struct Mounting {
    Vec3 outward;
    /// From the latch toward the pin.
    Vec3 toward_pin;
    /// The way that the latch first moves.
    Vec3 opening;
};

Mounting usual_mounting(const PartDef& part, const Bounds& body) {
    const Vec3 offset = part.bounds.center() - body.center();
    const Vec3 size = part.bounds.size();
    const Vec3 side = left * sign_of(offset.x);
    const Vec3 end = ahead * sign_of(offset.z);
    const bool is_across = size.x > size.z;
    switch (part.kind) {
    case PartKind::door:
        return is_across ? Mounting{end, side, end} : Mounting{side, ahead, side};
    case PartKind::hood:
    case PartKind::trunk:
        // An upright tailgate hangs from its top edge.
        return size.y > size.z ? Mounting{end, up, end} : Mounting{up, -end, up};
    case PartKind::bumper:
        return is_across ? Mounting{end, -left, -up} : Mounting{side, ahead, -up};
    case PartKind::mirror:
        return {side, -side, -up};
    case PartKind::other:
        break;
    }
    const Vec3 share = glm::abs(offset) / body.size();
    const Vec3 outward = share.x > std::max(share.y, share.z) ? side : share.y > share.z ? up * sign_of(offset.y) : end;
    return {outward, is_across ? -left : ahead, outward.y > 0 ? up : -up};
}

/// The points that a part's mounts may be among. A door's are in its panel, not in the frame of its window.
std::vector<Vec3> sturdy_points(const PartDef& part) {
    std::vector<Vec3> points = part.points;
    const float belt_y = glm::mix(part.bounds.min.y, part.bounds.max.y, 0.6F);
    const auto is_above = [&](const Vec3& point) { return point.y > belt_y; };
    if (part.kind == PartKind::door && !std::ranges::all_of(points, is_above)) {
        std::erase_if(points, is_above);
    }
    return points;
}

/// A lid that is hinged at the end of the body. No crash reaches its edge at the cabin, so it is taken to be latched
/// halfway along, where it is crushed about a third as much as at the end.
bool tilts_from_end(const PartDef& part, const Bounds& body) {
    const float middle_z = part.bounds.center().z;
    return (part.kind == PartKind::hood || part.kind == PartKind::trunk) && part.outward->y > 0.7F &&
           (part.pin->z - middle_z) * sign_of(middle_z - body.center().z) > 0.25F * part.bounds.size().z;
}

void guess_hinge(PartDef& part, const Bounds& body) {
    Mounting mounting = usual_mounting(part, body);
    // A pin at the other edge makes a rear-hinged door, or a tailgate that drops.
    if (part.pin && glm::dot(*part.pin - part.bounds.center(), mounting.toward_pin) < 0) {
        mounting.toward_pin = -mounting.toward_pin;
    }
    suggest(part.outward, mounting.outward);
    suggest(part.axis, glm::cross(mounting.opening, mounting.toward_pin));
    make_unit(part.outward);
    make_unit(part.axis);
    const std::vector<Vec3> points = sturdy_points(part);
    suggest(part.pin, edge_toward(points, mounting.toward_pin, mounting.outward));
    if (tilts_from_end(part, body)) {
        suggest(part.latch, snap(part.bounds.center()));
    }
    const Vec3 arm = part.bounds.center() - *part.pin;
    const Vec3 across = arm - *part.axis * glm::dot(arm, *part.axis);
    const bool is_usual = glm::length(across) < 1e-3F || glm::dot(glm::normalize(across), mounting.toward_pin) < -0.7F;
    suggest(part.latch,
            edge_toward(points, is_usual ? -mounting.toward_pin : glm::normalize(across), mounting.outward));
}

/// The corners and the middles of the sides of a pane that leans in toward the roof.
std::vector<Vec3> guess_frame(const PaneDef& pane, const Bounds& body) {
    const Vec3 center = pane.bounds.center();
    const Vec3 half = pane.bounds.size() / 2.0F;
    const Vec3 inward = glm::sign(body.center() - center);
    const bool is_side = pane.kind == PaneKind::side;
    const Vec3 level = half * (is_side ? ahead : left);
    const Vec3 rising = half * (is_side ? Vec3{inward.x, 1, 0} : Vec3{0, 1, inward.z != 0 ? inward.z : 1});
    std::vector<Vec3> frame;
    for (const int i : {0, 1, 2, 5, 8, 7, 6, 3}) {
        const glm::ivec2 place{i % 3 - 1, i / 3 - 1};
        frame.push_back(center + level * static_cast<float>(place.x) + rising * static_cast<float>(place.y));
    }
    return frame;
}

/// The normal of the largest triangle that the points make, roughly.
Vec3 plane_normal(std::span<const Vec3> points, const Vec3& center, const Vec3& outside) {
    const Vec3 longest =
        std::ranges::max(points, {}, [&](const Vec3& point) { return glm::distance(point, center); }) - center;
    Vec3 sum{0.0F};
    for (const Vec3& point : points) {
        const Vec3 area = glm::cross(longest, point - center);
        sum += area * sign_of(glm::dot(area, sum == Vec3{0.0F} ? outside : sum));
    }
    return glm::length(sum) > 1e-9F ? sum * sign_of(glm::dot(sum, outside)) / glm::length(sum) : up;
}

} // namespace

void complete_part(PartDef& part, const Bounds& body, float body_mass_kg) {
    if (part.points.empty()) {
        part.points = fill_box(part.bounds);
    }
    for (const Vec3& point : part.points) {
        part.bounds.include(point);
    }
    guess_hinge(part, body);

    const Usual& kind = usual[static_cast<int>(part.kind)];
    // A smaller car of the same build is crushed less, by about the root of its length.
    const float scale = std::sqrt(body.size().z / 4.7F);
    suggest(part.open_angle_rad, kind.open_deg * degree);
    suggest(part.mass_kg, std::max(snap(kind.mass_kg * body_mass_kg / 1700, 1.0F / 64), 0.01F));
    suggest(part.thickness_m, snap(kind.thickness_m * scale));
    suggest(part.loosen_crush_m, snap(kind.loosen_m * scale * (tilts_from_end(part, body) ? 0.33F : 1.0F)));
    suggest(part.detach_crush_m, snap(kind.detach_m * scale));
    suggest(part.tear_impulse_ns, kind.tear_mps * *part.mass_kg);
    suggest(part.shake_off_rad, kind.shake_off_deg * degree);
}

void complete_pane(PaneDef& pane, const Bounds& body) {
    if (pane.frame.empty()) {
        pane.frame = guess_frame(pane, body);
    }
    Vec3 center{0.0F};
    for (const Vec3& point : pane.frame) {
        pane.bounds.include(point);
        center += point / static_cast<float>(pane.frame.size());
    }
    const Vec3 offset = pane.bounds.center() - body.center();
    const std::array outside{up + ahead, Vec3{offset.x, 0, 0.05F * offset.z}, up - ahead, up};
    suggest(pane.normal, plane_normal(pane.frame, center, outside[static_cast<int>(pane.kind)]));
    make_unit(pane.normal);
    suggest(pane.laminated, pane.kind == PaneKind::windshield);
}

} // namespace crushform::detail
