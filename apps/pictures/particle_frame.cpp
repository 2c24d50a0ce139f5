#include "pictures/particle_frame.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crushform::pictures {
namespace {

constexpr Vec3 upward{0.0F, 1.0F, 0.0F};
constexpr float exposure_s = 0.022F;

/// A polygon that faces the camera, with one color at its middle and another at its rim.
struct Fan {
    Vec3 center;
    /// Its two radii. The second is a quarter turn counterclockwise from the first.
    Vec3 along;
    Vec3 across;
    Vec4 color;
    float rim_alpha;
    std::uint32_t sides;
};

Fan fan_of(const Particle& particle, const Vec3& back, const Vec3& right, float least_radius_m) {
    const Spray& spray = *particle.spray;
    const float left = 1.0F - particle.age_s / particle.life_s;
    const float angle = 6.0F * particle.quirks.x + 20.0F * particle.quirks.y * particle.position.y;
    const Vec3 turned = right * std::cos(angle) + glm::cross(back, right) * std::sin(angle);
    const float radius_m = std::max(spray.radius_m + spray.growth_mps * particle.age_s, least_radius_m);
    Vec4 color = spray.color * Vec4{Vec3{0.75F + 0.25F * particle.quirks.y}, 1.0F};
    if (spray.grain == Grain::chip) {
        const float size_m = radius_m * (0.35F + std::pow(particle.quirks.z, 3.0F)) * std::min(5.0F * left, 1.0F);
        return {particle.position + upward * (0.5F * size_m),
                turned * size_m,
                glm::cross(back, turned) * (0.7F * size_m),
                color,
                1.0F,
                5};
    }
    if (spray.grain == Grain::puff) {
        const float size_m = radius_m * (0.8F + 0.7F * particle.quirks.z);
        color.a *= left * std::min(particle.age_s * 20.0F + 0.3F, 1.0F);
        // It is kept nearly clear of the floor, which would cut it with a hard edge.
        const Vec3 center{particle.position.x, std::max(particle.position.y, 0.6F * size_m), particle.position.z};
        return {center, right * size_m, glm::cross(back, right) * (0.75F * size_m), color, 0.0F, 10};
    }
    Vec3 streak = (particle.velocity_mps - particle.source_mps) * (exposure_s * (0.2F + 0.4F * particle.quirks.z));
    streak += turned * radius_m - back * glm::dot(streak, back);
    color.a *= std::min(2.5F * left, 1.0F);
    return {particle.position + upward * radius_m,
            streak,
            glm::cross(back, streak) * (radius_m * (0.6F + left) / std::max(glm::length(streak), 1e-4F)),
            color,
            0.6F * color.a,
            4};
}

void append(Mesh& mesh, const Fan& fan, const Vec3& back) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.push_back(fan.center);
    mesh.colors.push_back(fan.color);
    for (std::uint32_t side = 0; side < fan.sides; ++side) {
        const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(fan.sides);
        mesh.positions.push_back(fan.center + fan.along * std::cos(angle) + fan.across * std::sin(angle));
        mesh.colors.emplace_back(Vec3{fan.color}, fan.rim_alpha);
        mesh.indices.insert(mesh.indices.end(), {first, first + 1 + side, first + 1 + (side + 1) % fan.sides});
    }
    mesh.normals.resize(mesh.positions.size(), glm::normalize(1.5F * upward + back));
}

} // namespace

Model particle_model(std::span<const Particle> particles, const gl::Camera& camera, float least_radius_m) {
    Model model{.meshes = {{.material = 0}, {.material = 1}, {.material = 2}},
                .materials = {{.roughness = 0.8F},
                              {.roughness = 1.0F, .alpha_mode = AlphaMode::blend},
                              {.base_color = {0.0F, 0.0F, 0.0F, 1.0F},
                               .roughness = 1.0F,
                               .emissive = {5.0F, 1.7F, 0.2F},
                               .alpha_mode = AlphaMode::blend}}};
    const Vec3 back = glm::normalize(camera.position - camera.target);
    const Vec3 right = glm::normalize(glm::cross(camera.up, back));
    std::vector<Particle> far_first{particles.begin(), particles.end()};
    std::ranges::stable_sort(far_first, {}, [&](const Particle& each) { return glm::dot(each.position, back); });
    for (const Particle& particle : far_first) {
        const Grain grain = particle.spray->grain;
        append(model.meshes[grain == Grain::chip    ? 0
                            : grain == Grain::spark ? 2
                                                    : 1],
               fan_of(particle, back, right, least_radius_m), back);
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    return model;
}

Result<Image> draw_frame(Studio& studio, const Frame& frame, std::span<const Particle> particles) {
    if (particles.empty()) {
        return studio.draw_frame(frame);
    }
    const auto model =
        studio.renderer().add_model(particle_model(particles, frame.view.camera), {.ambient_occlusion = false});
    if (!model) {
        return model.error();
    }
    const Status arranged =
        studio.arrange(frame.cars, frame.props, std::array{gl::Instance{.model = *model}}, frame.shards);
    studio.renderer().remove_model(*model);
    if (!arranged) {
        return arranged.error();
    }
    return studio.renderer().render(frame.view);
}

} // namespace crushform::pictures
