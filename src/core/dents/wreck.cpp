#include "core/dents/wreck.hpp"

#include "core/math/quantize.hpp"

namespace crushform::detail {
namespace {

/// The speed of the worst crash of the worst wreck.
constexpr float worst_speed_mps = 19.0F;

/// The first crashes are the hardest, and come from where real ones mostly do.
constexpr std::array<Vec3, 8> usual_directions{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {1, 0, 0}, {0, -1, 0}}};

} // namespace

WreckPlan::WreckPlan(const Rig& rig, std::uint64_t seed, float severity)
    : rig_(rig), random_(seed), severity_(clamp_or_low(severity, 0.0F, 1.0F)),
      count_(severity_ > 0 ? 3 + static_cast<int>(5 * severity_) : 0) {}

std::optional<Impact> WreckPlan::next() {
    if (done_ == count_) {
        return std::nullopt;
    }
    // Braces fix the order in which the numbers are drawn.
    const auto draw = [&](const Vec3& size) {
        return Vec3{random_.between(-size.x, size.x), random_.between(-size.y, size.y),
                    random_.between(-size.z, size.z)};
    };
    Vec3 usual = usual_directions[done_];
    usual.x *= random_.between(0, 1) < 0.5F ? -1.0F : 1.0F;
    const Vec3 direction = usual + draw({0.35F, 0.08F, 0.35F});
    const Vec3 size = rig_.bounds().size();
    const Vec3 point = rig_.bounds().center() - usual * size / 2.0F + draw(size * Vec3{0.4F, 0.1F, 0.3F});
    const float room_to_crumple = usual.z != 0 ? 1.0F : 0.55F;
    const float speed = worst_speed_mps * severity_ * room_to_crumple * random_.between(done_ == 0 ? 0.8F : 0.4F, 1.0F);
    const bool is_pole = random_.between(0, 1) < 0.35F && usual.y == 0;
    const float width = size.x * random_.between(0.3F, 1.0F);
    ++done_;
    return Impact{.point = point,
                  .direction = direction,
                  .energy_j = rig_.def().mass_kg * speed * speed * (is_pole ? 0.3F : 0.5F),
                  .striker = is_pole ? Striker::cylinder({0, 1, 0}, 0.15F) : Striker::plane({0, 1, 0}, size.y, width)};
}

} // namespace crushform::detail
