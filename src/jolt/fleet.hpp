#pragma once

#include "jolt/chassis.hpp"

#include <map>
#include <set>

namespace crushform::jolt::detail {

/// The attached vehicles, in order of their Jolt bodies.
struct Fleet {
    std::map<JPH::BodyID, std::unique_ptr<Chassis>> vehicles;
    /// The Jolt bodies of their fallen parts.
    std::set<JPH::BodyID> parts;

    /// Null if the body is not an attached vehicle.
    [[nodiscard]] Chassis* find(JPH::BodyID body) const {
        const auto found = vehicles.find(body);
        return found != vehicles.end() ? found->second.get() : nullptr;
    }
};

} // namespace crushform::jolt::detail
