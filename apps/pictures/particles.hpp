#pragma once

#include <crushform/world.hpp>

#include <random>

namespace crushform::pictures {

/// A chip is a solid crumb, a puff a soft cloud, and a drop and a spark are streaks.
enum class Grain { chip, puff, drop, spark };

/// One kind of thing that is thrown, and how.
struct Spray {
    /// The rolling effect that it is part of.
    std::string_view effect;
    Grain grain = Grain::chip;
    /// Linear.
    Vec4 color{1.0F};
    /// For each meter that a tire rolls.
    float count_per_m = 0.0F;
    float radius_m = 0.0F;
    float growth_mps = 0.0F;
    float life_s = 1.0F;
    /// The share of the tread's speed that it rises with.
    float rise = 0.0F;
    float drag_per_s = 0.0F;
    float gravity_mps2 = 9.81F;
    float bounciness = 0.0F;
};

struct Particle {
    const Spray* spray = nullptr;
    Vec3 position{0.0F};
    Vec3 velocity_mps{0.0F};
    /// Of the body that threw it. A streak is drawn as a camera that follows that body would see it.
    Vec3 source_mps{0.0F};
    /// Each from 0 to 1, to make it unlike the others.
    Vec3 quirks{0.0F};
    float age_s = 0.0F;
    float life_s = 0.0F;
};

/// Sparks from scrapes, and what tires throw up. The same calls give the same particles. They meet only the floor.
class Particles {
public:
    /// Past this many, no more are thrown.
    static constexpr std::size_t most = 6000;

    /// Moves everything on. Call it once after each step of the world, before `throw_from`.
    void step(float dt_s);
    /// Throws what a body's wheels and scrapes give off over the latest step.
    void throw_from(const World& world, BodyId body, const Motion& motion, float dt_s);
    /// Throws one wheel's rolling effect. An effect that is not built in throws nothing.
    void roll(const WheelStatus& wheel, float width_m, const Motion& body, float dt_s);

    [[nodiscard]] std::span<const Particle> all() const { return particles_; }

private:
    struct Scrape {
        ScrapeEvent event;
        float age_s = 0.0F;
    };

    void grind(const ScrapeEvent& scrape, const Motion& body, float dt_s);
    void add(const Spray& spray, const Motion& body, const Vec3& place, const Vec3& own_mps, float dt_s);
    /// Rounds at random, so that the step rate does not matter.
    int count_of(float expected);
    float share();
    Vec3 scatter();

    std::vector<Particle> particles_;
    /// Each goes on sparking until its next event is due.
    std::vector<Scrape> scrapes_;
    std::mt19937 engine_{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
};

} // namespace crushform::pictures
