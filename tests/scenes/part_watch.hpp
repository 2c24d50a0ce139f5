#pragma once

#include "parts.hpp"

#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include <map>

namespace crushform::test {

/// The worst of a measure, and where it was seen.
struct Worst {
    float value = 0.0F;
    std::string where;
};

/// Follows every loose part through a run, and measures what a player would take for a glitch.
class PartWatch {
public:
    explicit PartWatch(scenes::Run& run) : run_(run), dt_s_(1.0F / static_cast<float>(run.hz())) {}

    void look() {
        for (car_ = 0; car_ < run_.stage().cars().size(); ++car_) {
            const BodyId body = run_.car(car_).body();
            for (part_ = 0; part_ < std::ssize(run_.world().rig(body).def().parts); ++part_) {
                const PartStatus status = run_.world().part(body, part_);
                const bool is_loose = status.fallen ? status.state == PartState::detached
                                                    : status.held || status.state == PartState::swinging;
                if (is_loose && run_.world().part_hull(body, part_)) {
                    follow(tracks_[{car_, part_}], status);
                }
            }
        }
    }

    int fallen = 0;
    /// How much faster a part has moved than any car so far.
    Worst thrown_mps;
    /// How long one has gone back and forth on every step.
    Worst jitter_s;
    /// How long a fallen one has stood still with nothing under it.
    Worst hanging_s;
    /// How long one has been deep in the ground.
    Worst buried_s;
    /// How far a fallen one's middle has traveled while it was well inside its own car.
    Worst through_m;

private:
    struct Track {
        std::optional<Vec3> middle;
        Vec3 move{0.0F};
        Vec3 in_body{0.0F};
        float angle_rad = 0.0F;
        bool fallen = false;
        float jitter_s = 0.0F;
        float hanging_s = 0.0F;
        float buried_s = 0.0F;
        float through_m = 0.0F;
    };

    void note(Worst& worst, float value, bool is_fallen) const {
        if (value > worst.value) {
            worst = {value, std::string{is_fallen ? "fallen " : "swinging "} +
                                run_.world().rig(run_.car(car_).body()).def().parts[part_].name + " of car " +
                                std::to_string(car_) + " at " + std::to_string(run_.stage().time_s()) + " s"};
        }
    }

    [[nodiscard]] bool is_near_anything(const Bounds& bounds) const {
        const JPH::AABox box{jolt::to_jolt(bounds.min - 0.05F), jolt::to_jolt(bounds.max + 0.05F)};
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> near;
        run_.stage().physics().GetNarrowPhaseQuery().CollectTransformedShapes(box, near);
        return std::ranges::any_of(near.mHits, [&](const JPH::TransformedShape& piece) {
            const bool is_solid = piece.mShape->GetType() == JPH::EShapeType::Convex;
            return is_solid && piece.GetWorldSpaceBounds().Overlaps(box);
        });
    }

    /// Whether the car is all around a point, a hand's width away.
    [[nodiscard]] bool is_well_inside(const Vec3& point) const {
        const JPH::TransformedShape shape = run_.car(car_).jolt_body().GetTransformedShape();
        for (int way = 0; way < 6; ++way) {
            Vec3 offset{0.0F};
            offset[way / 2] = way % 2 == 0 ? 0.1F : -0.1F;
            JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> inside;
            shape.CollidePoint(JPH::RVec3{jolt::to_jolt(point + run_.car(car_).pose().rotation * offset)}, inside);
            if (!inside.HadHit()) {
                return false;
            }
        }
        return true;
    }

    void follow(Track& track, const PartStatus& status) {
        const scenes::Car& car = run_.car(car_);
        const Vec3 middle = middle_of(run_.world(), car, part_);
        const Vec3 in_body = glm::conjugate(car.pose().rotation) * (middle - car.pose().position);
        // Dents move a part that is on the body too, so only its swing counts.
        const float radius_m = glm::length(run_.world().rig(car.body()).def().parts[part_].bounds.size()) / 2;
        const Vec3 swing{(status.angle_rad - track.angle_rad) * radius_m, 0, 0};
        const Vec3 move = !track.middle ? Vec3{0.0F} : status.fallen ? middle - *track.middle : swing;
        const Bounds bounds = hull_bounds(run_.world(), car, part_);
        for (const auto& each : run_.stage().cars()) {
            const float spin_mps = each->jolt_body().GetAngularVelocity().Length() * 2;
            fastest_mps_ = std::max(fastest_mps_, glm::length(each->velocity()) + spin_mps);
        }
        const auto lasts = [&](float& so_far_s, bool holds) { return so_far_s = holds ? so_far_s + dt_s_ : 0.0F; };
        const bool reverses = glm::dot(move, track.move) < 0 && glm::length(move) > 0.001F;
        const bool hangs =
            status.fallen && glm::length(move) < 0.1F * dt_s_ && bounds.min.y > 0.05F && !is_near_anything(bounds);
        note(thrown_mps, glm::length(move) / dt_s_ - fastest_mps_, status.fallen);
        note(jitter_s, lasts(track.jitter_s, reverses), status.fallen);
        note(hanging_s, lasts(track.hanging_s, hangs), status.fallen);
        note(buried_s, lasts(track.buried_s, bounds.min.y < -0.06F && (status.fallen || status.angle_rad > 0.05F)),
             status.fallen);
        if (track.fallen && is_well_inside(middle)) {
            note(through_m, track.through_m += glm::distance(in_body, track.in_body), true);
        }
        fallen += status.fallen && !track.fallen ? 1 : 0;
        track.middle = middle;
        track.move = move;
        track.angle_rad = status.angle_rad;
        track.in_body = in_body;
        track.fallen = status.fallen;
    }

    scenes::Run& run_;
    float dt_s_;
    float fastest_mps_ = 0.0F;
    std::map<std::pair<std::size_t, int>, Track> tracks_;
    /// The part that is being looked at.
    std::size_t car_ = 0;
    int part_ = 0;
};

} // namespace crushform::test
