#include "core/stream/directions.hpp"

#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

/// Turns the lower half of an octahedron out over the corners of its square, and back.
Vec2 unfold(const Vec2& flat) {
    return {(1.0F - std::abs(flat.y)) * (flat.x < 0 ? -1.0F : 1.0F),
            (1.0F - std::abs(flat.x)) * (flat.y < 0 ? -1.0F : 1.0F)};
}

/// Scales a vector so that its largest component is 1, after which its squares neither overflow nor vanish.
Vec3 tame(const Vec3& vector) {
    const float largest = std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
    return largest > 0 ? vector / largest : vector;
}

/// Two unit vectors across a direction.
std::array<Vec3, 2> basis_across(const Vec3& direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    return {first, glm::cross(direction, first)};
}

} // namespace

float to_fraction(std::int16_t units) {
    return glm::clamp(static_cast<float>(units) * fraction_unit, -1.0F, 1.0F);
}

Pair encode_direction(const Vec3& any_length) {
    const Vec3 direction = tame(any_length);
    const Vec2 upper =
        Vec2{direction.x, direction.z} / (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z));
    const Vec2 flat = direction.y < 0 ? unfold(upper) : upper;
    return {quantize<std::int16_t>(flat.x, fraction_unit), quantize<std::int16_t>(flat.y, fraction_unit)};
}

Vec3 decode_direction(const Pair& units) {
    const Vec2 flat{to_fraction(units[0]), to_fraction(units[1])};
    const float up = 1.0F - std::abs(flat.x) - std::abs(flat.y);
    const Vec2 level = up < 0 ? unfold(flat) : flat;
    return glm::normalize(Vec3{level.x, up, level.y});
}

/// An axis has no sign, so half a turn is enough: t stands for (1 - |t|, t) in the basis.
std::int16_t encode_axis(const Vec3& axis, const Vec3& direction) {
    const auto [first, second] = basis_across(direction);
    const Vec2 flat{glm::dot(tame(axis), first), glm::dot(tame(axis), second)};
    const float size = std::abs(flat.x) + std::abs(flat.y);
    return quantize<std::int16_t>(size > 0 ? (flat.x < 0 ? -flat.y : flat.y) / size : 0.0F, fraction_unit);
}

Vec3 decode_axis(std::int16_t units, const Vec3& direction) {
    const auto [first, second] = basis_across(direction);
    const float turn = to_fraction(units);
    return glm::normalize(first * (1.0F - std::abs(turn)) + second * turn);
}

} // namespace crushform::detail
