#include "core/parts/guide.hpp"

#include <algorithm>

namespace crushform::detail {
namespace {

constexpr float easing_per_s = 8.0F;
/// By this age, easing has left too little for anyone to see the last jump.
constexpr float settling_s = 0.6F;
/// Word of a moving part that is older than this says nothing of where it is.
constexpr float stale_s = 0.25F;

float share_of(float dt_s) {
    return easing_per_s * dt_s / (1 + easing_per_s * dt_s);
}

} // namespace

void Guide::lead(Hinge& hinge, bool is_jolted, float dt_s) {
    age_s = rests && is_jolted ? 0.0F : age_s + dt_s;
    if (rests ? is_jolted : age_s > stale_s) {
        return;
    }
    const float share = rests && age_s > settling_s ? 1.0F : share_of(dt_s);
    hinge.angle_rad = glm::mix(hinge.angle_rad, angle_rad, share);
    hinge.speed_radps *= rests ? 1 - share : 1.0F;
}

void Guide::lead(Motion& fallen, float dt_s) {
    age_s += dt_s;
    if (age_s > 2 * settling_s) {
        fallen = {place};
        return;
    }
    const Quat& from = fallen.pose.rotation;
    const Quat to = glm::dot(from, place.rotation) < 0 ? -place.rotation : place.rotation;
    fallen = {{glm::mix(fallen.pose.position, place.position, share_of(dt_s)),
               glm::normalize(from + (to - from) * share_of(dt_s))}};
}

} // namespace crushform::detail
