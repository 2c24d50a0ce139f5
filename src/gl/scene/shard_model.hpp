#pragma once

#include <crushform/gl.hpp>

namespace crushform::gl {

/// All the shards as one mesh in the world, so that they take one draw.
Model shard_model(std::span<const Shard> shards);

} // namespace crushform::gl
