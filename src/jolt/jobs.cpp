#include <crushform/jolt.hpp>

#include <Jolt/Core/JobSystem.h>

#include <mutex>

namespace crushform::jolt {
namespace {

/// Runs on whichever thread gets to it first: a worker, or the one that needs the result. So it ends even when the job
/// system has no workers, and takes none of its few barriers.
class Task {
public:
    Task(void (*function)(void*), void* argument) : function_(function), argument_(argument) {}

    /// Returns when it has run.
    void run() {
        const std::scoped_lock lock{mutex_};
        if (function_ != nullptr) {
            std::exchange(function_, nullptr)(argument_);
        }
    }

private:
    std::mutex mutex_;
    void (*function_)(void*);
    void* argument_;
};

using Handle = std::shared_ptr<Task>;

} // namespace

WorldHooks with_jobs(JPH::JobSystem& jobs) {
    const auto start = [](void* context, void (*run)(void*), void* argument) -> void* {
        auto& system = *static_cast<JPH::JobSystem*>(context);
        const auto task = std::make_shared<Task>(run, argument);
        // A pool with no workers would keep the job for ever.
        if (system.GetMaxConcurrency() > 1) {
            system.CreateJob("crushform", JPH::Color::sOrange, [task] { task->run(); });
        }
        return new Handle{task};
    };
    const auto finish = [](void* /*context*/, void* handle) {
        const std::unique_ptr<Handle> task{static_cast<Handle*>(handle)};
        (*task)->run();
    };
    return {.start_task = start, .finish_task = finish, .task_context = &jobs};
}

} // namespace crushform::jolt
