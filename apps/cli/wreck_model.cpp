#include "cli/wreck_model.hpp"

namespace crushform::cli {

Model wreck_model(const Vehicle& vehicle, const World& world, BodyId body) {
    Model model = vehicle.model;
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        Mesh& mesh = model.meshes[i];
        const int wheel = vehicle.roles[i].wheel;
        if (wheel < 0) {
            world.deform(body, mesh.positions, mesh.normals);
            continue;
        }
        const Pose mount = world.wheel_mount(body, wheel);
        const Vec3 hub = vehicle.rig->def().wheels[wheel].center;
        for (Vec3& position : mesh.positions) {
            const Vec3 arm = position - hub;
            // As a sum of movements, an undamaged wheel keeps its exact numbers.
            position += (mount.position - hub) + (mount.rotation * arm - arm);
        }
        for (Vec3& normal : mesh.normals) {
            normal = mount.rotation * normal;
        }
    }
    return model;
}

float deepest_crush_m(const Vehicle& vehicle, const World& world, BodyId body) {
    float deepest_m = 0.0F;
    for (std::size_t i = 0; i < vehicle.model.meshes.size(); ++i) {
        if (vehicle.roles[i].wheel < 0) {
            for (const Vec3& position : vehicle.model.meshes[i].positions) {
                deepest_m = std::max(deepest_m, glm::distance(position, world.deform_point(body, position)));
            }
        }
    }
    return deepest_m;
}

} // namespace crushform::cli
