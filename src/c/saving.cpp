// Saving and rewinding.

#include "c/call.hpp"

namespace crushform::c {
namespace {

struct CheckpointObject final : Dependent {
    static constexpr Kind kind = Kind::checkpoint;

    CheckpointObject(WorldObject& world, BodyId body) : Dependent(world), checkpoint(world.world.checkpoint(body)) {}

    Checkpoint checkpoint;
};

} // namespace
} // namespace crushform::c

using namespace crushform;
using namespace crushform::c;

CfResult cf_body_save(CfBody body, void* buffer, size_t capacity, size_t* size) {
    BodyCall call{__func__, body};
    call.need(size, "size");
    return call.run([&] { call.copy(call.world().save(call.id), buffer, capacity, *size); });
}

CfResult cf_body_load(CfBody body, const void* bytes, size_t size, CfLoaded* loaded) {
    BodyCall call{__func__, body};
    const auto saved = call.bytes(bytes, size);
    return call.run([&] {
        if (auto fit = call.world().load(call.id, saved); call.accept(fit) && loaded != nullptr) {
            const Loaded& kept = call.object->loaded = *std::move(fit);
            *loaded = {.resampled = kept.resampled};
            call.object->export_to(call.object->loaded_arena)
                .list(loaded->dropped, loaded->dropped_count, kept.dropped);
        }
    });
}

CfResult cf_checkpoint_create(CfBody body, CfCheckpoint* checkpoint) {
    BodyCall call{__func__, body};
    return call.create(checkpoint, [&] { return std::make_unique<CheckpointObject>(*call.object, call.id); });
}

CfResult cf_checkpoint_restore(CfCheckpoint checkpoint) {
    Call call{__func__};
    const auto* object = call.find<CheckpointObject>(checkpoint);
    return call.run([&] { return object->owner.world.restore(object->checkpoint); });
}

CfResult cf_checkpoint_destroy(CfCheckpoint checkpoint) {
    return Call{__func__}.end<CheckpointObject>(checkpoint);
}
