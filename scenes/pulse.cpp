#include "scenes/pulse.hpp"

#include <algorithm>

namespace crushform::scenes {
namespace {

constexpr float gravity_mps2 = 9.81F;
/// A gentler push is a car resting or sliding on something, not a blow.
constexpr float least_blow_mps2 = 1.5F * gravity_mps2;
/// A blow is over after this long without a push.
constexpr float pause_s = 0.02F;
/// Two cars that stay together never quite stop closing, so this share of their first speed is a standstill.
constexpr float standstill = 0.01F;

} // namespace

void PulseMeter::before_step(const Stage& stage) {
    before_.clear();
    for (const auto& car : stage.cars()) {
        before_.push_back({car->center(), car->velocity()});
    }
}

void PulseMeter::after_step(const Stage& stage, const Car& car, float dt_s) {
    const Push push = stage.push_on(car);
    const float pushed_mps = glm::length(push.impulse_ns) / stage.world().rig(car.body()).def().mass_kg;
    if (pushed_mps <= least_blow_mps2 * (push.end_s - push.start_s)) {
        return;
    }
    const auto earlier = [&](const Car& which) {
        const auto place = std::ranges::find(stage.cars(), &which, &std::unique_ptr<Car>::get);
        return before_.at(place - stage.cars().begin());
    };
    Step step{.time_s = stage.time_s() - dt_s,
              .dt_s = dt_s,
              .push = push,
              .change_mps = car.velocity() - earlier(car).velocity,
              .before = earlier(car),
              .after = {car.center(), car.velocity()}};
    if (push.other != nullptr) {
        const Motion other = earlier(*push.other);
        step.before = {step.before.center - other.center, step.before.velocity - other.velocity};
        step.after = {step.after.center - push.other->center(), step.after.velocity - push.other->velocity()};
    }
    if (!present_.empty()) {
        const Step& last = present_.back();
        if (last.push.other != push.other || step.time_s + push.start_s > last.time_s + last.push.end_s + pause_s) {
            present_.clear();
            present_mps_ = Vec3{0.0F};
        }
    }
    present_.push_back(step);
    present_mps_ += push.impulse_ns / glm::length(push.impulse_ns) * pushed_mps;
    if (glm::length(present_mps_) > glm::length(hardest_mps_)) {
        hardest_ = present_;
        hardest_mps_ = present_mps_;
    }
}

std::optional<Pulse> PulseMeter::hardest() const {
    return hardest_.empty() ? std::nullopt : std::optional{measure(hardest_, -glm::normalize(hardest_mps_))};
}

Pulse PulseMeter::measure(const std::vector<Step>& steps, const Vec3& direction) {
    const auto closing_mps = [&](const Motion& motion) { return glm::dot(motion.velocity, direction); };
    const Step& first = steps.front();
    const float touch_s = first.time_s + first.push.start_s;
    const float touch_m = glm::dot(first.before.center, direction) + closing_mps(first.before) * first.push.start_s;

    Pulse pulse;
    bool stopped = false;
    for (const Step& step : steps) {
        const float from_s = step.time_s + step.push.start_s - touch_s;
        const float span_s = step.push.end_s - step.push.start_s;
        const float deceleration_g = -glm::dot(step.change_mps, direction) / span_s / gravity_mps2;
        pulse.samples.push_back({from_s, from_s + span_s, deceleration_g});
        pulse.peak_g = std::max(pulse.peak_g, deceleration_g);
        if (stopped) {
            continue;
        }
        const float from_mps = closing_mps(step.before);
        const float to_mps = closing_mps(step.after);
        stopped = to_mps <= standstill * closing_mps(first.before);
        pulse.stop_s = from_s + span_s * (to_mps < 0 && from_mps > 0 ? from_mps / (from_mps - to_mps) : 1.0F);
        // Where the step ended, less what the car moved after the standstill or the push.
        const float leaving_m = to_mps * (step.dt_s - step.push.end_s + (from_s + span_s - pulse.stop_s) / 2);
        pulse.travel_m = std::max(glm::dot(step.after.center, direction) - leaving_m - touch_m, 0.0F);
    }
    if (closing_mps(first.before) > 0) {
        pulse.rebound = std::max(-closing_mps(steps.back().after), 0.0F) / closing_mps(first.before);
    }
    return pulse;
}

} // namespace crushform::scenes
