#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace crushform::assets {

/// What assimp does not tell about an FBX file.
struct FbxOutline {
    /// How many nodes of the scene have polygons. assimp drops a damaged mesh without a word.
    std::size_t mesh_nodes = 0;
    /// assimp mixes these with the properties that every node has.
    std::set<std::string> user_properties;
};

[[nodiscard]] bool is_binary_fbx(std::span<const std::byte> file);

/// Also refuses what would make assimp overflow its stack or fill memory: loops of nodes, endless nesting, and arrays
/// longer than their data.
FbxOutline outline_fbx(std::span<const std::byte> file);

} // namespace crushform::assets
