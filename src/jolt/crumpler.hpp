#pragma once

#include "jolt/crush.hpp"
#include "jolt/listener.hpp"
#include "jolt/patch_search.hpp"

namespace crushform::jolt::detail {

/// Lets crashes take time. It takes a pair of bodies over from Jolt just before they crash, and solves their contact
/// against the dented bodies until their colliders have caught up or they have parted.
class Crumpler {
public:
    Crumpler(World& world, JPH::PhysicsSystem& physics, const Fleet& fleet, Listener& listener);

    /// Solves the coming step, and gives each body the velocity that takes it where it should end. Returns the pairs
    /// that Jolt must leave alone.
    std::set<BodyPair> before_step(float dt_s, int collision_steps, Ledger& ledger);
    /// Gives each of those bodies its true velocity.
    void after_step(float dt_s);

    void forget(JPH::BodyID body);
    /// A pair that is being solved here.
    struct Hold {
        Overlap overlap;
        CrashState crash;
        /// Since metal last yielded. Dents take a moment to catch up with the travel.
        float calm_s = 0.0F;
    };

    /// All that it carries from one step to the next.
    using Memory = std::pair<std::map<BodyPair, Hold>, std::map<JPH::BodyID, Twist>>;

    [[nodiscard]] Memory memory() const { return {holds_, drifts_}; }
    void recall(const Memory& memory) { std::tie(holds_, drifts_) = memory; }

private:
    /// A body of a held pair, through one step.
    struct Course {
        Mover mover;
        /// The acceleration that Jolt is expected to add: gravity, tires and other contacts.
        Twist drift;
        Twist travel;
        /// What Jolt was given, and what is to be added afterward.
        Twist given;
        Twist owed;
    };

    /// The pairs that are held, and those near enough to crash. The vehicle is first in each.
    [[nodiscard]] std::set<std::pair<JPH::BodyID, JPH::BodyID>> candidates(float dt_s) const;
    void examine(const JPH::Body& first, const JPH::Body& second, float dt_s);
    [[nodiscard]] std::vector<Patch> search(const JPH::Body& first, const JPH::Body& second,
                                            std::array<Mover, 2>& movers, const Hold* hold, float dt_s) const;
    Mover& enlist(const Mover& mover);
    void simulate(float dt_s);
    void ease_apart(float dt_s);
    void update_holds(float dt_s);

    World& world_;
    JPH::PhysicsSystem& physics_;
    const Fleet& fleet_;
    Listener& listener_;
    std::map<BodyPair, Hold> holds_;
    /// From the last step, for bodies that were held in it.
    std::map<JPH::BodyID, Twist> drifts_;
    std::map<JPH::BodyID, Course> courses_;
    std::vector<Crush> crushes_;
};

} // namespace crushform::jolt::detail
