#pragma once

#include "scenes/pulse.hpp"
#include "scenes/scenarios.hpp"

namespace crushform::scenes {

struct RunOptions {
    std::string_view scenario = "wall";
    /// Unset, each is the scenario's own.
    std::optional<float> speed_kmh;
    std::optional<int> hz;
    int cars = 16;
    std::uint64_t seed = 1;
    /// The first step at or after `hitch_at_s` is this long instead, unless this is 0.
    float hitch_s = 0.0F;
    float hitch_at_s = lead_in_s + 0.01F;
    StageOptions stage;
    /// Called before the scenario places the first car, to load damage or set controls.
    std::function<Status(World& world, BodyId body)> prepare;
};

/// One playing of a scenario, and what it did to the first car.
class Run {
public:
    static Result<Run> start(const std::shared_ptr<const Rig>& rig, const RunOptions& options = {},
                             const Settings& settings = {});

    void step();
    /// Steps until it is over.
    void finish();
    [[nodiscard]] bool is_over() const { return progress() >= 1; }
    /// From 0 to 1.
    [[nodiscard]] float progress() const { return stage_->time_s() / scenario_->duration_s; }

    [[nodiscard]] Stage& stage() const { return *stage_; }
    [[nodiscard]] World& world() const { return stage_->world(); }
    [[nodiscard]] Car& car(std::size_t index = 0) const { return *stage_->cars().at(index); }
    [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
    [[nodiscard]] float speed_kmh() const { return speed_kmh_; }
    [[nodiscard]] int hz() const { return hz_; }

    [[nodiscard]] int hits() const { return hits_; }
    [[nodiscard]] std::optional<float> last_hit_s() const { return last_hit_s_; }
    [[nodiscard]] std::optional<Pulse> pulse() const { return meter_.hardest(); }

private:
    Run(const Scenario& scenario, const RunOptions& options, const Settings& settings);

    const Scenario* scenario_;
    std::unique_ptr<Stage> stage_;
    Script script_;
    float speed_kmh_;
    int hz_;
    float hitch_s_;
    float hitch_at_s_;
    PulseMeter meter_;
    int hits_ = 0;
    std::optional<float> last_hit_s_;
};

} // namespace crushform::scenes
