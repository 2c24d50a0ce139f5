#include "bench/vertex_push.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::bench {
namespace {

/// The push of one blow, which falls off with the distance from the striker's face.
class Falloff {
public:
    Falloff(const Impact& impact, float depth_m)
        : point_(impact.point), inward_(impact.direction),
          across_(glm::normalize(glm::cross(inward_, impact.striker.axis))), along_(glm::cross(across_, inward_)),
          half_size_(impact.striker.half_length_m, impact.striker.half_width_m), full_push_(inward_ * depth_m),
          // Over twice the depth, the falloff is too gentle to fold the surface.
          reach_m_(impact.striker.radius_m + 2.0F * depth_m + 0.2F) {}

    [[nodiscard]] bool may_reach(const Bounds& bounds) const {
        const Vec3 half = bounds.size() / 2.0F;
        const Vec3 extent{glm::dot(half, glm::abs(along_)), glm::dot(half, glm::abs(across_)),
                          glm::dot(half, glm::abs(inward_))};
        return glm::length(glm::max(gap_to(bounds.center()) - extent, 0.0F)) < reach_m_;
    }

    /// Returns whether any moved.
    bool push(std::vector<Vec3>& positions) const {
        // A copy, so the compiler knows that writing a vertex does not change it.
        const Falloff own = *this;
        const float per_reach_squared = 1.0F / (reach_m_ * reach_m_);
        float nearest = 0.0F;
        for (Vec3& position : positions) {
            const Vec3 gap = own.gap_to(position);
            const float nearness = std::max(1.0F - glm::dot(gap, gap) * per_reach_squared, 0.0F);
            position += own.full_push_ * (nearness * nearness);
            nearest = std::max(nearest, nearness);
        }
        return nearest > 0;
    }

private:
    [[nodiscard]] Vec3 gap_to(const Vec3& position) const {
        const Vec3 offset = position - point_;
        return {std::max(std::abs(glm::dot(offset, along_)) - half_size_.x, 0.0F),
                std::max(std::abs(glm::dot(offset, across_)) - half_size_.y, 0.0F),
                std::abs(glm::dot(offset, inward_))};
    }

    Vec3 point_;
    Vec3 inward_;
    Vec3 across_;
    Vec3 along_;
    Vec2 half_size_;
    Vec3 full_push_;
    float reach_m_;
};

} // namespace

VertexPush::VertexPush(const Vehicle& vehicle) {
    for (std::size_t i = 0; i < vehicle.model.meshes.size(); ++i) {
        if (vehicle.roles[i].wheel >= 0) {
            continue;
        }
        const Mesh& mesh = vehicle.model.meshes[i];
        Panel& panel =
            panels_.emplace_back(Panel{.rest = mesh.positions, .indices = mesh.indices, .positions = mesh.positions});
        panel.normal_sums.resize(panel.rest.size(), Vec3{0.0F});
        panel.upload.resize(panel.rest.size());
        for (const Vec3& position : panel.rest) {
            panel.bounds.include(position);
        }
    }
}

void VertexPush::dent(const Impact& impact, float depth_m) {
    const Falloff falloff{impact, depth_m};
    for (Panel& panel : panels_) {
        if (falloff.may_reach(panel.bounds) && falloff.push(panel.positions)) {
            panel.sum_face_normals();
            panel.fill_upload_buffer();
            panel.dented = true;
        }
    }
}

void VertexPush::repair() {
    for (Panel& panel : panels_) {
        if (panel.dented) {
            panel.positions = panel.rest;
            panel.dented = false;
        }
    }
}

bool VertexPush::is_dented() const {
    return std::ranges::any_of(panels_, [](const Panel& panel) {
        return panel.dented && !std::ranges::equal(panel.upload, panel.rest, {}, &UploadVertex::position);
    });
}

void VertexPush::Panel::sum_face_normals() {
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const std::uint32_t a = indices[i];
        const std::uint32_t b = indices[i + 1];
        const std::uint32_t c = indices[i + 2];
        const Vec3 area_normal = glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
        normal_sums[a] += area_normal;
        normal_sums[b] += area_normal;
        normal_sums[c] += area_normal;
    }
}

void VertexPush::Panel::fill_upload_buffer() {
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const Vec3 sum = normal_sums[i];
        normal_sums[i] = Vec3{0.0F};
        upload[i] = {positions[i], sum * (1.0F / std::sqrt(glm::dot(sum, sum) + 1e-30F))};
    }
}

} // namespace crushform::bench
