#pragma once

#include <crushform/damage.hpp>
#include <crushform/rig.hpp>

#include "core/math/hash.hpp"

namespace crushform::detail {

/// The crashes of a seeded wreck, one at a time. `severity` is from 0 to 1.
class WreckPlan {
public:
    WreckPlan(const Rig& rig, std::uint64_t seed, float severity);

    std::optional<Impact> next();

private:
    const Rig& rig_;
    Random random_;
    float severity_;
    int done_ = 0;
    int count_;
};

} // namespace crushform::detail
