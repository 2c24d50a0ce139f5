#include "core/stream/change.hpp"

#include "core/math/quantize.hpp"
#include "core/stream/bytes.hpp"
#include "core/stream/directions.hpp"

namespace crushform::detail {
namespace {

/// The first byte. A recorded stream holds these numbers, so none may change its meaning.
enum class Kind : std::uint8_t {
    hit = 1,
    repair = 2,
    part = 3,
    pane = 4,
    light = 5,
    scrape = 6,
    puncture = 7,
    dirt = 8
};

constexpr float energy_unit_j = 0.25F;
constexpr float cap_unit_m = 1.0F / 128.0F;
constexpr std::uint8_t no_cap = 255;
constexpr float strength_unit = 1.0F / 256.0F;
constexpr float work_unit_j = 2.0F;
constexpr float slide_unit_mps = 0.5F;
constexpr float duration_unit_s = 1.0F / 240.0F;
constexpr float farthest_point_m = 31.0F;

using Writer = ByteWriter<std::byte*>;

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
    for (std::optional<int>* item : {&repair.part, &repair.pane, &repair.light, &repair.tire}) {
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

/// To within a degree.
void put_rough_direction(Writer& writer, const Vec3& direction) {
    for (const std::int16_t units : encode_direction(direction)) {
        writer.put(quantize<std::int8_t>(units, 256));
    }
}

Vec3 get_rough_direction(ByteReader& reader) {
    const auto next = [&] { return static_cast<std::int16_t>(256 * reader.get<std::int8_t>()); };
    return decode_direction({next(), next()});
}

Scrape decode_scrape(ByteReader& reader) {
    Scrape scrape;
    scrape.touched.include(get_point(reader));
    scrape.touched.include(get_point(reader));
    scrape.normal = get_rough_direction(reader);
    scrape.slide_mps = get_rough_direction(reader);
    scrape.slide_mps *= static_cast<float>(reader.get<std::uint8_t>()) * slide_unit_mps;
    scrape.work_j = static_cast<float>(reader.get<std::uint16_t>()) * work_unit_j;
    scrape.duration_s = static_cast<float>(reader.get<std::uint8_t>()) * duration_unit_s;
    return scrape;
}

Result<ChangeValue> decode_dirt_edit(ByteReader& reader) {
    DirtEdit edit{static_cast<DirtEdit::Action>(reader.get<std::uint8_t>())};
    const int channel = reader.get<std::uint8_t>();
    const int side = reader.get<std::uint8_t>();
    if (edit.action > DirtEdit::Action::add || channel > dirt_channel_count || side > zone_count) {
        return Error{"the change does something unknown to dirt; it is corrupt, or was recorded by a newer version of "
                     "Crushform"};
    }
    edit.channel = channel > 0 ? std::optional{static_cast<DirtChannel>(channel - 1)} : std::nullopt;
    edit.place.side = side > 0 ? std::optional{static_cast<Zone>(side - 1)} : std::nullopt;
    edit.amount = std::max(to_fraction(reader.get<std::int16_t>()), 0.0F);
    if (reader.get<std::uint8_t>() != 0) {
        edit.place.spot = {get_point(reader), static_cast<float>(reader.get<std::uint16_t>()) * position_unit_m};
    }
    return ChangeValue{edit};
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
    for (const std::optional<int>& item : {repair.part, repair.pane, repair.light, repair.tire}) {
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
    writer.put(static_cast<std::uint8_t>(change.closes));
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

Change encode(const Scrape& scrape) {
    Change change;
    Writer writer = writer_of(change, Kind::scrape);
    put_point(writer, scrape.touched.min);
    put_point(writer, scrape.touched.max);
    put_rough_direction(writer, scrape.normal);
    put_rough_direction(writer, scrape.slide_mps != Vec3{0.0F} ? scrape.slide_mps : Vec3{0, 0, 1});
    writer.put(quantize<std::uint8_t>(std::max(glm::length(scrape.slide_mps), slide_unit_mps), slide_unit_mps));
    writer.put(quantize<std::uint16_t>(scrape.work_j, work_unit_j));
    writer.put(quantize<std::uint8_t>(std::max(scrape.duration_s, duration_unit_s), duration_unit_s));
    return change;
}

Change encode(const Puncture& puncture) {
    Change change;
    writer_of(change, Kind::puncture).put(static_cast<std::uint16_t>(puncture.wheel));
    return change;
}

Change encode(const DirtEdit& edit) {
    Change change;
    Writer writer = writer_of(change, Kind::dirt);
    writer.put(static_cast<std::uint8_t>(edit.action));
    writer.put(static_cast<std::uint8_t>(edit.channel ? static_cast<int>(*edit.channel) + 1 : 0));
    writer.put(static_cast<std::uint8_t>(edit.place.side ? static_cast<int>(*edit.place.side) + 1 : 0));
    writer.put(quantize<std::int16_t>(clamp_or_low(edit.amount, 0.0F, 1.0F), fraction_unit));
    writer.put(static_cast<std::uint8_t>(edit.place.spot.has_value()));
    if (edit.place.spot) {
        put_point(writer, edit.place.spot->center);
        writer.put(quantize<std::uint16_t>(edit.place.spot->radius_m, position_unit_m));
    }
    return change;
}

bool fits(const ChangeValue& value, const RigDef& rig) {
    Repair names = std::holds_alternative<Repair>(value) ? std::get<Repair>(value) : Repair{};
    if (const auto* change = std::get_if<PartChange>(&value)) {
        names.part = change->part;
    } else if (const auto* blow = std::get_if<PaneBlow>(&value)) {
        names.pane = blow->pane;
    } else if (const auto* breakage = std::get_if<LightBreak>(&value)) {
        names.light = breakage->light;
    } else if (const auto* puncture = std::get_if<Puncture>(&value)) {
        names.tire = puncture->wheel;
    }
    return names.part.value_or(-1) < std::ssize(rig.parts) && names.pane.value_or(-1) < std::ssize(rig.panes) &&
           names.light.value_or(-1) < std::ssize(rig.lights) && names.tire.value_or(-1) < std::ssize(rig.wheels);
}

bool is_hit(const Change& change) {
    return change.bytes[0] == static_cast<std::uint8_t>(Kind::hit);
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
    case Kind::scrape:
        return ChangeValue{decode_scrape(reader)};
    case Kind::puncture:
        return ChangeValue{Puncture{reader.get<std::uint16_t>()}};
    case Kind::dirt:
        return decode_dirt_edit(reader);
    }
    return Error{"the change is of an unknown kind, " + std::to_string(change.bytes[0]) +
                 "; it is corrupt, or was recorded by a newer version of Crushform"};
}

} // namespace crushform::detail
