#include "gl/scene/openings.hpp"

#include "gl/scene/placed_mesh.hpp"

#include <algorithm>

namespace crushform::gl {
namespace {

/// A panel whose edge has swung this far shades its place no longer.
constexpr float wide_open_m = 0.5F;

/// The meshes that move as one.
struct Panel {
    const MeshState* state;
    Bounds bounds;

    [[nodiscard]] float width() const {
        if (state->fallen || !state->visible) {
            return 1.0F;
        }
        const Bounds moved = transform_bounds(state->motion, bounds);
        return std::min(
            std::max(glm::distance(moved.min, bounds.min), glm::distance(moved.max, bounds.max)) / wide_open_m, 1.0F);
    }
};

} // namespace

Openings::Openings(const DeviceModel& model, std::span<const MeshState> states) {
    std::vector<Panel> panels;
    for (std::size_t index = 0; index < states.size(); ++index) {
        const MeshState& state = states[index];
        const DeviceMesh& mesh = model.meshes[index];
        const bool is_away = !state.visible || state.fallen || (state.deform && state.motion != Mat4{1.0F});
        if (!is_away || mesh.bounds.empty() || is_translucent(model.materials.at(mesh.material))) {
            continue;
        }
        auto panel = std::ranges::find(panels, state.motion, [](const Panel& other) { return other.state->motion; });
        if (panel == panels.end()) {
            panel = panels.insert(panel, {&state, mesh.bounds});
        }
        panel->state = state.visible ? &state : panel->state;
        panel->bounds.include(mesh.bounds.min);
        panel->bounds.include(mesh.bounds.max);
    }
    std::ranges::stable_sort(panels, std::greater{},
                             [](const Panel& panel) { return glm::length(panel.bounds.size()); });
    panels.resize(std::min(panels.size(), most));
    for (const Panel& panel : panels) {
        std::ranges::copy(std::array{panel.bounds.min, panel.bounds.max, Vec3{panel.width()}},
                          boxes.begin() + std::ptrdiff_t{3} * count++);
    }
}

} // namespace crushform::gl
