#include "core/stream/change.hpp"

#include "core/math/quantize.hpp"
#include "core/stream/bytes.hpp"

namespace crushform::detail {
namespace {

/// The first byte. A recorded stream holds these numbers, so none may change its meaning.
enum class Kind : std::uint8_t { hit = 1, repair = 2, part = 3, pane = 4, light = 5 };

constexpr float energy_unit_j = 0.25F;
constexpr float cap_unit_m = 1.0F / 128.0F;
constexpr std::uint8_t no_cap = 255;
/// For values from -1 to 1, with both ends and zero exact.
constexpr float fraction_unit = 1.0F / 16384.0F;
constexpr float strength_unit = 1.0F / 256.0F;
constexpr float farthest_point_m = 31.0F;

using Writer = ByteWriter<std::byte*>;
using Pair = std::array<std::int16_t, 2>;

Writer writer_of(Change& change, Kind kind) {
    Writer writer{std::as_writable_bytes(std::span{change.bytes}).data()};
    writer.put(static_cast<std::uint8_t>(kind));
    return writer;
}

void put_point(Writer& writer, const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
        writer.put(quantize<std::int16_t>(point[axis], position_unit_m));
    }
}

Vec3 get_point(ByteReader& reader) {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = static_cast<float>(reader.get<std::int16_t>()) * position_unit_m;
    }
    return point;
}

float to_fraction(std::int16_t units) {
    return glm::clamp(static_cast<float>(units) * fraction_unit, -1.0F, 1.0F);
}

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

/// Two unit vectors across a direction.
std::array<Vec3, 2> basis_across(const Vec3& direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    return {first, glm::cross(direction, first)};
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

/// Only the line through the point matters, so a far one, such as a gun's muzzle, slides along it into range.
Vec3 point_in_range(const Impact& impact) {
    if (glm::all(glm::lessThan(glm::abs(impact.point), Vec3{farthest_point_m}))) {
        return impact.point;
    }
    const glm::dvec3 point{impact.point};
    const glm::dvec3 direction = glm::normalize(glm::dvec3{impact.direction});
    return Vec3{glm::clamp(point - direction * glm::dot(point, direction), -1e6, 1e6)};
}

Hit decode_hit(ByteReader& reader) {
    Hit hit;
    Impact& impact = hit.impact;
    impact.point = get_point(reader);
    impact.direction = decode_direction({reader.get<std::int16_t>(), reader.get<std::int16_t>()});
    impact.striker.axis = decode_axis(reader.get<std::int16_t>(), impact.direction);
    for (float* size : {&impact.striker.half_length_m, &impact.striker.half_width_m, &impact.striker.radius_m}) {
        *size = static_cast<float>(reader.get<std::uint16_t>()) * position_unit_m;
    }
    impact.energy_j = static_cast<float>(reader.get<std::uint32_t>()) * energy_unit_j;
    if (const auto cap = reader.get<std::uint8_t>(); cap != no_cap) {
        hit.max_crush_m = static_cast<float>(cap) * cap_unit_m;
    }
    return hit;
}

Repair decode_repair(ByteReader& reader) {
    Repair repair{.fraction = std::max(to_fraction(reader.get<std::int16_t>()), 0.0F)};
    const bool has_region = reader.get<std::uint8_t>() != 0;
    const Bounds region{get_point(reader), get_point(reader)};
    repair.region = has_region ? std::optional{region} : std::nullopt;
    for (std::optional<int>* item : {&repair.part, &repair.pane, &repair.light}) {
        const int number = reader.get<std::uint16_t>();
        *item = number > 0 ? std::optional{number - 1} : std::nullopt;
    }
    return repair;
}

float get_strength(ByteReader& reader) {
    return static_cast<float>(reader.get<std::uint16_t>()) * strength_unit;
}

Result<ChangeValue> decode_part_change(ByteReader& reader) {
    const PartChange change{reader.get<std::uint16_t>(),
                            static_cast<Phase>(reader.get<std::uint8_t>()),
                            static_cast<PartReason>(reader.get<std::uint8_t>()),
                            get_strength(reader),
                            reader.get<std::uint8_t>() != 0,
                            reader.get<std::uint8_t>() != 0};
    if (change.phase > Phase::gone || change.reason > PartReason::time) {
        return Error{
            "the change gives a part an unknown state; it is corrupt, or was recorded by a newer version of Crushform"};
    }
    return ChangeValue{change};
}

PaneBlow decode_pane_blow(ByteReader& reader) {
    return {reader.get<std::uint16_t>(),
            {reader.get<std::int16_t>(), reader.get<std::int16_t>(), reader.get<std::int16_t>()},
            reader.get<std::uint16_t>(),
            reader.get<std::uint16_t>()};
}

} // namespace

bool is_usable(const Impact& impact) {
    const Striker& striker = impact.striker;
    return is_finite(impact.point) && is_finite(impact.direction) && impact.direction != Vec3{0.0F} &&
           std::isfinite(impact.energy_j) && is_finite(striker.axis) &&
           is_finite({striker.half_length_m, striker.half_width_m, striker.radius_m});
}

Change encode_hit(const Impact& impact, std::optional<float> max_crush_m) {
    Change change;
    Writer writer = writer_of(change, Kind::hit);
    put_point(writer, point_in_range(impact));
    const Pair direction = encode_direction(impact.direction);
    writer.put(direction[0]);
    writer.put(direction[1]);
    writer.put(encode_axis(impact.striker.axis, decode_direction(direction)));
    for (const float size : {impact.striker.half_length_m, impact.striker.half_width_m, impact.striker.radius_m}) {
        writer.put(quantize<std::uint16_t>(size, position_unit_m));
    }
    writer.put(quantize<std::uint32_t>(impact.energy_j, energy_unit_j));
    // Rounded down, so that the cap is never passed.
    writer.put(max_crush_m ? static_cast<std::uint8_t>(clamp_or_low(*max_crush_m / cap_unit_m, 0.0F, no_cap)) : no_cap);
    return change;
}

Change encode(const Repair& repair) {
    Change change;
    Writer writer = writer_of(change, Kind::repair);
    writer.put(quantize<std::int16_t>(clamp_or_low(repair.fraction, 0.0F, 1.0F), fraction_unit));
    writer.put(static_cast<std::uint8_t>(repair.region.has_value()));
    put_point(writer, repair.region ? repair.region->min : Vec3{0.0F});
    put_point(writer, repair.region ? repair.region->max : Vec3{0.0F});
    for (const std::optional<int>& item : {repair.part, repair.pane, repair.light}) {
        writer.put(static_cast<std::uint16_t>(item.value_or(-1) + 1));
    }
    return change;
}

Change encode(const PartChange& change) {
    Change encoded;
    Writer writer = writer_of(encoded, Kind::part);
    writer.put(static_cast<std::uint16_t>(change.part));
    writer.put(static_cast<std::uint8_t>(change.phase));
    writer.put(static_cast<std::uint8_t>(change.reason));
    writer.put(quantize<std::uint16_t>(change.strength, strength_unit));
    writer.put(static_cast<std::uint8_t>(change.hangs_from_latch));
    writer.put(static_cast<std::uint8_t>(change.opens));
    return encoded;
}

Change encode(const PaneBlow& blow) {
    Change change;
    Writer writer = writer_of(change, Kind::pane);
    writer.put(static_cast<std::uint16_t>(blow.pane));
    for (int axis = 0; axis < 3; ++axis) {
        writer.put(blow.point[axis]);
    }
    writer.put(blow.wear);
    writer.put(blow.bend);
    return change;
}

Change encode(const LightBreak& breakage) {
    Change change;
    Writer writer = writer_of(change, Kind::light);
    writer.put(static_cast<std::uint16_t>(breakage.light));
    writer.put(quantize<std::uint16_t>(breakage.strength, strength_unit));
    return change;
}

Result<ChangeValue> decode(const Change& change) {
    ByteReader reader{std::as_bytes(std::span{change.bytes})};
    switch (static_cast<Kind>(reader.get<std::uint8_t>())) {
    case Kind::hit:
        return ChangeValue{decode_hit(reader)};
    case Kind::repair:
        return ChangeValue{decode_repair(reader)};
    case Kind::part:
        return decode_part_change(reader);
    case Kind::pane:
        return ChangeValue{decode_pane_blow(reader)};
    case Kind::light:
        return ChangeValue{LightBreak{reader.get<std::uint16_t>(), get_strength(reader)}};
    }
    return Error{"the change is of an unknown kind, " + std::to_string(change.bytes[0]) +
                 "; it is corrupt, or was recorded by a newer version of Crushform"};
}

} // namespace crushform::detail
