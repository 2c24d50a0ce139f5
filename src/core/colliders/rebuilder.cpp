#include "core/colliders/rebuilder.hpp"

#include <utility>

namespace crushform::detail {

Collider Rebuilder::view(const Version& version) const {
    return {(version.is_authored() ? shape_.authored : version.pieces).pieces(), version.is_authored()};
}

void Rebuilder::start(const Lattice* dents, std::vector<int> torn_parts, const CollisionSettings& settings) {
    settings_ = settings;
    next_.is_dented = dents != nullptr;
    next_.torn_parts = std::move(torn_parts);
    if (dents != nullptr) {
        next_.lattice.copy_from(*dents);
    } else {
        next_.lattice.reset(shape_.grid());
    }
    if (settings.defer_frames > 0 && hooks_.start_task != nullptr) {
        task_ = hooks_.start_task(hooks_.task_context, [](void* self) { static_cast<Rebuilder*>(self)->run(); }, this);
    } else {
        run();
    }
}

void Rebuilder::split() {
    const bool limit_changed = std::exchange(recessed_for_pieces_, settings_.max_pieces) != settings_.max_pieces;
    next_.recessed = present_.recessed;
    if (!splitter_ || limit_changed || next_.torn_parts != present_.torn_parts) {
        next_.recessed = next_.torn_parts.empty()
                             ? nullptr
                             : std::make_shared<const RestShape>(shape_, next_.torn_parts, settings_.max_pieces,
                                                                 present_.recessed ? *present_.recessed : shape_);
        splitter_.emplace(next_.recessed ? *next_.recessed : shape_);
    }
    next_.pieces = splitter_->split(next_.lattice, settings_);
}

void Rebuilder::run() {
    if (!next_.is_authored()) {
        split();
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
