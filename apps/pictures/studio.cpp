#include "pictures/studio.hpp"

#include "pictures/debris.hpp"
#include "pictures/posing.hpp"
#include "pictures/shapes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace crushform::pictures {
namespace {

/// How far around the cars a prop still casts and takes shadows.
constexpr float prop_shadow_reach_m = 2.5F;
/// A fallen part that lies farther from its car casts no shadow, since that would coarsen all the others.
constexpr float fallen_shadow_reach_m = 10.0F;

/// `instances` has one entry for each car.
Bounds shadow_bounds(std::span<const Car> cars, std::span<const gl::Instance> instances, float reach_m) {
    Bounds bounds;
    const auto include = [&](const Bounds& box, float margin_m, const Mat4& to_world) {
        const ColliderDef grown{.pose = {.position = box.center()}, .half_extents = box.size() / 2.0F + margin_m};
        for (const Vec3& corner : collider_piece(grown)) {
            bounds.include(Vec3{to_world * Vec4{corner, 1.0F}});
        }
    };
    for (std::size_t index = 0; index < cars.size(); ++index) {
        const Vehicle& vehicle = *cars[index].vehicle;
        const Mat4 car_to_world = matrix_of(cars[index].pose);
        include(vehicle.rig->bounds(), reach_m, car_to_world);
        for (std::size_t mesh = 0; mesh < vehicle.roles.size(); ++mesh) {
            const gl::MeshState& state = instances[index].meshes[mesh];
            if (vehicle.roles[mesh].part < 0 || !state.visible || state.motion == Mat4{1.0F}) {
                continue;
            }
            const Bounds& part = vehicle.rig->def().parts[vehicle.roles[mesh].part].bounds;
            const Mat4 to_world = state.fallen ? state.motion : car_to_world * state.motion;
            if (glm::distance(to_world * Vec4{part.center(), 1.0F}, car_to_world[3]) < fallen_shadow_reach_m) {
                include(part, 0.0F, to_world);
            }
        }
    }
    return bounds;
}

} // namespace

Studio::Studio(World& world, gl::HeadlessContext context, gl::Renderer renderer)
    : world_(&world), context_(std::move(context)), renderer_(std::move(renderer)) {}

Result<Studio> Studio::create(World& world) {
    auto context = gl::HeadlessContext::create();
    if (!context) {
        return context.error();
    }
    auto renderer = gl::Renderer::create();
    if (!renderer) {
        return renderer.error();
    }
    world.rebuild_atlas();
    if (const Status updated = renderer->update(world); !updated) {
        return updated.error();
    }
    return Studio{world, std::move(*context), std::move(*renderer)};
}

Result<gl::Instance> Studio::place(const Car& car) {
    const Vehicle& vehicle = *car.vehicle;
    if (!vehicles_.contains(vehicle.rig)) {
        const auto model = renderer_.add_model(vehicle.model);
        if (!model) {
            return model.error();
        }
        vehicles_[vehicle.rig] = *model;
    }
    return gl::Instance{.model = vehicles_[vehicle.rig], .pose = car.pose, .meshes = pose_meshes(*world_, car)};
}

Result<gl::Instance> Studio::place(const Prop& prop) {
    const std::pair key{prop.shape, std::array{prop.color.r, prop.color.g, prop.color.b, prop.color.a}};
    if (!props_.contains(key)) {
        const auto model = renderer_.add_model(prop_model(prop.shape, prop.color), {.ambient_occlusion = false});
        if (!model) {
            return model.error();
        }
        props_[key] = *model;
    }
    const gl::MeshState sized{.motion = glm::scale(Mat4{1.0F}, prop.half_extents)};
    return gl::Instance{.model = props_[key], .pose = prop.pose, .meshes = {sized}};
}

Status Studio::arrange(std::span<const Car> cars, std::span<const Prop> props, std::span<const gl::Instance> extras,
                       std::span<const gl::Shard> shards) {
    std::vector<gl::Shard> all_shards{shards.begin(), shards.end()};
    for (const Car& car : cars) {
        if (car.body && car.debris == Debris::laid_out) {
            std::ranges::copy(settle_shards(*world_, car), std::back_inserter(all_shards));
        }
    }
    gl::Scene scene{.shards = all_shards};
    const auto place_all = [&](const auto& things) -> Status {
        for (const auto& thing : things) {
            auto instance = place(thing);
            if (!instance) {
                return instance.error();
            }
            scene.instances.push_back(std::move(*instance));
        }
        return {};
    };
    Status status = place_all(cars);
    if (!status) {
        return status;
    }
    scene.shadow_bounds = shadow_bounds(cars, scene.instances, props.empty() ? 0.0F : prop_shadow_reach_m);
    scene.instances.insert(scene.instances.end(), extras.begin(), extras.end());
    status = place_all(props);
    status = status ? renderer_.update(*world_) : status;
    return status ? renderer_.set_scene(scene) : status;
}

Result<Image> Studio::draw_frame(const Frame& frame) {
    if (Status arranged = arrange(frame.cars, frame.props, {}, frame.shards); !arranged) {
        return arranged.error();
    }
    return renderer_.render(frame.view);
}

} // namespace crushform::pictures
