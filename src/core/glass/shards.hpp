#pragma once

#include <crushform/settings.hpp>

#include "core/glass/pane.hpp"
#include "core/lattice/lattice.hpp"

namespace crushform::detail {

/// `pose` is that of the part that carries the pane.
ShardBurst make_shard_burst(const Pane& pane, const PaneDef& def, const Lattice* dents, const Pose& pose,
                            const GlassSettings& settings);

} // namespace crushform::detail
