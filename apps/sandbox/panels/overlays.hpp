#pragma once

#include "sandbox/game.hpp"

#include <deque>

namespace crushform::sandbox {

/// Draws the workings of the player's car over the picture, and the contacts of every car.
class Overlays {
public:
    bool lattice = false;
    bool colliders = false;
    bool hinges = false;
    bool contacts = false;

    void after_step(const Events& events);
    /// A tuned part's hinge and a place that is pointed at show whatever is switched on.
    void draw(Game& game, const std::optional<PartDef>& tuned, const Bounds& pointed_at) const;

private:
    struct Mark {
        BodyId body;
        Vec3 point{0.0F};
        /// The way of the blow, or of the slide.
        Vec3 way{0.0F};
        /// 0 for a scrape.
        float energy_j = 0.0F;
        float age_s = 0.0F;
    };

    void draw_contacts(Game& game, const ShownCar& car) const;

    std::deque<Mark> marks_;
};

} // namespace crushform::sandbox
