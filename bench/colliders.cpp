#include "bench/colliders.hpp"

#include "jolt/body_shape.hpp"

#include <crushform/world.hpp>

#include <algorithm>
#include <utility>

namespace crushform::bench {
namespace {

constexpr int wrecks = 4;
constexpr int rounds = 5;

struct Case {
    /// Saved damage, without the local dent and with it.
    std::vector<std::byte> before;
    std::vector<std::byte> after;
    std::vector<std::uint64_t> keys;
};

/// One body with a Jolt shape, in a world of its own.
class Target {
public:
    Target(std::shared_ptr<const Rig> rig, const Settings& settings) : rig_(std::move(rig)), world_(settings) {}

    /// Makes it a new body, which remembers no pieces.
    Status renew() {

        auto shape = std::make_shared<jolt::BodyShape>(jolt::authored_shape(*rig_, rig_->def().center_of_mass));
        const auto body = world_.add_body(rig_, {.shape_builder = std::move(shape)});
        if (!body) {
            return body.error();
        }
        // The old body goes last, so that the world keeps what it has worked out about the rig.
        if (const BodyId old = std::exchange(body_, *body)) {
            world_.remove_body(old);
        }
        builds_before_ = -1;
        return {};
    }

    void load(const std::vector<std::byte>& damage) {
        builds_before_ = world_.load(body_, damage) ? world_.collider_builds(body_) : -1;
    }

    void build() {
        world_.step(world_.settings().values().collision.rebuild_interval_s);
        world_.update_colliders();
    }

    /// Of the pieces, if they were built since the latest load.
    [[nodiscard]] std::vector<std::uint64_t> keys() const {
        std::vector<std::uint64_t> keys;
        if (builds_before_ >= 0 && world_.collider_builds(body_) > builds_before_) {
            std::ranges::transform(world_.collider(body_).pieces, std::back_inserter(keys), &ColliderPiece::key);
        }
        return keys;
    }

    /// Wrecks it, and gives it a knock with a ball 40 cm across, at 8 km/h. With no keys, that called for no rebuild.
    Case record(std::uint64_t seed, const Vec3& direction, float along) {
        Case recorded;
        world_.repair(body_);
        world_.wreck(body_, seed, 1.0F);
        build();
        recorded.before = world_.save(body_);
        builds_before_ = world_.collider_builds(body_);
        const Bounds& bounds = rig_->bounds();
        world_.dent(body_, {bounds.center() + bounds.size() * Vec3{0.0F, -0.1F, along}, direction,
                            2.5F * rig_->def().mass_kg, Striker::sphere(0.2F)});
        build();
        recorded.after = world_.save(body_);
        recorded.keys = keys();
        return recorded;
    }

private:
    std::shared_ptr<const Rig> rig_;
    World world_;
    BodyId body_;
    int builds_before_ = -1;
};

std::vector<Case> record_cases(Target& target) {
    const std::pair<Vec3, float> knocks[]{{{0, 0, -1}, 0.0F},   {{0, 0, 1}, 0.0F},  {{-1, 0, 0}, 0.3F},
                                          {{-1, 0, 0}, -0.05F}, {{1, 0, 0}, -0.3F}, {{0, -1, 0}, 0.0F}};
    std::vector<Case> cases;
    for (int seed = 1; seed <= wrecks; ++seed) {
        for (const auto& [direction, along] : knocks) {
            if (Case recorded = target.record(seed, direction, along); !recorded.keys.empty()) {
                cases.push_back(std::move(recorded));
            }
        }
    }
    return cases;
}

Contender builds(Target& target, const std::vector<Case>& cases, bool from_before) {
    return {.prepare =
                [&target, &cases, from_before](std::size_t index) {
                    if (!target.renew()) {
                        return;
                    }
                    if (from_before) {
                        target.load(cases[index].before);
                        target.build();
                    }
                    target.load(cases[index].after);
                },
            .work = [&](std::size_t) { target.build(); },
            .check =
                [&](std::size_t index) {
                    return target.keys() == cases[index].keys
                               ? Status{}
                               : Error{"the same dents gave different pieces, which is a bug in Crushform"};
                }};
}

} // namespace

Result<Timing> collider_rebuild(const Subject& subject) {
    if (subject.vehicle.rig->def().colliders.empty()) {
        return Timing::skip("this car has no colliders to rebuild");
    }
    if (JPH::Allocate == nullptr) {
        JPH::RegisterDefaultAllocator();
    }
    Target target{subject.vehicle.rig, subject.settings};
    if (Status added = target.renew(); !added) {
        return added.error();
    }
    const std::vector<Case> cases = record_cases(target);
    if (cases.empty()) {
        return Error{"no dent rebuilds this car's collider; check its profile, collision.deform and "
                     "collision.rebuild_distance_cm"};
    }
    return compare(builds(target, cases, true), builds(target, cases, false), cases.size(), rounds);
}

} // namespace crushform::bench
