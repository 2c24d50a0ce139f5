#include <crushform/network.hpp>

#include "core/math/hash.hpp"
#include "core/math/quantize.hpp"
#include "core/rig/tables.hpp"

#include <bit>

namespace crushform {

std::uint64_t fingerprint(const Rig& rig, const Profile& profile) {
    const detail::RigTables& tables = rig.tables();
    detail::Hash hash;
    const auto add = [&](std::initializer_list<float> values) {
        for (const float value : values) {
            // Adding zero makes a negative zero positive.
            hash.add(std::bit_cast<std::uint32_t>(value + 0.0F));
        }
    };
    for (const Vec3& vector : {Vec3{tables.grid.counts}, tables.grid.origin, tables.grid.cell}) {
        add({vector.x, vector.y, vector.z});
    }
    for (int zone = 0; zone < zone_count; ++zone) {
        const detail::Outline& outline = tables.outlines[zone];
        for (int sample = 0; sample < outline.count(); ++sample) {
            const Vec3 point = outline.point(sample);
            add({point.x, point.y, point.z});
        }
        const ZoneProfile& own = detail::zone_profile(profile, static_cast<Zone>(zone));
        add({tables.crumple_m[zone], own.onset_n_per_m, own.stiffness_n_per_m2, own.max_crush});
    }
    for (const detail::Buckling& buckling : tables.buckling) {
        for (const std::vector<std::int16_t>& folds : buckling.fold) {
            for (const std::int16_t fold : folds) {
                hash.add(static_cast<std::uint16_t>(fold));
            }
        }
    }
    add({profile.skirt_m, profile.buckling, profile.part_strength, profile.glass_strength});
    const RigDef& def = rig.def();
    for (const std::size_t count : {def.parts.size(), def.panes.size(), def.lights.size(), def.wheels.size()}) {
        hash.add(count);
    }
    // Every machine works out for itself what a repair restores.
    const auto add_item = [&](const Bounds& bounds, int carrier, std::span<const Vec3> points) {
        hash.add(carrier + 1);
        const std::array corners{bounds.min, bounds.max};
        for (const std::span<const Vec3> list : {std::span<const Vec3>{corners}, points}) {
            for (const Vec3& point : list) {
                add({detail::snap(point.x), detail::snap(point.y), detail::snap(point.z)});
            }
        }
    };
    for (const PartDef& part : def.parts) {
        add_item(part.bounds, part.parent, std::array{*part.pin, *part.latch});
        add({detail::snap(*part.loosen_crush_m), detail::snap(*part.detach_crush_m)});
    }
    for (const PaneDef& pane : def.panes) {
        add_item(pane.bounds, pane.part, pane.frame);
    }
    for (const LightDef& light : def.lights) {
        add_item(light.bounds, light.part, {});
    }
    return hash.value();
}

} // namespace crushform
