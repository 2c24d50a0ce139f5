#include "pictures/studio.hpp"

#include "pictures/shapes.hpp"

#include <glm/gtc/quaternion.hpp>

namespace crushform::pictures {
namespace {

/// How far around the cars a prop still casts and takes shadows.
constexpr float prop_shadow_reach_m = 2.5F;

/// How far a wheel is drawn from its mount, along the floor. A rigid wheel on its mount would come through the panels
/// crushed against it, so it goes most of the way with whichever side of it was pushed farthest, and is squeezed
/// outward as its arch closes.
Vec3 wheel_escape(const World& world, BodyId body, const WheelDef& wheel, const Vec3& mount) {
    const auto moved = [&](float along) {
        const Vec3 point = wheel.center + Vec3{0.0F, 0.0F, along * wheel.radius_m};
        return world.deform_point(body, point) - point;
    };
    const Vec3 ahead = moved(1.0F);
    const Vec3 behind = moved(-1.0F);
    Vec3 hub = wheel.center + glm::mix(moved(0.0F), glm::length(ahead) > glm::length(behind) ? ahead : behind, 0.7F);
    hub.x += glm::sign(wheel.center.x) * glm::clamp(0.3F * (behind.z - ahead.z - 0.1F), 0.0F, 0.35F * wheel.width_m);
    return (hub - mount) * Vec3{1.0F, 0.0F, 1.0F};
}

Mat4 wheel_motion(const World& world, const Car& car, int wheel) {
    const WheelDef& def = car.vehicle->rig->def().wheels[wheel];
    const Pose mount = car.body ? world.wheel_mount(car.body, wheel) : Pose{def.center};
    const Pose standing{{mount.position.x, def.center.y, mount.position.z}, mount.rotation};
    Pose pose = car.wheels.empty() ? standing : car.wheels[wheel];
    pose.position += car.body ? wheel_escape(world, car.body, def, mount.position) : Vec3{0.0F};
    return glm::translate(glm::translate(Mat4{1.0F}, pose.position) * glm::mat4_cast(pose.rotation), -def.center);
}

Bounds shadow_bounds(std::span<const Car> cars, float reach_m) {
    Bounds bounds;
    for (const Car& car : cars) {
        const Bounds& body = car.vehicle->rig->bounds();
        const Vec3 half = body.size() / 2.0F + reach_m;
        for (const Vec3& corner :
             collider_piece(ColliderDef{.pose = {.position = body.center()}, .half_extents = half})) {
            bounds.include(car.pose.apply(corner));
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
    return Studio{world, std::move(*context), std::move(*renderer)};
}

Result<gl::Instance> Studio::place(const Car& car) {
    const Vehicle& vehicle = *car.vehicle;
    if (!car.wheels.empty() && car.wheels.size() != vehicle.rig->def().wheels.size()) {
        return Error{"a car in a picture needs no wheel poses, or one for each wheel"};
    }
    if (!vehicles_.contains(vehicle.rig)) {
        const auto model = renderer_.add_model(vehicle.model);
        if (!model) {
            return model.error();
        }
        vehicles_[vehicle.rig] = *model;
    }
    const auto deform = car.body ? std::optional{world_->deform_data(car.body)} : std::nullopt;
    gl::Instance instance{.model = vehicles_[vehicle.rig], .pose = car.pose};
    for (const MeshRole& role : vehicle.roles) {
        instance.meshes.push_back(role.wheel < 0 ? gl::MeshState{.deform = deform}
                                                 : gl::MeshState{.motion = wheel_motion(*world_, car, role.wheel)});
    }
    return instance;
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

Status Studio::arrange(std::span<const Car> cars, std::span<const Prop> props, std::span<const gl::Instance> extras) {
    gl::Scene scene{.instances = {extras.begin(), extras.end()},
                    .shadow_bounds = shadow_bounds(cars, props.empty() ? 0.0F : prop_shadow_reach_m)};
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
    status = status ? place_all(props) : status;
    status = status ? renderer_.update_atlas(world_->settings().values().atlas, world_->take_atlas_patches()) : status;
    return status ? renderer_.set_scene(scene) : status;
}

Result<Image> Studio::draw_frame(const Frame& frame) {
    if (Status arranged = arrange(frame.cars, frame.props); !arranged) {
        return arranged.error();
    }
    return renderer_.render(frame.view);
}

} // namespace crushform::pictures
