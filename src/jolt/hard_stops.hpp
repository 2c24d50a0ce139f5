#pragma once

#include "jolt/islands.hpp"
#include "jolt/ledger.hpp"
#include "jolt/listener.hpp"

namespace crushform::jolt::detail {

/// Works out what the contacts that Jolt solved in the last step dissipated. Jolt keeps its impulses to itself, so
/// they are found again here, for an island of bodies together so that a wall of many bodies counts a crash once.
class HardStops {
public:
    HardStops(const World& world, const JPH::PhysicsSystem& physics, Ledger& ledger)
        : world_(world), physics_(physics), ledger_(ledger) {}

    /// Returns the number of islands.
    std::size_t begin(std::span<Touch> touches, float dt_s, int collision_steps);
    /// Several threads may each solve one at once.
    void solve(std::size_t island);
    void record();

private:
    struct Meeting {
        Touch* touch = nullptr;
        /// A body that moves is one mover in all of its meetings.
        std::array<Mover*, 2> movers{};
        std::vector<Patch> patches;
        /// Their velocities before the step, and as Jolt left them.
        std::array<Twist, 2> before;
        std::array<Twist, 2> after;
        /// One for each patch.
        std::vector<std::pair<Faces, Outcome>> results;
    };

    void find_meetings_patches(Meeting& meeting) const;
    [[nodiscard]] Outcome outcome_of(const Patch& patch, const Meeting& meeting) const;

    const World& world_;
    const JPH::PhysicsSystem& physics_;
    Ledger& ledger_;
    float dt_s_ = 0.0F;
    int collision_steps_ = 1;
    std::vector<Touch*> touches_;
    std::vector<std::pair<JPH::BodyID, std::size_t>> moving_;
    /// The first are this step's, and the rest keep their memory.
    std::vector<Meeting> meetings_;
    Islands islands_;
};

} // namespace crushform::jolt::detail
