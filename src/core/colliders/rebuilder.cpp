#include "core/colliders/rebuilder.hpp"

#include <utility>

namespace crushform::detail {

Collider Rebuilder::view(const Version& version) const {
    return {(version.authored ? shape_.authored : version.pieces).pieces(), version.authored};
}

void Rebuilder::start(const Lattice* dents, const CollisionSettings& settings) {
    settings_ = settings;
    next_.authored = dents == nullptr;
    if (dents != nullptr) {
        next_.lattice.copy_from(*dents);
    }
    if (settings.defer_frames > 0 && hooks_.start_task != nullptr) {
        task_ = hooks_.start_task(hooks_.task_context, [](void* self) { static_cast<Rebuilder*>(self)->run(); }, this);
    } else {
        run();
    }
}

void Rebuilder::run() {
    if (!next_.authored) {
        next_.pieces = splitter_.split(next_.lattice, settings_);
    }
    if (builder_ != nullptr) {
        builder_->build(view(next_));
    }
}

void Rebuilder::wait() {
    if (task_ != nullptr) {
        hooks_.finish_task(hooks_.task_context, std::exchange(task_, nullptr));
    }
}

void Rebuilder::land() {
    wait();
    std::swap(present_, next_);
    if (builder_ != nullptr) {
        builder_->commit();
    }
}

} // namespace crushform::detail
