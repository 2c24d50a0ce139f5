#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

namespace crushform::rigging {

/// Refuses a model whose arrays do not fit together. Otherwise gives every node a unique name, and every mesh a
/// node, a material and normals.
Status take_in(Model& model);

} // namespace crushform::rigging
