#pragma once

#include <memory>

namespace crushform::scenes {
class Physics;
}

namespace crushform::bench {

/// A baseline: Jolt's own soft cube of 8 × 8 × 8 nodes, with its default settings, awake on level ground. It is alone
/// in its physics system, so it has no wheels to drive and no other body to collide with.
class SoftBody {
public:
    SoftBody();
    SoftBody(const SoftBody&) = delete;
    SoftBody& operator=(const SoftBody&) = delete;
    ~SoftBody();

    void step(float dt_s);
    /// Whether it is awake, on the ground and still about as tall as it was.
    [[nodiscard]] bool is_standing() const;

private:
    std::unique_ptr<scenes::Physics> physics_;
};

} // namespace crushform::bench
