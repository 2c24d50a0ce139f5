#include "jolt/listener.hpp"

namespace crushform::jolt::detail {

Listener::Listener(JPH::PhysicsSystem& physics, const Fleet& fleet, const Channels& channels)
    : physics_(physics), fleet_(fleet), channels_(channels), games_(physics.GetContactListener()) {
    physics_.SetContactListener(this);
}

Listener::~Listener() {
    if (physics_.GetContactListener() == this) {
        physics_.SetContactListener(games_);
    }
}

void Listener::begin_step(std::set<BodyPair> crumpling) {
    // Without this, a listener that the game set later would silently end all damage.
    if (physics_.GetContactListener() != this) {
        games_ = physics_.GetContactListener();
        physics_.SetContactListener(this);
    }
    crumpling_ = std::move(crumpling);
    touches_.clear();
    std::swap(recent_parts_[0], recent_parts_[1]);
    recent_parts_[0] = fleet_.parts;
}

JPH::ValidateResult Listener::OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                                const JPH::CollideShapeResult& result) {
    if (has_part(first.GetID(), second.GetID())) {
        // Any contact that Jolt solved with a vehicle would wake it and cut its casts short, whatever the masses.
        const JPH::Body& other = fleet_.parts.contains(first.GetID()) ? second : first;
        return !channels_.is_vehicle(other) && channels_.blocks(other)
                   ? JPH::ValidateResult::AcceptAllContactsForThisBodyPair
                   : JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    }
    return games_ != nullptr ? games_->OnContactValidate(first, second, base, result)
                             : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
}

void Listener::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& settings) {
    if (games_ != nullptr && !has_part(first.GetID(), second.GetID())) {
        games_->OnContactAdded(first, second, manifold, settings);
    }
    hear(first, second, manifold, settings);
}

void Listener::OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                  JPH::ContactSettings& settings) {
    if (games_ != nullptr && !has_part(first.GetID(), second.GetID())) {
        games_->OnContactPersisted(first, second, manifold, settings);
    }
    hear(first, second, manifold, settings);
}

void Listener::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    const bool had_part = std::ranges::any_of(recent_parts_, [&](const std::set<JPH::BodyID>& parts) {
        return parts.contains(pair.GetBody1ID()) || parts.contains(pair.GetBody2ID());
    });
    if (games_ != nullptr && !had_part) {
        games_->OnContactRemoved(pair);
    }
}

void Listener::hear(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                    JPH::ContactSettings& settings) {
    std::array chassis{fleet_.find(first.GetID()), fleet_.find(second.GetID())};
    if (chassis[0] == nullptr && chassis[1] == nullptr) {
        return;
    }
    const BodyPair pair = pair_of(first.GetID(), second.GetID());
    settings.mIsSensor = settings.mIsSensor || crumpling_.contains(pair);
    if (settings.mIsSensor || manifold.mRelativeContactPointsOn1.empty()) {
        return;
    }
    const JPH::RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    Touch touch{.movers = {Mover{first, chassis[0]}, Mover{second, chassis[1]}},
                .normal = manifold.mWorldSpaceNormal,
                .arms = {JPH::Vec3{point - first.GetCenterOfMassPosition()},
                         JPH::Vec3{point - second.GetCenterOfMassPosition()}},
                .depth_m = manifold.mPenetrationDepth,
                .friction = settings.mCombinedFriction};
    touch.movers[0].inverse_mass *= settings.mInvMassScale1;
    touch.movers[0].inverse_inertia *= settings.mInvInertiaScale1;
    touch.movers[1].inverse_mass *= settings.mInvMassScale2;
    touch.movers[1].inverse_inertia *= settings.mInvInertiaScale2;
    if (chassis[0] == nullptr) {
        std::swap(touch.movers[0], touch.movers[1]);
        std::swap(touch.arms[0], touch.arms[1]);
        touch.normal = -touch.normal;
    }

    // Jolt makes one pair's calls one after another, so the first of them is the same on any number of threads.
    const std::scoped_lock lock{touches_mutex_};
    Touch& kept = touches_.try_emplace(pair, touch).first->second;
    if (touch.depth_m > kept.depth_m) {
        kept.normal = touch.normal;
        kept.arms = touch.arms;
        kept.depth_m = touch.depth_m;
    }
}

} // namespace crushform::jolt::detail
