#include "scenes/run.hpp"

#include <utility>

namespace crushform::scenes {

Run::Run(const Scenario& scenario, const RunOptions& options, const Settings& settings)
    : scenario_(&scenario), stage_(std::make_unique<Stage>(settings, options.stage)),
      speed_kmh_(scenario.speed_kmh > 0 ? options.speed_kmh.value_or(scenario.speed_kmh) : 0.0F),
      hz_(options.hz.value_or(scenario.hz)), hitch_s_(options.hitch_s), hitch_at_s_(options.hitch_at_s) {}

Result<Run> Run::start(const std::shared_ptr<const Rig>& rig, const RunOptions& options, const Settings& settings) {
    const Result<const Scenario*> scenario = find_scenario(options.scenario);
    if (!scenario) {
        return scenario.error();
    }
    Run run{**scenario, options, settings};
    const Result<Car*> car = run.stage().add_car(rig, {options.stage.origin});
    if (!car) {
        return car.error();
    }
    if (const Status prepared = options.prepare ? options.prepare(run.world(), (*car)->body()) : Status{}; !prepared) {
        return prepared.error();
    }
    // With no time passing, this gives loaded damage its collider before the first step.
    run.stage().step(0.0F);
    Result<Script> script = (*scenario)->set_up(
        {run.stage(), rig, **car, options.stage.origin, run.speed_kmh_ / 3.6F, options.cars, options.seed});
    if (!script) {
        return script.error();
    }
    run.script_ = *std::move(script);
    return run;
}

void Run::step() {
    const bool hitches = hitch_s_ > 0 && stage_->time_s() >= hitch_at_s_;
    const float dt_s = hitches ? std::exchange(hitch_s_, 0.0F) : 1.0F / static_cast<float>(hz_);
    if (script_) {
        script_();
    }
    meter_.before_step(*stage_);
    stage_->step(dt_s);
    meter_.after_step(*stage_, car(), dt_s);
    for (const DentEvent& dent : world().events().dents) {
        if (dent.body == car().body()) {
            ++hits_;
            last_hit_s_ = stage_->time_s();
        }
    }
}

void Run::finish() {
    while (!is_over()) {
        step();
    }
}

} // namespace crushform::scenes
