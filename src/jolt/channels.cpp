#include "jolt/channels.hpp"

#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

#include <utility>

namespace crushform::jolt::detail {
namespace {

CollisionChannel guess_channel(const JPH::Body& body) {
    const JPH::Shape* shape = body.GetShape();
    while (shape->GetType() == JPH::EShapeType::Decorated) {
        shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
    }
    if (!body.IsStatic() && shape->GetSubType() == JPH::EShapeSubType::Capsule) {
        return CollisionChannel::characters;
    }
    return body.IsDynamic() ? CollisionChannel::physics_bodies : CollisionChannel::world;
}

} // namespace

Channels::Channels(const Fleet& fleet) : fleet_(fleet) {
    for (std::size_t i = 0; i < filters_.size(); ++i) {
        filters_[i].channels = this;
        filters_[i].channel = static_cast<CollisionChannel>(i);
    }
}

bool Channels::set_profile(const CollisionProfile& profile) {
    return std::exchange(profile_, profile) != profile;
}

CollisionChannel Channels::channel_of(const JPH::Body& body) const {
    if (fleet_.parts.contains(body.GetID())) {
        return CollisionChannel::loose_parts;
    }
    if (fleet_.find(body.GetID()) != nullptr) {
        return CollisionChannel::vehicles;
    }
    return classifier_ ? classifier_(body, guess_channel(body)) : guess_channel(body);
}

bool Channels::blocks(const JPH::Body& body) const {
    return body.IsRigidBody() && !body.IsSensor() && profile_.blocks(channel_of(body));
}

bool Channels::blocks_queries() const {
    return profile_.blocks(CollisionChannel::characters) || profile_.blocks(CollisionChannel::cameras) ||
           profile_.blocks(CollisionChannel::sight_rays);
}

const JPH::BodyFilter& Channels::filter(CollisionChannel channel) const {
    return filters_[static_cast<std::size_t>(channel)];
}

bool Channels::Filter::ShouldCollide(const JPH::BodyID& body) const {
    return !channels->fleet_.parts.contains(body) ||
           (channel != CollisionChannel::vehicles && channels->profile_.blocks(channel));
}

} // namespace crushform::jolt::detail
