#include "pictures/framing.hpp"

#include "pictures/posing.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::pictures {
namespace {

/// Of each mesh, about this many vertices are kept.
constexpr std::size_t points_per_mesh = 300;

} // namespace

Survey::Survey(const World& world, const Car& car) {
    const Vehicle& vehicle = *car.vehicle;
    const std::vector<gl::MeshState> states = pose_meshes(world, car);
    Vec4 weighted{0.0F};
    for (std::size_t mesh = 0; mesh < vehicle.model.meshes.size(); ++mesh) {
        const std::vector<Vec3>& positions = vehicle.model.meshes[mesh].positions;
        std::vector<Vec3> moved = positions;
        if (car.body && vehicle.roles[mesh].wheel < 0) {
            world.deform(car.body, moved);
        }
        const std::size_t stride = 1 + positions.size() / points_per_mesh;
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const float distance = glm::distance(positions[index], moved[index]);
            crush_m = std::max(crush_m, distance);
            if (index % stride == 0) {
                rest.push_back(car.pose.apply(positions[index]));
                const Vec3 closed = car.pose.apply(moved[index]);
                const Vec3 swung = car.pose.apply(states[mesh].motion * Vec4{moved[index], 1.0F});
                dented.push_back(states[mesh].fallen ? closed : swung);
                if (states[mesh].fallen && states[mesh].visible) {
                    const Vec3 kept = world.deform_point(car.body, positions[index], vehicle.roles[mesh].part);
                    fallen.emplace_back(states[mesh].motion * Vec4{kept, 1.0F});
                }
                weighted += Vec4{closed, 1.0F} * distance * distance;
                facing += (rest.back() - closed) * distance;
            }
        }
    }
    center_of_damage = weighted.w > 0.0F ? Vec3{weighted} / weighted.w : car.pose.apply(vehicle.rig->bounds().center());
    all = rest;
    all.insert(all.end(), dented.begin(), dented.end());
}

std::vector<Vec3> Survey::with_fallen(std::vector<Vec3> points) const {
    points.insert(points.end(), fallen.begin(), fallen.end());
    return points;
}

gl::View Survey::lit(gl::View view) const {
    const Vec3 right = glm::normalize(glm::cross(view.camera.target - view.camera.position, view.camera.up));
    view.lamp_on_right = glm::dot(facing, right) > 0.2F * glm::length(facing);
    return view;
}

std::vector<Vec3> Survey::near_damage(float radius_m) const {
    std::vector<Vec3> near;
    std::ranges::copy_if(dented, std::back_inserter(near),
                         [&](const Vec3& point) { return glm::distance(point, center_of_damage) < radius_m; });
    return near.size() < 16 ? dented : near;
}

gl::View frame_points(std::span<const Vec3> points, const Angle& angle, int width, int height, float fill) {
    const float azimuth = glm::radians(angle.azimuth_deg);
    const float elevation = glm::radians(angle.elevation_deg);
    const Vec3 right{std::cos(azimuth), 0.0F, -std::sin(azimuth)};
    const Vec3 back{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                    std::cos(azimuth) * std::cos(elevation)};
    const glm::mat3 axes{right, glm::cross(back, right), back};

    const Vec2 shape{static_cast<float>(width) / static_cast<float>(height), 1.0F};
    const float field_of_view = glm::radians(angle.field_of_view_deg);
    const Vec2 spread = shape * (std::tan(field_of_view / 2) * fill);
    // Each side of the frustum is slid inward until it touches a point.
    Bounds seen;
    Vec2 low{std::numeric_limits<float>::max()};
    Vec2 high{std::numeric_limits<float>::lowest()};
    for (const Vec3& point : points) {
        const Vec3 local = point * axes;
        seen.include(local);
        low = glm::min(low, Vec2{local} - spread * local.z);
        high = glm::max(high, Vec2{local} + spread * local.z);
    }
    const Vec2 middle = (low + high) / 2.0F;
    const Vec2 reach = field_of_view > 0.0F ? (high - low) / (2.0F * spread) : Vec2{seen.max.z + 5.0F};
    const Vec2 extent = (high - low) / (shape * fill);
    return {.camera = {.position = axes * Vec3{middle, std::max(reach.x, reach.y)},
                       .target = axes * Vec3{middle, seen.center().z},
                       .up = axes[1],
                       .field_of_view_rad = field_of_view,
                       .height_m = std::max(extent.x, extent.y)},
            .width = width,
            .height = height};
}

} // namespace crushform::pictures
