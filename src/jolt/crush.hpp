#pragma once

#include "jolt/ledger.hpp"

namespace crushform::jolt::detail {

/// What a crash carries from one step to the next.
struct CrashState {
    bool yielding = false;
    /// The speed at which the bodies will part, once they have stopped.
    float rebound_mps = 0.0F;
};

/// One patch whose force is limited to what the metal behind it can bear.
class Crush {
public:
    Crush(World& world, const Patch& patch, const CrashState& state);

    /// Pushes the movers for a small part of a step, which starts `time_s` into it.
    void push(float time_s, float span_s);
    /// Closes the gaps by the movers' velocities.
    void advance(float span_s);
    /// Gives the movers, which must be at rest, the velocities that would ease them out of each other.
    void ease_apart(float dt_s);

    void record(Ledger& ledger);

    [[nodiscard]] const Patch& patch() const { return patch_; }
    [[nodiscard]] const CrashState& state() const { return state_; }
    /// At any time in this step.
    [[nodiscard]] bool has_yielded() const { return has_yielded_; }
    [[nodiscard]] float fastest_closing_mps() const;

private:
    const Resistance& resistance();
    void begin_crash(float closing_mps, float effective_mass_kg);

    World* world_;
    Patch patch_;
    CrashState state_;
    /// Measured when first needed.
    std::optional<Faces> faces_;
    Resistance resistance_;
    Outcome outcome_;
    bool touched_ = false;
    bool has_yielded_ = false;
};

/// Whether stopping the patch's bodies would crush them by more than a rigid contact can pass over.
bool is_worth_crumpling(World& world, Patch patch, float dt_s);

} // namespace crushform::jolt::detail
