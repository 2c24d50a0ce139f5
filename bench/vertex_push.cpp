#include "bench/vertex_push.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::bench {

VertexPush::VertexPush(const Vehicle& vehicle) {
    for (std::size_t i = 0; i < vehicle.model.meshes.size(); ++i) {
        if (vehicle.roles[i].wheel >= 0) {
            continue;
        }
        const Mesh& mesh = vehicle.model.meshes[i];
        const auto first = static_cast<std::uint32_t>(rest_.size());
        for (const std::uint32_t index : mesh.indices) {
            indices_.push_back(first + index);
        }
        rest_.insert(rest_.end(), mesh.positions.begin(), mesh.positions.end());
    }
    positions_ = rest_;
    normal_sums_.resize(rest_.size(), Vec3{0.0F});
    upload_.resize(rest_.size());
}

void VertexPush::dent(const Impact& impact, float depth_m) {
    push(impact, depth_m);
    sum_face_normals();
    fill_upload_buffer();
}

void VertexPush::repair() {
    positions_ = rest_;
}

bool VertexPush::is_dented() const {
    return !std::ranges::equal(upload_, rest_, {}, &UploadVertex::position);
}

void VertexPush::push(const Impact& impact, float depth_m) {
    // Copies, so the compiler knows that writing a vertex does not change them.
    const Striker striker = impact.striker;
    const Vec3 point = impact.point;
    const Vec3 inward = impact.direction;
    const Vec3 across = glm::normalize(glm::cross(inward, striker.axis));
    const Vec3 along = glm::cross(across, inward);
    const Vec3 full_push = inward * depth_m;
    // Over twice the depth, the falloff is too gentle to fold the surface.
    const float reach_m = striker.radius_m + 2.0F * depth_m + 0.2F;
    const float per_reach_squared = 1.0F / (reach_m * reach_m);
    for (Vec3& position : positions_) {
        const Vec3 offset = position - point;
        const float x = std::max(std::abs(glm::dot(offset, along)) - striker.half_length_m, 0.0F);
        const float y = std::max(std::abs(glm::dot(offset, across)) - striker.half_width_m, 0.0F);
        const float z = glm::dot(offset, inward);
        const float nearness = std::max(1.0F - (x * x + y * y + z * z) * per_reach_squared, 0.0F);
        position += full_push * (nearness * nearness);
    }
}

void VertexPush::sum_face_normals() {
    for (std::size_t i = 0; i + 2 < indices_.size(); i += 3) {
        const std::uint32_t a = indices_[i];
        const std::uint32_t b = indices_[i + 1];
        const std::uint32_t c = indices_[i + 2];
        const Vec3 area_normal = glm::cross(positions_[b] - positions_[a], positions_[c] - positions_[a]);
        normal_sums_[a] += area_normal;
        normal_sums_[b] += area_normal;
        normal_sums_[c] += area_normal;
    }
}

void VertexPush::fill_upload_buffer() {
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        const Vec3 sum = normal_sums_[i];
        normal_sums_[i] = Vec3{0.0F};
        upload_[i] = {positions_[i], sum * (1.0F / std::sqrt(glm::dot(sum, sum) + 1e-30F))};
    }
}

} // namespace crushform::bench
