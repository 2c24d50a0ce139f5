#include "gl/scene/openness.hpp"

#include "gl/scene/materials.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::gl {
namespace {

/// Gives a sedan cells of about 4 cm.
constexpr float cell_budget = 200'000.0F;
constexpr int max_cells_along_axis = 160;
constexpr int margin_cells = 3;
constexpr int direction_count = 40;
/// The share of light that passes a cell with glass in it, and that comes up from the floor under the model.
constexpr float through_glass = 0.85F;
constexpr float from_shaded_floor = 0.1F;

struct Voxels {
    glm::ivec3 counts;
    glm::ivec3 steps;
    Vec3 origin;
    float cell;
    /// The share of light that passes each cell.
    std::vector<float> passes;

    explicit Voxels(const Bounds& bounds) {
        const Vec3 size = bounds.size();
        cell = std::max({std::cbrt(size.x * size.y * size.z / cell_budget),
                         std::max({size.x, size.y, size.z}) / max_cells_along_axis, 0.01F});
        counts = glm::ivec3{size / cell} + 1 + 2 * margin_cells;
        steps = {1, counts.x, counts.x * counts.y};
        origin = bounds.center() - Vec3{counts} * (cell / 2);
        passes.assign(static_cast<std::size_t>(steps.z) * counts.z, 1.0F);
    }

    /// Corners are in cells.
    void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, float share) {
        const int rows = 1 + static_cast<int>(2.0F * std::max(glm::distance(a, b), glm::distance(a, c)));
        for (int row = 0; row <= rows; ++row) {
            const float along = static_cast<float>(row) / static_cast<float>(rows);
            const Vec3 from = glm::mix(a, b, along);
            const Vec3 to = glm::mix(a, c, along);
            const int places = 1 + static_cast<int>(2.0F * glm::distance(from, to));
            for (int place = 0; place <= places; ++place) {
                const glm::ivec3 at{glm::mix(from, to, static_cast<float>(place) / static_cast<float>(places))};
                float& passed = passes[at.x + at.y * steps.y + at.z * steps.z];
                passed = std::min(passed, share);
            }
        }
    }

    /// Shades the floor under whatever stands above it.
    void add_floor() {
        for (int z = 0; z < counts.z; ++z) {
            for (int x = 0; x < counts.x; ++x) {
                float* column = &passes[x + z * steps.z];
                for (int y = margin_cells; y < counts.y; ++y) {
                    if (column[y * steps.y] == 0.0F) {
                        column[steps.y] = from_shaded_floor;
                        break;
                    }
                }
            }
        }
    }
};

/// Carries the light from one direction through the grid, slice by slice. Interpolating between slices spreads it
/// as a cone would.
void sweep(const Voxels& voxels, const Vec3& toward_light, std::vector<Vec4>& sums) {
    const Vec3 size = glm::abs(toward_light);
    const int along = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const int across = along == 0 ? 1 : 0;
    const int up = along == 2 ? 1 : 2;
    const int row = voxels.counts[across] + 2;
    const int step_across = toward_light[across] > 0.0F ? 1 : -1;
    const int step_up = toward_light[up] > 0.0F ? row : -row;
    const Vec3 slope = size / size[along];
    const Vec4 weight{toward_light, 1.0F};

    std::vector<float> before(static_cast<std::size_t>(row) * (voxels.counts[up] + 2), 1.0F);
    std::vector<float> after = before;
    for (int count = 0; count < voxels.counts[along]; ++count) {
        const int slice = toward_light[along] > 0.0F ? voxels.counts[along] - 1 - count : count;
        for (int v = 0; v < voxels.counts[up]; ++v) {
            for (int u = 0; u < voxels.counts[across]; ++u) {
                const int place = (v + 1) * row + u + 1;
                const float* from = &before[place];
                const float light =
                    glm::mix(glm::mix(from[0], from[step_across], slope[across]),
                             glm::mix(from[step_up], from[step_up + step_across], slope[across]), slope[up]);
                const int cell = slice * voxels.steps[along] + v * voxels.steps[up] + u * voxels.steps[across];
                sums[cell] += weight * light;
                // Light that dwindled to a denormal would slow every sum that it enters.
                after[place] = std::max(light * voxels.passes[cell], 1e-6F);
            }
        }
        std::swap(before, after);
    }
}

/// Evenly spread over the sphere, along a spiral.
Vec3 direction(int index) {
    constexpr float golden_angle = 2.39996323F;
    const float y = 1.0F - static_cast<float>(2 * index + 1) / direction_count;
    const float angle = golden_angle * static_cast<float>(index);
    const float radius = std::sqrt(1.0F - y * y);
    return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

} // namespace

Openness measure_openness(const Model& model, std::span<const Mat4> mesh_to_body, const Bounds& bounds) {
    Voxels voxels{bounds};
    for (std::size_t index = 0; index < model.meshes.size(); ++index) {
        const Mesh& mesh = model.meshes[index];
        const bool is_glass = mesh.material >= 0 && is_translucent(model.materials[mesh.material]);
        const auto corner = [&](std::size_t place) {
            const Vec3 position{mesh_to_body[index] * Vec4{mesh.positions[mesh.indices[place]], 1.0F}};
            return glm::clamp((position - voxels.origin) / voxels.cell, Vec3{0.0F}, Vec3{voxels.counts - 1});
        };
        for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
            voxels.add_triangle(corner(first), corner(first + 1), corner(first + 2), is_glass ? through_glass : 0.0F);
        }
    }
    voxels.add_floor();

    std::vector<Vec4> sums(voxels.passes.size(), Vec4{0.0F});
    for (int index = 0; index < direction_count; ++index) {
        sweep(voxels, direction(index), sums);
    }
    Openness openness{.bounds = {voxels.origin, voxels.origin + Vec3{voxels.counts} * voxels.cell},
                      .counts = voxels.counts};
    openness.cells.resize(sums.size());
    std::ranges::transform(sums, openness.cells.begin(), [](const Vec4& sum) {
        const Vec4 mean = sum / float{direction_count};
        return glm::u8vec4{glm::clamp(Vec4{0.5F + 2.0F * Vec3{mean}, mean.w}, 0.0F, 1.0F) * 255.0F + 0.5F};
    });
    return openness;
}

} // namespace crushform::gl
