#pragma once

#include "scenes/derby.hpp"

/// A walled field with something to try in each lane. Every lane starts at z = 0 and runs along +Z.
namespace crushform::scenes {

/// What a fixture is made of, for drawing.
enum class Finish { concrete, hazard, steel, timber, rubble, kerb, paint };

struct Fixture {
    Obstacle obstacle;
    Finish finish = Finish::concrete;
};

struct Station {
    /// One word, or two with a hyphen.
    std::string_view name;
    std::string_view title;
    Vec3 start{0.0F};
    /// Where its lane's lines end.
    float length_m = 0.0F;
};

struct ProvingGround {
    /// The first car is a player's, the next ones are parked until a player takes them, and the last are rivals.
    static constexpr int cars = 8;
    static constexpr int rivals = 3;
    static constexpr float lane_width_m = 9.0F;

    /// The first is the wall's. The last six are the surfaces'.
    std::vector<Station> stations;
    std::vector<Fixture> fixtures;
    std::vector<Patch> patches;
    /// Within the outer wall.
    Bounds field;
    Bounds spikes;
    Bounds car_wash;
    Vec3 ring_center{0.0F};
    float ring_radius_m = 0.0F;
};

const ProvingGround& proving_ground();

/// Gives an empty stage the fixtures, the patches and its lively cars.
Status build_proving_ground(Stage& stage, const std::shared_ptr<const Rig>& rig);

/// The nearest place to a station's start that no other car stands in.
Pose free_start(const Stage& stage, const Car& car, const Station& station);

/// Works the spikes and the car wash, after a step of the machine that decides damage.
void work_attractions(Stage& stage);

/// It rams the nearest car in the ring that is no rival, and stands still while there is none.
Driving drive_rival(const Stage& stage, DerbyDriver& rival);

} // namespace crushform::scenes
