#pragma once

#include "curves.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <utility>

namespace sedan {

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;
using Edge = std::pair<Index, Index>;

struct Vertex {
    Vec3 position{0.0F};
    Vec3 normal{0.0F};
};

/// Counter-clockwise triangles.
struct Surface {
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;

    void append(const Surface& other);
    /// Turns the surface about an axis through the origin, then moves it.
    [[nodiscard]] Surface placed(const Vec3& position, float angle_rad = 0.0F, const Vec3& axis = {1, 0, 0}) const;
    /// The same surface on the other side of the car.
    [[nodiscard]] Surface mirrored() const;
    void split_edges_longer_than(float length);
};

/// The edge that leaves a corner, the same for both triangles that share it.
Edge edge_of(const Triangle& triangle, std::size_t corner);

/// The triangles that fill a triangle once its edges have gained the vertices listed for them.
std::vector<Triangle> subdivide(const Triangle& triangle, const std::map<Edge, Index>& splits,
                                const std::vector<Vertex>& vertices);

/// A grid over u and v from 0 to 1, facing the cross product of the u and v directions.
Surface patch(int u_steps, int v_steps, const std::function<Vec3(float, float)>& point);

/// A box with rounded edges, centered on the origin.
Surface block(const Vec3& size, float radius);

/// Spins a profile of (x, radius) about the x axis. Where x rises, the surface faces away from the axis.
Surface lathe(const std::vector<Vec2>& profile, int steps);

} // namespace sedan
