#pragma once

#include "sandbox/game.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

namespace crushform::sandbox {

/// Shows the texels of the player's slot in each atlas.
class AtlasView {
public:
    /// Has the world send every slot again, and hands them on to the renderer.
    void refresh(Game& game);
    /// In a window of its own, at the top edge.
    void draw(float width_px) const;

private:
    /// As RGBA, or empty for a layer that the body lacks.
    std::array<std::vector<glm::u8vec4>, atlas_layer_count> layers_;
    glm::ivec2 size_{0};
    std::string summary_;
};

} // namespace crushform::sandbox
