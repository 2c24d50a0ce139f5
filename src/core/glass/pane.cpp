#include "core/glass/pane.hpp"

#include "core/math/quantize.hpp"

#include <glm/matrix.hpp>

namespace crushform::detail {
namespace {

/// Blows within 12 cm are one.
constexpr std::int64_t same_crack_squared = 123 * 123;

} // namespace

bool Pane::take(const PaneBlow& blow) {
    if (wear >= full_wear || blow.wear == 0) {
        return false;
    }
    const auto distance_squared = [&](const Crack& crack) {
        const glm::i64vec3 offset = glm::i64vec3{crack.point} - glm::i64vec3{blow.point};
        return crack.wear == 0 ? INT64_MAX : offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    };
    auto crack = std::ranges::min_element(cracks, {}, distance_squared);
    if (cracks.back().wear == 0 && distance_squared(*crack) > same_crack_squared) {
        crack = std::ranges::find(cracks, 0, &Crack::wear);
        crack->point = blow.point;
    }
    crack->wear = static_cast<std::uint16_t>(std::min(crack->wear + blow.wear, full_wear));
    wear = static_cast<std::uint16_t>(std::min(wear + blow.wear, full_wear));
    bend = std::max(bend, blow.bend);
    return true;
}

void Pane::add_to(Hash& hash) const {
    hash.add(wear + 65536ULL * bend);
    for (const Crack& crack : cracks) {
        const glm::u64vec3 bits{glm::u16vec3{crack.point}};
        hash.add(bits.x | bits.y << 16U | bits.z << 32U | std::uint64_t{crack.wear} << 48U);
    }
}

GlassData make_glass_data(const Pane& pane, const PaneDef& def, const Mat4& mesh_to_body) {
    const Mat4 body_to_mesh = glm::inverse(mesh_to_body);
    const float size = glm::length(def.bounds.size()) * std::cbrt(std::abs(glm::determinant(body_to_mesh)));
    GlassData data{};
    for (std::size_t i = 0; i < pane.cracks.size() && pane.cracks[i].wear > 0; ++i) {
        const Vec4 point = body_to_mesh * Vec4{Vec3{pane.cracks[i].point} * position_unit_m, 1.0F};
        // Cracks run with their own blow, and a little further with each of the others.
        const float wear =
            (0.75F * static_cast<float>(pane.cracks[i].wear) + 0.25F * static_cast<float>(pane.wear)) / full_wear;
        std::ranges::copy(std::array{point.x, point.y, point.z, 0.7F * size * std::sqrt(wear)}, data.begin() + 4 * i);
    }
    data[3] *= pane.state() == PaneState::shattered ? -1.0F : 1.0F;
    return data;
}

} // namespace crushform::detail
