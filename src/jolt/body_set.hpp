#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>

#include <algorithm>
#include <vector>

namespace crushform::jolt::detail {

/// Jolt bodies, in order.
class BodySet {
public:
    [[nodiscard]] bool contains(JPH::BodyID body) const { return std::binary_search(begin(), end(), body); }
    void insert(JPH::BodyID body) { bodies_.insert(std::lower_bound(begin(), end(), body), body); }
    void erase(JPH::BodyID body) { std::erase(bodies_, body); }

    [[nodiscard]] bool empty() const { return bodies_.empty(); }
    [[nodiscard]] std::vector<JPH::BodyID>::const_iterator begin() const { return bodies_.begin(); }
    [[nodiscard]] std::vector<JPH::BodyID>::const_iterator end() const { return bodies_.end(); }

private:
    std::vector<JPH::BodyID> bodies_;
};

} // namespace crushform::jolt::detail
