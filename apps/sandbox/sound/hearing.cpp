#include "sandbox/sound/hearing.hpp"

#include "core/text/nearest.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::sandbox {
namespace {

/// Within this distance, about the chase camera's, a sound is at its loudest.
constexpr float nearby_m = 7.0F;
/// A step of a crash into a wall at 56 km/h takes about this much.
constexpr float loudest_crunch_j = 60e3F;
constexpr float loudest_scrape_w = 40e3F;
constexpr float loudest_rolling_mps = 25.0F;

/// A name that we have no sound for rolls like asphalt.
Timbre rolling_timbre(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Timbre>, 6> named{{{"gravel", Timbre::gravel},
                                                                        {"dirt", Timbre::dirt},
                                                                        {"mud", Timbre::mud},
                                                                        {"snow", Timbre::snow},
                                                                        {"water", Timbre::water},
                                                                        {"grass", Timbre::grass}}};
    for (const auto& [word, timbre] : named) {
        if (equal_ignoring_case(word, name)) {
            return timbre;
        }
    }
    return Timbre::asphalt;
}

class Ear {
public:
    Ear(std::span<const HeardCar> cars, const Listener& listener) : cars_(cars), listener_(listener) {}

    void hear_blows(const Events& events) {
        for (const DentEvent& dent : events.dents) {
            const float strength = std::min(std::cbrt(dent.energy_j / loudest_crunch_j), 1.0F);
            add(dent.body, dent.point, Timbre::crunch, strength, 1.5F - 0.6F * strength);
        }
        for (const ScrapeEvent& scrape : events.scrapes) {
            const float power_w = scrape.work_j / std::max(scrape.duration_s, 0.01F);
            add(scrape.body, scrape.point, Timbre::scrape, std::cbrt(power_w / loudest_scrape_w),
                0.6F + std::min(glm::length(scrape.slide_mps) / 25, 0.9F));
        }
    }

    void hear_breakage(const Events& events) {
        for (const PartEvent& part : events.parts) {
            if (part.reason != PartReason::repair && part.state != PartState::gone) {
                add(part.body, part.point, part.state == PartState::detached ? Timbre::clatter : Timbre::latch,
                    0.5F + 0.2F * part.strength);
            }
        }
        for (const PaneEvent& pane : events.panes) {
            if (pane.state == PaneState::shattered) {
                add(pane.body, pane.point, Timbre::shatter, 1.0F);
            } else if (pane.state == PaneState::cracked) {
                add(pane.body, pane.point, Timbre::crack, 0.5F + pane.strength);
            }
        }
        for (const LightEvent& light : events.lights) {
            if (light.broken) {
                add(light.body, light.point, Timbre::shatter, 0.35F, 1.2F);
            }
        }
        for (const TireEvent& tire : events.tires) {
            if (tire.punctured) {
                add(tire.body, tire.point, Timbre::puncture, 1.0F);
            }
        }
    }

    /// All the wheels on one surface make one sound.
    void hear_running(const World& world, const HeardCar& car) {
        const std::vector<WheelDef>& wheels = world.rig(car.body).def().wheels;
        std::array<float, timbre_count> speeds{};
        std::array<int, timbre_count> counts{};
        const auto count = [&](Timbre timbre, float speed_mps) {
            speeds[static_cast<int>(timbre)] = std::max(speeds[static_cast<int>(timbre)], std::abs(speed_mps));
            ++counts[static_cast<int>(timbre)];
        };
        for (int i = 0; i < std::ssize(wheels); ++i) {
            const WheelStatus wheel = world.wheel(car.body, i);
            if (wheel.surface != nullptr && !wheel.surface->sound.empty()) {
                count(rolling_timbre(wheel.surface->sound), wheel.speed_mps);
            }
            if (wheel.surface != nullptr && wheel.punctured) {
                count(Timbre::flat_tire, wheel.speed_mps);
            }
        }
        for (int i = 0; i < timbre_count; ++i) {
            if (const float pace = std::min(speeds[i] / loudest_rolling_mps, 1.0F); pace > 0.01F) {
                const float share = static_cast<float>(counts[i]) / static_cast<float>(wheels.size());
                add(car.body, Vec3{0.0F}, static_cast<Timbre>(i), std::sqrt(pace * share), 0.7F + 0.5F * pace);
            }
        }
        if (car.engine_rpm > 0.0F) {
            add(car.body, Vec3{0.0F}, Timbre::engine, 0.3F + 0.5F * car.throttle + car.engine_rpm / 30000,
                car.engine_rpm / 3000);
        }
    }

    std::vector<Cue> take() { return std::move(cues_); }

private:
    void add(BodyId body, const Vec3& point, Timbre timbre, float strength, float pitch = 1.0F) {
        const auto car = std::ranges::find(cars_, body, &HeardCar::body);
        if (car == cars_.end()) {
            return;
        }
        const Vec3 offset = car->pose.apply(point) - listener_.position;
        const float distance_m = glm::length(offset);
        const float gain = nearby_m / std::max(distance_m, nearby_m);
        // The far ear still hears a little, and the two together always hear the same power.
        const float pan = 0.9F * glm::dot(offset, listener_.right) / std::max(distance_m, 1.0F);
        cues_.push_back({.timbre = timbre,
                         .source = body.index,
                         .strength = std::min(strength, 1.0F),
                         .pitch = pitch * std::sqrt(std::max(listener_.time_scale, 0.25F)),
                         .left = gain * std::sqrt((1 - pan) / 2),
                         .right = gain * std::sqrt((1 + pan) / 2)});
    }

    std::span<const HeardCar> cars_;
    Listener listener_;
    std::vector<Cue> cues_;
};

} // namespace

std::vector<Cue> hear(const World& world, std::span<const HeardCar> cars, const Listener& listener) {
    Ear ear{cars, listener};
    ear.hear_blows(world.events());
    ear.hear_breakage(world.events());
    for (const HeardCar& car : cars) {
        ear.hear_running(world, car);
    }
    return ear.take();
}

} // namespace crushform::sandbox
