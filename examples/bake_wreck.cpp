// Bakes a wreck into a static prop, which then needs no world, atlas or shader of ours.
// Usage: bake_wreck CAR.glb WRECK.glb

#include <crushform/assets.hpp>
#include <crushform/rig_file.hpp>
#include <crushform/world.hpp>

#include <cstdio>

using namespace crushform;

namespace {

/// Turns a mesh about `pivot`, and puts that point at the pose's position.
void place(Mesh& mesh, const Pose& pose, const Vec3& pivot = Vec3{0.0F}) {
    for (Vec3& position : mesh.positions) {
        position = pose.apply(position - pivot);
    }
    for (Vec3& normal : mesh.normals) {
        normal = pose.rotation * normal;
    }
}

Model bake(const Vehicle& vehicle, const World& world, BodyId car) {
    const RigDef& rig = vehicle.rig->def();
    Model prop{.name = "wreck", .materials = vehicle.model.materials, .images = vehicle.model.images};
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        const MeshRole& role = vehicle.roles[i];
        const PartStatus part = role.part >= 0 ? world.part(car, role.part) : PartStatus{};
        const bool has_shattered = role.pane >= 0 && world.pane(car, role.pane) == PaneState::shattered;
        if (part.fallen || (has_shattered && !*rig.panes[role.pane].laminated)) {
            continue;
        }
        Mesh& mesh = prop.meshes.emplace_back(vehicle.model.meshes[i]);
        mesh.node = -1;
        if (role.wheel >= 0) {
            place(mesh, world.wheel_mount(car, role.wheel), rig.wheels[role.wheel].center);
        } else {
            world.deform(car, mesh.positions, mesh.normals, role.part);
            place(mesh, part.pose);
        }
    }
    return prop;
}

int fail(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return fail({"usage: bake_wreck CAR.glb WRECK.glb"});
    }
    const auto vehicle = load_vehicle(argv[1]);
    World world;
    const auto car = vehicle ? world.add_body(vehicle->rig) : vehicle.error();
    if (!car) {
        return fail(car.error());
    }

    // The same seed always gives the same wreck. A few seconds let its loose parts swing to rest, and its collider
    // catch up.
    world.wreck(*car, 7, 0.6F);
    for (int frame = 0; frame < 180; ++frame) {
        world.step(1.0F / 60);
    }
    const Model prop = bake(*vehicle, world, *car);

    const auto glb = encode_glb(prop);
    if (const Status written = glb ? write_file(argv[2], *glb) : glb.error(); !written) {
        return fail(written.error());
    }
    // The prop collides as the hulls of these pieces' points.
    const Collider collider = world.collider(*car);
    std::printf("%zu meshes and %zu convex pieces\n", prop.meshes.size(), collider.pieces.size());

    // A check for the tests: it is dented, and every mesh reads back.
    const auto read = import_model(argv[2]);
    const bool is_dented =
        !collider.authored && world.deformed_bounds(*car).size().z < vehicle->rig->bounds().size().z - 0.1F;
    return read && read->model.meshes.size() == prop.meshes.size() && is_dented ? 0 : 1;
}
