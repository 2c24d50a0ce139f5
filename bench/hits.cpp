#include "bench/hits.hpp"

#include "bench/lattice_pass.hpp"
#include "bench/vertex_push.hpp"

#include <crushform/world.hpp>

#include <array>
#include <random>

namespace crushform::bench {
namespace {

constexpr int hits_of_each_kind = 2;
constexpr int draws_for_each_hit = 50;
constexpr float least_depth_m = 0.02F;

enum class Struck { wall, pole, sphere };

/// An impact of the mix, and what it is known to do.
struct Hit {
    Impact impact;
    bool is_on_knocks = false;
    DentEvent dent;
    std::uint64_t state_hash = 0;
};

/// One body in a world of its own, with its storage reserved.
class Target {
public:
    static Result<Target> create(const Vehicle& vehicle, Settings settings, Simd simd) {
        // Neither side rebuilds colliders.
        if (const Status status = settings.set("collision.deform", false, Priority::console); !status) {
            return status.error();
        }
        World world{settings};
        if (const Status status = world.set_simd(simd); !status) {
            return status.error();
        }
        const auto body = world.add_body(vehicle.rig);
        if (!body) {
            return body.error();
        }
        world.reserve(1);
        return Target{std::move(world), *body};
    }

    /// Leaves the body as new, or with only the dents of two parking knocks at 12 km/h.
    void reset(bool is_knocked) {
        const Rig& rig = world_.rig(body_);
        const float energy_j = 5.6F * rig.def().mass_kg;
        world_.repair(body_);
        for (const Vec3& direction : {Vec3{0, 0, -1}, Vec3{1, 0, 0}}) {
            strike({rig.bounds().center(), direction, is_knocked ? energy_j : 0.0F, Striker::sphere(0.3F)});
        }
        strike({});
    }

    void strike(const Impact& impact) {
        world_.dent(body_, impact);
        world_.step(1.0F / 60.0F);
        patched_ = !world_.take_atlas_patches().empty();
    }

    std::optional<Hit> try_out(const Impact& impact, bool is_on_knocks) {
        reset(is_on_knocks);
        strike(impact);
        return outcome(impact, is_on_knocks);
    }

    /// What the latest strike did, if it made a real dent and changed the atlas.
    [[nodiscard]] std::optional<Hit> outcome(const Impact& impact, bool is_on_knocks) const {
        const std::span<const DentEvent> dents = world_.events().dents;
        if (!patched_ || dents.empty() || dents.front().depth_m < least_depth_m) {
            return std::nullopt;
        }
        return Hit{impact, is_on_knocks, dents.front(), world_.state_hash(body_)};
    }

private:
    Target(World world, BodyId body) : world_(std::move(world)), body_(body) {}

    World world_;
    BodyId body_;
    bool patched_ = false;
};

/// The standard's distributions differ between libraries; its engines do not.
float between(std::mt19937& random, float least, float most) {
    return least + (most - least) * static_cast<float>(random() >> 8U) / static_cast<float>(1U << 24U);
}

Vec3 within(std::mt19937& random, float most) {
    return Vec3{between(random, -most, most), between(random, -most, most), between(random, -most, most)};
}

Impact draw_impact(std::mt19937& random, const Rig& rig, const Vec3& inward, Struck struck) {
    Impact impact;
    impact.point = rig.bounds().center() + rig.bounds().size() * (within(random, 0.3F) - inward * 0.5F);
    impact.direction = glm::normalize(inward + within(random, 0.2F));
    const Vec3 axis = inward.y == 0.0F ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    float speed_kmh = 0.0F;
    switch (struck) {
    case Struck::wall:
        impact.striker = Striker::wall();
        speed_kmh = between(random, 25.0F, 56.0F);
        break;
    case Struck::pole:
        impact.striker = Striker::cylinder(axis, 0.127F);
        speed_kmh = between(random, 20.0F, 40.0F);
        break;
    case Struck::sphere:
        impact.striker = Striker::sphere(between(random, 0.15F, 0.5F));
        speed_kmh = between(random, 15.0F, 30.0F);
        break;
    }
    impact.striker.axis = axis;
    const float speed_mps = speed_kmh / 3.6F;
    impact.energy_j = 0.5F * rig.def().mass_kg * speed_mps * speed_mps;
    return impact;
}

/// An impact that misses the body, or barely marks it, is drawn again: it would flatter the result.
std::optional<Hit> draw_hit(std::mt19937& random, Target& target, const Rig& rig, const Vec3& inward, Struck struck) {
    std::optional<Hit> hit;
    for (int draw = 0; draw < draws_for_each_hit && !hit; ++draw) {
        hit = target.try_out(draw_impact(random, rig, inward, struck), true);
    }
    return hit;
}

Result<std::vector<Hit>> if_any(std::vector<Hit> hits) {
    if (hits.empty()) {
        return Error{"no crash dents this car, so there is no hit to time; check its mass and profile"};
    }
    return hits;
}

Result<std::vector<Hit>> draw_mix(Target& target, const Rig& rig) {
    const std::array sides{Vec3{0, 0, -1}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 1, 0}};
    std::mt19937 random{1};
    std::vector<Hit> hits;
    for (int repeat = 0; repeat < hits_of_each_kind; ++repeat) {
        for (const Vec3& inward : sides) {
            for (const Struck struck : {Struck::wall, Struck::pole, Struck::sphere}) {
                if (const auto hit = draw_hit(random, target, rig, inward, struck)) {
                    hits.push_back(*hit);
                }
            }
        }
    }
    return if_any(std::move(hits));
}

/// Head first into a wall at 56 km/h, at up to 4 degrees from square.
Result<std::vector<Hit>> draw_walls(Target& target, const Rig& rig) {
    constexpr float speed_mps = 56.0F / 3.6F;
    std::vector<Hit> hits;
    for (int degrees = -4; degrees <= 4; ++degrees) {
        const Vec3 direction = glm::normalize(Vec3{0.0175F * static_cast<float>(degrees), 0, -1});
        const Vec3 nose = rig.bounds().center() + Vec3{0, 0, rig.bounds().size().z / 2};
        const float energy_j = 0.5F * rig.def().mass_kg * speed_mps * speed_mps;
        if (const auto hit = target.try_out({nose, direction, energy_j, Striker::wall()}, false)) {
            hits.push_back(*hit);
        }
    }
    return if_any(std::move(hits));
}

Contender whole_hits(Target& target, const std::vector<Hit>& hits) {
    return {.prepare = [&](std::size_t index) { target.reset(hits[index].is_on_knocks); },
            .work = [&](std::size_t index) { target.strike(hits[index].impact); },
            .check =
                [&](std::size_t index) {
                    const auto outcome = target.outcome(hits[index].impact, hits[index].is_on_knocks);
                    const bool same = outcome && outcome->state_hash == hits[index].state_hash;
                    return same ? Status{} : Error{"the same hit made a different dent, which is a bug in Crushform"};
                }};
}

/// Pushes each dent as deep as Crushform made it, from where the surface was.
template <typename Baseline>
Contender pushes(Baseline& mesh, const std::vector<Hit>& hits) {
    return {.prepare = [&](std::size_t) { mesh.repair(); },
            .work =
                [&](std::size_t index) {
                    const auto& [impact, is_on_knocks, dent, hash] = hits[index];
                    Impact at_surface = impact;
                    at_surface.point = dent.point - impact.direction * dent.depth_m;
                    mesh.dent(at_surface, dent.depth_m);
                },
            .check = [&](std::size_t) { return mesh.is_dented() ? Status{} : Error{"the baseline's push missed"}; }};
}

template <typename Baseline>
Result<Timing> wall_hits_against(Baseline baseline, const Subject& subject, int rounds) {
    auto target = Target::create(subject.vehicle, subject.settings, Simd::best);
    const auto hits = target ? draw_walls(*target, *subject.vehicle.rig) : target.error();
    if (!hits) {
        return hits.error();
    }
    return compare(whole_hits(*target, *hits), pushes(baseline, *hits), hits->size(), rounds);
}

} // namespace

Result<Timing> hit_vs_vertex_push(const Subject& subject) {
    return wall_hits_against(VertexPush{subject.vehicle}, subject, 31);
}

Result<Timing> hit_vs_floor(const Subject& subject) {
    return wall_hits_against(LatticePass{subject.vehicle.rig->def().lattice}, subject, 101);
}

Result<Timing> hit_simd_vs_scalar(const Subject& subject) {
    auto best = Target::create(subject.vehicle, subject.settings, Simd::best);
    auto scalar = Target::create(subject.vehicle, subject.settings, Simd::scalar);
    if (!scalar) {
        return scalar.error();
    }
    const auto hits = best ? draw_mix(*best, *subject.vehicle.rig) : best.error();
    if (!hits) {
        return hits.error();
    }
    return compare(whole_hits(*best, *hits), whole_hits(*scalar, *hits), hits->size(), 31);
}

} // namespace crushform::bench
