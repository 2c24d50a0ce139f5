#pragma once

#include <crushform/model.hpp>

#include <optional>
#include <vector>

namespace crushform::test {

struct RayHit {
    int mesh = -1;
    float distance = 0.0F;
    bool from_behind = false;
};

struct Ray {
    Vec3 origin{0.0F};
    Vec3 direction{0.0F};
    /// Nearest first.
    std::vector<RayHit> hits;
};

/// Casts a grid of parallel rays, `spacing` meters apart, over the whole model.
std::vector<Ray> cast_rays(const Model& model, const Vec3& direction, float spacing);

/// How far along the ray it enters the box, if it does.
std::optional<float> entry_into(const Bounds& box, const Ray& ray);

} // namespace crushform::test
