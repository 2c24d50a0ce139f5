#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <cstddef>

namespace crushform::rigging {

/// -1 stands for none.
constexpr bool is_index_or_none(int index, std::size_t count) {
    return index >= -1 && index < static_cast<int>(count);
}

/// Refuses a model whose nodes and meshes do not fit together, or that has a position `farthest` or more out along an
/// axis. An infinite `farthest` admits every finite position.
Status check_geometry(const Model& model, float farthest);

} // namespace crushform::rigging
