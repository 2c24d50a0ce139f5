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
    return contact.friction_j > 1e-6F && contact.friction_j < 1e12F && speed_mps > slowest_slide_mps &&
           speed_mps < 1e6F && is_finite(contact.touched.min) && is_finite(contact.touched.max) &&
           std::isnormal(glm::length(contact.impact.direction));
}

void Slide::add(const Contact& contact) {
    const Vec3 normal = -glm::normalize(contact.impact.direction);
    if (gathered_.work_j > 0 && glm::dot(normal, glm::normalize(gathered_.normal)) < same_face) {
        ended_ = gathered_.work_j > ended_.work_j ? gathered_ : ended_;
        gathered_ = {};
    }
    if (glm::dot(normal, last_normal_) < same_face) {
        touched_ = touched_before_ = {};
    }
    last_normal_ = normal;
    include(touched_, contact.touched.empty() ? Bounds{contact.impact.point, contact.impact.point} : contact.touched);
    include(gathered_.touched, touched_);
    include(gathered_.touched, touched_before_);
    gathered_.normal += normal * contact.friction_j;
    gathered_.slide_mps += contact.slide_mps * contact.friction_j;
    gathered_.work_j += contact.friction_j;
}

void Slide::finish_step(float dt_s) {
    gathered_.duration_s += touched_.empty() ? 0.0F : dt_s;
    touched_before_ = std::exchange(touched_, {});
}

Scrape Slide::take() {
    Scrape scrape = std::exchange(ended_.work_j > 0 ? ended_ : gathered_, {});
    scrape.normal /= scrape.work_j;
    scrape.slide_mps /= scrape.work_j;
    return scrape;
}

} // namespace crushform::detail
