#pragma once

#include "sandbox/game.hpp"

namespace crushform::sandbox {

/// The unit vector out of that side of a body.
Vec3 outward_from(Zone zone);

/// Does to the player's car what game code can: dents, wrecks and repairs, its controls, and saving.
class DamagePanel {
public:
    /// Returns the place of the part, pane, light or tire that the mouse is on, or nothing.
    Bounds draw(Game& game);

private:
    void draw_wreck(World& world, BodyId body);
    void draw_blow(World& world, BodyId body);
    void draw_repair(World& world, BodyId body);
    void draw_controls(World& world, BodyId body);
    void draw_saving(Game& game);

    int seed_ = 1;
    float severity_ = 0.5F;
    int struck_side_ = 0;
    int striker_ = 1;
    float speed_kmh_ = 35.0F;
    int repaired_place_ = 0;
    float repaired_fraction_ = 1.0F;
    float crush_cap_cm_ = 10.0F;
    std::string file_ = "damage.cfd";
};

} // namespace crushform::sandbox
