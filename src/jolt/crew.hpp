#pragma once

#include <cstddef>

namespace JPH {
class JobSystem;
}

namespace crushform::jolt::detail {

/// Shares independent pieces of work between the calling thread and a job system's workers.
class Crew {
public:
    /// With null, the calling thread does them all.
    explicit Crew(JPH::JobSystem* jobs) : jobs_(jobs) {}

    /// Calls `work(index)` once for each index, in no set order, and returns when all have ended. A worker is woken for
    /// each `least_share` of them.
    template <typename Work>
    void for_each(std::size_t count, std::size_t least_share, const Work& work) const {
        share(count, count / least_share, &work,
              [](const void* self, std::size_t index) { (*static_cast<const Work*>(self))(index); });
    }

private:
    void share(std::size_t count, std::size_t most_threads, const void* work,
               void (*call)(const void* work, std::size_t index)) const;

    JPH::JobSystem* jobs_;
};

} // namespace crushform::jolt::detail
