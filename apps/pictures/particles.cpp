#include "pictures/particles.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace crushform::pictures {
namespace {

// Puffs are few and large, since a software driver pays for each one's pixels.
constexpr std::array<Spray, 11> rolling{{
    {"stones", Grain::chip, {0.17F, 0.15F, 0.13F, 1.0F}, 12.0F, 0.026F, 0.0F, 1.2F, 0.22F, 0.3F, 9.81F, 0.4F},
    {"stones", Grain::puff, {0.55F, 0.5F, 0.42F, 0.3F}, 1.0F, 0.15F, 0.5F, 0.7F, 0.08F, 2.5F, 0.0F},
    {"dust", Grain::puff, {0.6F, 0.43F, 0.25F, 0.55F}, 1.8F, 0.2F, 0.85F, 1.0F, 0.14F, 1.5F, 0.0F},
    {"mud", Grain::chip, {0.075F, 0.042F, 0.018F, 1.0F}, 16.0F, 0.027F, 0.0F, 1.2F, 0.36F, 0.5F},
    {"mud", Grain::drop, {0.11F, 0.065F, 0.03F, 0.95F}, 14.0F, 0.008F, 0.0F, 0.6F, 0.4F, 0.8F},
    {"snow", Grain::chip, {0.95F, 0.97F, 1.0F, 1.0F}, 14.0F, 0.02F, 0.0F, 1.0F, 0.33F, 1.2F},
    {"snow", Grain::puff, {0.95F, 0.97F, 1.0F, 0.6F}, 1.8F, 0.16F, 0.6F, 0.7F, 0.18F, 1.8F, 1.5F},
    {"spray", Grain::drop, {0.85F, 0.93F, 1.0F, 0.7F}, 35.0F, 0.005F, 0.0F, 0.55F, 0.36F, 1.5F},
    {"spray", Grain::puff, {0.85F, 0.9F, 0.95F, 0.35F}, 1.8F, 0.16F, 0.8F, 0.55F, 0.14F, 1.5F, 0.5F},
    {"grass", Grain::drop, {0.1F, 0.26F, 0.03F, 1.0F}, 12.0F, 0.005F, 0.0F, 0.9F, 0.3F, 2.5F, 6.0F},
    {"grass", Grain::chip, {0.07F, 0.07F, 0.02F, 1.0F}, 2.0F, 0.018F, 0.0F, 1.0F, 0.2F, 0.5F},
}};
constexpr Spray sparks{
    .grain = Grain::spark, .radius_m = 0.005F, .life_s = 0.55F, .drag_per_s = 1.2F, .bounciness = 0.45F};

/// A slower tire throws nothing, and a faster one no more.
constexpr float least_rolling_mps = 1.5F;
constexpr float most_rolling_mps = 16.0F;
constexpr float least_sparking_mps = 2.0F;
constexpr float work_per_spark_j = 15.0F;
constexpr float most_sparks_per_s = 900.0F;
constexpr float scrape_interval_s = 0.11F;

} // namespace

float Particles::share() {
    // The standard distributions differ between libraries.
    return static_cast<float>(engine_() >> 8U) / 16'777'216.0F;
}

Vec3 Particles::scatter() {
    return 2.0F * Vec3{share(), share(), share()} - 1.0F;
}

int Particles::count_of(float expected) {
    const auto room = static_cast<float>(most - particles_.size());
    return expected > 0.0F ? static_cast<int>(std::min(expected + share(), room)) : 0;
}

void Particles::add(const Spray& spray, const Motion& body, const Vec3& place, const Vec3& own_mps, float dt_s) {
    const Vec3 relative_mps = body.pose.rotation * own_mps;
    particles_.push_back({.spray = &spray,
                          .position = body.pose.apply(place) + relative_mps * (dt_s * share()),
                          .velocity_mps = body.velocity_mps + relative_mps,
                          .source_mps = body.velocity_mps,
                          .quirks = {share(), share(), share()},
                          .life_s = spray.life_s * (0.5F + 0.5F * share())});
}

void Particles::roll(const WheelStatus& wheel, float width_m, const Motion& body, float dt_s) {
    const float speed_mps = std::min(std::abs(wheel.speed_mps), most_rolling_mps);
    if (wheel.surface == nullptr || speed_mps < least_rolling_mps) {
        return;
    }
    const float back = wheel.speed_mps > 0.0F ? -1.0F : 1.0F;
    const float outward = wheel.pose.position.x > 0.0F ? 1.0F : -1.0F;
    for (const Spray& spray : rolling) {
        for (int n = spray.effect == wheel.surface->effect ? count_of(spray.count_per_m * speed_mps * dt_s) : 0; n > 0;
             --n) {
            const Vec3 at = scatter();
            const Vec3 way = scatter();
            const Vec3 place{0.5F * width_m * at.x, -0.85F * wheel.radius_m,
                             back * (0.6F + 0.2F * at.z) * wheel.radius_m};
            const Vec3 own{0.07F * outward + 0.11F * way.x, spray.rise * (0.6F + 0.5F * way.y),
                           back * (0.55F + 0.25F * way.z)};
            add(spray, body, wheel.pose.position + place, own * speed_mps, dt_s);
        }
    }
}

void Particles::grind(const ScrapeEvent& scrape, const Motion& body, float dt_s) {
    const float speed_mps = glm::length(scrape.slide_mps);
    if (speed_mps < least_sparking_mps || scrape.duration_s <= 0.0F) {
        return;
    }
    const float per_s = std::min(scrape.work_j / scrape.duration_s / work_per_spark_j, most_sparks_per_s);
    for (int n = count_of(per_s * dt_s); n > 0; --n) {
        const Vec3 place = scrape.point + scrape.half_extents * scatter();
        // They leave along the gap between the two surfaces, and a little toward the body, where there is room.
        Vec3 fan = scatter() + glm::conjugate(body.pose.rotation) * Vec3{0.0F, 0.6F, 0.0F};
        fan -= scrape.normal * (glm::dot(fan, scrape.normal) + 0.4F * share());
        add(sparks, body, place, scrape.slide_mps * (0.25F + 0.55F * share()) + fan * (1.0F + 0.15F * speed_mps), dt_s);
    }
}

void Particles::throw_from(const World& world, BodyId body, const Motion& motion, float dt_s) {
    const std::vector<WheelDef>& wheels = world.rig(body).def().wheels;
    for (int wheel = 0; wheel < std::ssize(wheels); ++wheel) {
        roll(world.wheel(body, wheel), wheels[wheel].width_m, motion, dt_s);
    }
    for (const ScrapeEvent& event : world.events().scrapes) {
        if (event.body == body) {
            scrapes_.push_back({event});
        }
    }
    for (const Scrape& scrape : scrapes_) {
        if (scrape.event.body == body) {
            grind(scrape.event, motion, dt_s);
        }
    }
}

void Particles::step(float dt_s) {
    for (Scrape& scrape : scrapes_) {
        scrape.age_s += dt_s;
    }
    for (Particle& particle : particles_) {
        const Spray& spray = *particle.spray;
        Vec3& velocity = particle.velocity_mps;
        velocity = (velocity - Vec3{0.0F, spray.gravity_mps2 * dt_s, 0.0F}) / (1.0F + spray.drag_per_s * dt_s);
        particle.position += velocity * dt_s;
        particle.age_s += dt_s;
        if (particle.position.y < 0.0F && velocity.y < 0.0F) {
            particle.position.y = 0.0F;
            velocity *= Vec3{1.5F, -1.0F, 1.5F} * spray.bounciness;
            particle.age_s = spray.grain == Grain::drop ? particle.life_s : particle.age_s;
        }
    }
    std::erase_if(scrapes_, [](const Scrape& scrape) { return scrape.age_s > scrape_interval_s; });
    std::erase_if(particles_, [](const Particle& particle) { return particle.age_s >= particle.life_s; });
}

} // namespace crushform::pictures
