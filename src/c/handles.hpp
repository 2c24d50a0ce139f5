#pragma once

#include <cstdint>
#include <memory>

/// The one table of the objects that C handles name. Core has no globals, but a handle can only be known to be stale by
/// something that outlives its object.
namespace crushform::c {

enum class Kind : std::uint8_t { settings, rig, model, world, checkpoint, server, client };

struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool operator==(const Handle&) const = default;
};

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    Handle handle;
};

/// Gives the object its handle, and returns that. If the table is full, the handle is null and the object is gone.
Handle adopt(Kind kind, std::unique_ptr<Object> object);
/// Null unless the handle names a living object of that kind. It takes no lock.
Object* find_object(Kind kind, Handle handle);
/// The handle must name a living object.
void destroy(Handle handle);

} // namespace crushform::c
