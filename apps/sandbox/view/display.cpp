#include "sandbox/view/display.hpp"

#include "pictures/particle_frame.hpp"
#include "pictures/posing.hpp"
#include "sandbox/view/scenery.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <algorithm>
#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace crushform::sandbox {
namespace {

/// By car number; the first keeps its own. The last three are the rivals'.
constexpr std::array<Vec3, 7> liveries{{{0.02F, 0.11F, 0.5F},
                                        {0.7F, 0.7F, 0.68F},
                                        {0.02F, 0.22F, 0.09F},
                                        {0.05F, 0.35F, 0.45F},
                                        {0.8F, 0.5F, 0.01F},
                                        {0.8F, 0.17F, 0.01F},
                                        {0.2F, 0.03F, 0.35F}}};

/// For each quality, in car lengths from the camera: how near another car must be for the full and the near detail.
constexpr std::array<Vec2, 3> detail_reach{{{0.0F, 2.2F}, {0.0F, 8.0F}, {6.0F, 25.0F}}};
constexpr std::array<std::size_t, 3> most_shards{500, 3000, 10000};
/// From as far back as the chase camera is, a finer spark would fall between the pixels.
constexpr float least_particle_m = 0.011F;
constexpr float effects_reach_m = 45.0F;

Motion motion_of(const scenes::Car& car) {
    return {car.pose(), car.velocity()};
}

std::vector<pictures::Particle> particles_to_draw(std::span<const pictures::Particle> all,
                                                  const Display::Frame& frame) {
    std::vector<pictures::Particle> chosen;
    for (pictures::Particle particle : all) {
        const float away_m = glm::distance(particle.position, frame.view.camera.position);
        const bool is_puff = particle.spray->grain == pictures::Grain::puff;
        // A puff at the camera would fill the picture, and a software driver pays for every pixel of each.
        const bool is_thinned = frame.quality == Quality::low && particle.spray->grain != pictures::Grain::spark &&
                                particle.quirks.x > (is_puff ? 0.3F : 0.5F);
        if (away_m < effects_reach_m && away_m > (is_puff ? 3.5F : 1.0F) && !is_thinned) {
            particle.position -= particle.velocity_mps * frame.behind_s;
            chosen.push_back(particle);
        }
    }
    return chosen;
}

} // namespace

Status Display::set_scenery(scenes::net::Venue venue, const scenes::Stage& stage) {
    const auto model = scenery_model(venue, stage);
    const auto added = model ? renderer_.add_model(*model, {.ambient_occlusion = false}) : model.error();
    if (!added) {
        return added.error();
    }
    renderer_.remove_model(std::exchange(scenery_, *added));
    return {};
}

void Display::after_step(const scenes::Stage& stage, float dt_s) {
    const World& world = stage.world();
    particles_.step(dt_s);
    shards_.step(dt_s);
    for (const auto& car : stage.cars()) {
        particles_.throw_from(world, car->body(), motion_of(*car), dt_s);
        for (const PaneEvent& event : world.events().panes) {
            if (event.body == car->body() && event.state == PaneState::shattered) {
                shards_.add(world.shards(event.body, event.pane), motion_of(*car));
            }
        }
    }
}

Status Display::add_car(const World& world, const Frame& frame, std::size_t number, gl::Scene& scene,
                        std::vector<gl::Instance>& blots) {
    const ShownCar& car = frame.cars[number];
    const Bounds& bounds = car.vehicle->rig->bounds();
    const Vec3 middle = car.pose.apply(bounds.center());
    const float lengths = glm::distance(middle, frame.view.camera.position) / bounds.size().z;
    const Vec2 reach = detail_reach[static_cast<std::size_t>(frame.quality)];
    const Detail own = frame.quality == Quality::low ? Detail::near : Detail::full;
    const Detail detail = number == frame.player ? own
                          : lengths < reach.x    ? Detail::full
                          : lengths < reach.y    ? Detail::near
                                                 : Detail::far;

    const Vehicle& vehicle = frame.vehicles[number]->at(detail);
    Models& models = models_[frame.vehicles[number]];
    gl::ModelId& model = models[static_cast<std::size_t>(detail)];
    for (gl::ModelId* id : {&model, &models.back()}) {
        if (id->value == 0) {
            const auto added = id == &model
                                   ? renderer_.add_model(vehicle.model, {.ambient_occlusion = detail == Detail::full})
                                   : renderer_.add_model(blot_model(bounds), {.ambient_occlusion = false});
            if (!added) {
                return added.error();
            }
            *id = *added;
        }
    }
    const pictures::Car posed{&vehicle, car.body, car.pose, pictures::Wheels::in_world, pictures::Debris::in_world};
    scene.instances.push_back(
        {.model = model,
         .pose = car.pose,
         .meshes = pictures::pose_meshes(world, posed),
         .paint = number > 0 ? std::optional{liveries[(number - 1) % liveries.size()]} : std::nullopt,
         .plain = detail != Detail::full});
    if (detail == Detail::full) {
        scene.shadow_bounds.include(middle - 0.65F * bounds.size().z);
        scene.shadow_bounds.include(middle + 0.65F * bounds.size().z);
    }
    // Under a car with a real shadow, it stands for the sky that the car hides, and so goes when the car jumps.
    if (detail != Detail::full || car.pose.position.y < 0.4F) {
        const Vec3 ahead = car.pose.rotation * Vec3{0.0F, 0.0F, 1.0F};
        Vec3 under = middle - gl::toward_sun * (detail == Detail::full ? 0.0F : middle.y - 0.5F * bounds.center().y);
        under.y = 0.018F;
        blots.push_back({.model = models.back(),
                         .pose = {under, glm::angleAxis(std::atan2(ahead.x, ahead.z), Vec3{0.0F, 1.0F, 0.0F})},
                         .plain = true});
    }
    return {};
}

void Display::drop_unused_models() {
    [[maybe_unused]] const std::size_t dropped = std::erase_if(models_, [&](const auto& entry) {
        const bool is_unused = entry.first.use_count() == 1;
        for (const gl::ModelId model : is_unused ? entry.second : Models{}) {
            renderer_.remove_model(model);
        }
        return is_unused;
    });
#ifdef __GLIBC__
    // A car is many megabytes in small pieces, which glibc would keep.
    if (dropped > 0) {
        malloc_trim(0);
    }
#endif
}

Status Display::draw(const World& world, const Frame& frame) {
    drop_unused_models();
    gl::Scene scene{.outdoors = true};
    std::vector<gl::Instance> blots;
    for (std::size_t turn = 0; turn < frame.cars.size(); ++turn) {
        if (Status added = add_car(world, frame, (frame.player + turn) % frame.cars.size(), scene, blots); !added) {
            return added;
        }
    }
    scene.instances.push_back({.model = scenery_, .plain = true});
    scene.instances.insert(scene.instances.end(), blots.begin(), blots.end());

    gl::ModelId effects;
    if (const auto particles = particles_to_draw(particles_.all(), frame); !particles.empty()) {
        const auto added = renderer_.add_model(pictures::particle_model(particles, frame.view.camera, least_particle_m),
                                               {.ambient_occlusion = false});
        if (!added) {
            return added.error();
        }
        effects = *added;
        scene.instances.push_back({.model = effects, .plain = true});
    }
    const std::span<const gl::Shard> all = shards_.shards();
    std::vector<gl::Shard> shards;
    for (gl::Shard shard : all.last(std::min(all.size(), most_shards[static_cast<std::size_t>(frame.quality)]))) {
        if (glm::distance(shard.pose.position, frame.view.camera.position) < effects_reach_m) {
            // Clear of the paint on the ground.
            shard.pose.position.y += 0.01F;
            shards.push_back(shard);
        }
    }
    scene.shards = shards;
    const Status set = renderer_.set_scene(scene);
    renderer_.remove_model(effects);
    return set ? renderer_.draw(frame.view) : set;
}

} // namespace crushform::sandbox
