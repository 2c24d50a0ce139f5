#include "bench/hits.hpp"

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
        // Nor does either test parts, glass or tires: a hit is the solve, the lattice and the atlas patch.
        const auto body =
            world.add_body(vehicle.rig, {.controls = {.parts = false, .glass = false, .handling = false}});
        if (!body) {
            return body.error();
        }
        world.reserve(1);
        return Target{std::move(world), *body};
    }

    /// Leaves the body with only the dents of two parking knocks, at 12 km/h.
    void reset() {
        const Rig& rig = world_.rig(body_);
        const float energy_j = 5.6F * rig.def().mass_kg;
        world_.repair(body_);
        for (const Vec3& direction : {Vec3{0, 0, -1}, Vec3{1, 0, 0}}) {
            strike({rig.bounds().center(), direction, energy_j, Striker::sphere(0.3F)});
        }
    }

    void strike(const Impact& impact) {
        world_.dent(body_, impact);
        world_.step(1.0F / 60.0F);
        patched_ = !world_.take_atlas_patches().empty();
    }

    /// What the latest strike did, if it made a real dent and changed the atlas.
    [[nodiscard]] std::optional<Hit> outcome(const Impact& impact) const {
        const std::span<const DentEvent> dents = world_.events().dents;
        if (!patched_ || dents.empty() || dents.front().depth_m < least_depth_m) {
            return std::nullopt;
        }
        return Hit{impact, dents.front(), world_.state_hash(body_)};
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
        const Impact impact = draw_impact(random, rig, inward, struck);
        target.reset();
        target.strike(impact);
        hit = target.outcome(impact);
    }
    return hit;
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
    if (hits.empty()) {
        return Error{"no crash dents this car, so there is no hit to time; check its mass and profile"};
    }
    return hits;
}

Contender whole_hits(Target& target, const std::vector<Hit>& hits) {
    return {.prepare = [&](std::size_t) { target.reset(); },
            .work = [&](std::size_t index) { target.strike(hits[index].impact); },
            .check =
                [&](std::size_t index) {
                    const auto outcome = target.outcome(hits[index].impact);
                    const bool same = outcome && outcome->state_hash == hits[index].state_hash;
                    return same ? Status{} : Error{"the same hit made a different dent, which is a bug in Crushform"};
                }};
}

/// Pushes each dent as deep as Crushform made it, from where the surface was.
Contender vertex_pushes(VertexPush& mesh, const std::vector<Hit>& hits) {
    return {.prepare = [&](std::size_t) { mesh.repair(); },
            .work =
                [&](std::size_t index) {
                    const auto& [impact, dent, hash] = hits[index];
                    Impact at_surface = impact;
                    at_surface.point = dent.point - impact.direction * dent.depth_m;
                    mesh.dent(at_surface, dent.depth_m);
                },
            .check = [&](std::size_t) { return mesh.is_dented() ? Status{} : Error{"a vertex push missed the mesh"}; }};
}

} // namespace

Result<Timing> hit_vs_vertex_push(const Subject& subject) {
    auto target = Target::create(subject.vehicle, subject.settings, Simd::best);
    const auto hits = target ? draw_mix(*target, *subject.vehicle.rig) : target.error();
    if (!hits) {
        return hits.error();
    }
    VertexPush mesh{subject.vehicle};
    return compare(whole_hits(*target, *hits), vertex_pushes(mesh, *hits), hits->size(), 15);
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
