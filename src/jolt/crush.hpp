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
    /// `faces` are the patch's, if they have been measured.
    Crush(Ledger& ledger, const Patch& patch, const CrashState& state, const std::optional<Faces>& faces);

    /// Pushes the movers for a small part of a step, which starts `time_s` into it.
    void push(float time_s, float span_s);
    /// Closes the gaps by the movers' velocities.
    void advance(float span_s);
    /// Gives the movers, which must be at rest, the velocities that would ease them out of each other.
    void ease_apart(float dt_s);

    void record();

    [[nodiscard]] const Patch& patch() const { return patch_; }
    [[nodiscard]] const CrashState& state() const { return state_; }
    /// At any time in this step.
    [[nodiscard]] bool has_yielded() const { return has_yielded_; }
    [[nodiscard]] float fastest_closing_mps() const;

private:
    const Resistance& resistance();
    void begin_crash(float closing_mps, float effective_mass_kg);

    Ledger* ledger_;
    Patch patch_;
    CrashState state_;
    /// Measured when first needed.
    std::optional<Faces> faces_;
    std::optional<Resistance> resistance_;
    Outcome outcome_;
    bool touched_ = false;
    bool has_yielded_ = false;
};

/// Whether stopping the patch's bodies would crush them by more than a rigid contact can pass over. It leaves the
/// patch's faces in `faces` if it had to measure them.
bool is_worth_crumpling(Ledger& ledger, Patch patch, float dt_s, std::optional<Faces>& faces);

} // namespace crushform::jolt::detail
