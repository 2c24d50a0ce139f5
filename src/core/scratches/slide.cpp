#include "core/scratches/slide.hpp"

#include "core/math/quantize.hpp"

#include <utility>

namespace crushform::detail {
namespace {

/// Slower than this, a resting body creeps or trembles.
constexpr float slowest_slide_mps = 0.3F;
/// Contacts whose normals have a cosine above this are on one face.
constexpr float same_face = 0.8F;

void include(Bounds& bounds, const Bounds& other) {
    if (!other.empty()) {
        bounds.include(other.min);
        bounds.include(other.max);
    }
}

} // namespace

bool Slide::is_sliding(const Contact& contact) {
    const float speed_mps = glm::length(contact.slide_mps);
    return contact.friction_j > 0 && contact.friction_j < 1e12F && speed_mps > slowest_slide_mps && speed_mps < 1e6F &&
           is_finite(contact.touched.min) && is_finite(contact.touched.max) &&
           std::isnormal(glm::length(contact.impact.direction));
}

std::optional<Scrape> Slide::add(const Contact& contact) {
    const Vec3 normal = -glm::normalize(contact.impact.direction);
    std::optional<Scrape> ended;
    if (!touched_.empty() || !touched_before_.empty()) {
        if (is_pending() && glm::dot(normal, glm::normalize(gathered_.normal)) < same_face) {
            ended = take();
        }
        if (glm::dot(normal, last_normal_) < same_face) {
            touched_ = touched_before_ = {};
        }
    }
    last_normal_ = normal;
    include(touched_, contact.touched.empty() ? Bounds{contact.impact.point, contact.impact.point} : contact.touched);
    include(gathered_.touched, touched_);
    include(gathered_.touched, touched_before_);
    gathered_.normal += normal * contact.friction_j;
    gathered_.slide_mps += contact.slide_mps * contact.friction_j;
    gathered_.work_j += contact.friction_j;
    return ended;
}

std::optional<Scrape> Slide::finish_step(float dt_s, float interval_s) {
    gathered_.duration_s += touched_.empty() ? 0.0F : dt_s;
    touched_before_ = std::exchange(touched_, {});
    wait_s_ -= dt_s;
    // Steps that add up to the interval may fall a rounding error short of it.
    if (!is_pending() || wait_s_ > 1e-5F) {
        return std::nullopt;
    }
    wait_s_ = interval_s;
    return take();
}

Scrape Slide::take() {
    Scrape scrape = std::exchange(gathered_, {});
    scrape.normal /= scrape.work_j;
    scrape.slide_mps /= scrape.work_j;
    return scrape;
}

} // namespace crushform::detail
