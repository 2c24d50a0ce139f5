#include "rigging/outside/exposure.hpp"

#include "rigging/disjoint_sets.hpp"
#include "rigging/outside/cabin.hpp"
#include "rigging/outside/depth_map.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace crushform::rigging {
namespace {

/// Each is looked along from both ends.
constexpr int line_count = 24;
constexpr float pixels_per_diagonal = 260.0F;
/// A vertex is tested this many pixels off its surface, which would otherwise hide it.
constexpr float lift = 1.0F;
/// Shares of its surroundings: a vertex that sees less than the first is inside, and more than the second, outside.
constexpr float leak = 0.06F;
constexpr float open = 0.16F;

/// Spread evenly over the upper half of a sphere, alike on the left and the right.
Vec3 line_of_sight(int index) {
    const int pair = index / 2;
    const float y = (static_cast<float>(pair) + 0.5F) / (0.5F * line_count);
    const float angle = 3.14159265F * glm::fract(0.618034F * static_cast<float>(pair) + 0.35F);
    const float across = std::sqrt(1.0F - y * y);
    return {(index % 2 == 0 ? across : -across) * std::sin(angle), y, across * std::cos(angle)};
}

/// All meshes but the wheels' as one, and the smooth patches that it is made of.
struct Skin {
    Mesh mesh;
    Bounds bounds;
    /// For each vertex: one vertex that stands for its patch, its share of the area, and whether its back is drawn.
    std::vector<int> patches;
    std::vector<float> areas;
    std::vector<bool> two_sided;
};

Skin gather(const Vehicle& vehicle, bool with_mirrors) {
    Skin skin;
    Mesh& all = skin.mesh;
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        const MeshRole& role = vehicle.roles[i];
        const Mesh& mesh = vehicle.model.meshes[i];
        if (role.wheel >= 0 ||
            (!with_mirrors && role.part >= 0 && vehicle.rig->def().parts[role.part].kind == PartKind::mirror)) {
            continue;
        }
        const auto first = static_cast<std::uint32_t>(all.positions.size());
        all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
        all.normals.insert(all.normals.end(), mesh.normals.begin(), mesh.normals.end());
        std::ranges::transform(mesh.indices, std::back_inserter(all.indices), [&](auto own) { return first + own; });
        skin.two_sided.resize(all.positions.size(),
                              role.pane >= 0 || vehicle.model.materials[mesh.material].double_sided);
    }
    DisjointSets sets{all.positions.size()};
    skin.areas.resize(all.positions.size());
    for (std::size_t i = 0; i < all.indices.size(); i += 3) {
        const std::span corners{&all.indices[i], 3};
        const Vec3& a = all.positions[corners[0]];
        const float area = glm::length(glm::cross(all.positions[corners[1]] - a, all.positions[corners[2]] - a)) / 6;
        for (const std::uint32_t corner : corners) {
            sets.join(static_cast<int>(corner), static_cast<int>(corners[0]));
            skin.areas[corner] += area;
        }
    }
    for (int i = 0; i < std::ssize(all.positions); ++i) {
        skin.patches.push_back(sets.find(i));
        skin.bounds.include(all.positions[i]);
        const float length = glm::length(all.normals[i]);
        all.normals[i] = std::isnormal(length) ? all.normals[i] / length : Vec3{0, 1, 0};
    }
    return skin;
}

/// Turns round the two-sided patches that show their backs to the world. Only views from above count, since a carpet
/// with no floor under it shows its back to the road.
void turn_right_side_out(Skin& skin, float pixel_m) {
    if (std::ranges::find(skin.two_sided, true) == skin.two_sided.end()) {
        return;
    }
    std::vector<Vec2> fronts_and_backs(skin.patches.size(), Vec2{0.0F});
    DepthMap map;
    for (const Vec3& line :
         {Vec3{0.8F, 0.36F, 0.48F}, Vec3{-0.8F, 0.36F, 0.48F}, Vec3{0.8F, 0.36F, -0.48F}, Vec3{-0.8F, 0.36F, -0.48F}}) {
        map.draw(skin.mesh, skin.bounds, line, pixel_m);
        map.for_each_nearest(0, [&](std::uint32_t triangle) {
            const std::uint32_t vertex = skin.mesh.indices[triangle];
            ++fronts_and_backs[skin.patches[vertex]][glm::dot(skin.mesh.normals[vertex], line) < 0.0F ? 1 : 0];
        });
    }
    std::vector<float> areas(skin.patches.size(), 0.0F);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        areas[skin.patches[i]] += skin.areas[i];
    }
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const Vec2 seen = fronts_and_backs[skin.patches[i]] * (pixel_m * pixel_m);
        if (skin.two_sided[i] && seen.y > 2.0F * seen.x && seen.y > 0.4F * areas[skin.patches[i]]) {
            skin.mesh.normals[i] *= -1.0F;
        }
    }
}

struct Sight {
    /// For each vertex, the share of its surroundings that it sees above the horizon, and below.
    std::vector<Vec2> shares;
    /// It lacks windows, a roof or a floor.
    bool cabin_is_open = false;
};

Sight look_around(const Skin& skin, const Cabin& cabin, float pixel_m) {
    const Mesh& mesh = skin.mesh;
    Sight sight{std::vector<Vec2>(mesh.positions.size(), Vec2{0.0F})};
    const std::array probes = cabin.probes();
    std::ptrdiff_t glimpses = 0;
    DepthMap map;
    for (int index = 0; index < line_count; ++index) {
        const Vec3 line = line_of_sight(index);
        map.draw(mesh, skin.bounds, line, pixel_m);
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const float facing = glm::dot(mesh.normals[i], line);
            const int end = facing > 0.0F ? 0 : 1;
            if (map.shows(mesh.positions[i] + mesh.normals[i] * (lift * pixel_m), end)) {
                sight.shares[i][end] += std::abs(facing) * (2.0F / line_count);
            }
        }
        glimpses += std::ranges::count_if(probes, [&](const Vec3& at) { return map.shows(at, 0) || map.shows(at, 1); });
    }
    sight.cabin_is_open = 25 * glimpses > line_count * std::ssize(probes);
    return sight;
}

/// Whether what a vertex within an open cabin's outline sees is the road or the sky directly, not through the cabin.
bool is_hollow_of_skin(const Vec3& point, const Vec3& normal, const Vec2& shares, const Skin& skin, const RigDef& rig) {
    const bool in_arch = std::ranges::any_of(rig.wheels, [&](const WheelDef& wheel) {
        const Vec3 offset = point - wheel.center;
        return glm::length(Vec2{offset.y, offset.z}) < 1.5F * wheel.radius_m &&
               std::abs(offset.x) < 1.5F * wheel.width_m && shares.y > 0.1F &&
               glm::dot(Vec2{normal.y, normal.z}, Vec2{offset.y, offset.z}) < 0.05F;
    });
    const float height = (point.y - skin.bounds.min.y) / skin.bounds.size().y;
    const bool is_underside = height < 0.25F && shares.y > 0.25F;
    const bool is_roof = height > 0.75F && shares.x > 0.6F;
    const bool is_flank = normal.x * glm::sign(point.x) > 0.3F && shares.x + shares.y > 0.6F;
    return in_arch || is_underside || is_roof || is_flank;
}

/// Gives each vertex the mean, or the most, of the triangles around it.
std::vector<float> spread(const Mesh& mesh, const std::vector<float>& values, bool most) {
    std::vector<float> result(values.size(), 0.0F);
    std::vector<float> counts(values.size(), 0.0F);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::span corners{&mesh.indices[i], 3};
        const Vec3 three{values[corners[0]], values[corners[1]], values[corners[2]]};
        for (const std::uint32_t corner : corners) {
            float& value = result[corner];
            value = most ? std::max({value, three.x, three.y, three.z})
                         : value + ((three.x + three.y + three.z) / 3 - value) / ++counts[corner];
        }
    }
    return result;
}

/// A patch that is nearly all one thing is all that thing: paint under a handle, a seat that sees through a gap.
/// In any other, the outside reaches one edge further, so that a hidden vertex leaves no mark on what shows.
std::vector<float> even_out(const Skin& skin, std::vector<float> values) {
    values = spread(skin.mesh, values, false);
    std::vector<Vec2> tallies(values.size(), Vec2{0.0F});
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = glm::smoothstep(leak, open, values[i]);
        tallies[skin.patches[i]] += skin.areas[i] * Vec2{values[i], 1.0F};
    }
    values = spread(skin.mesh, values, true);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Vec2 tally = tallies[skin.patches[i]];
        values[i] = tally.x > 0.75F * tally.y ? 1.0F : tally.x < 0.08F * tally.y ? 0.0F : values[i];
    }
    return values;
}

} // namespace

void find_outside(Vehicle& vehicle) {
    Skin skin = gather(vehicle, true);
    const float pixel_m = glm::length(skin.bounds.size()) / pixels_per_diagonal;
    turn_right_side_out(skin, pixel_m);
    const Cabin cabin{gather(vehicle, false).mesh, skin.bounds};
    const Sight sight = look_around(skin, cabin, pixel_m);
    std::vector<float> values;
    for (std::size_t i = 0; i < sight.shares.size(); ++i) {
        const Vec3& point = skin.mesh.positions[i];
        const bool sheltered =
            sight.cabin_is_open && cabin.holds(point) &&
            !is_hollow_of_skin(point, skin.mesh.normals[i], sight.shares[i], skin, vehicle.rig->def());
        values.push_back(sheltered ? 0.0F : sight.shares[i].x + sight.shares[i].y);
    }
    values = even_out(skin, std::move(values));
    // Nobody ever sees into a body with no openings, so whatever shows is outside, even if it faces the wrong way.
    if (!sight.cabin_is_open && vehicle.rig->def().panes.empty() && vehicle.rig->def().parts.empty()) {
        std::ranges::fill(values, 1.0F);
    }

    auto next = values.begin();
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        Mesh& mesh = vehicle.model.meshes[i];
        mesh.outside.assign(mesh.positions.size(), 1.0F);
        if (vehicle.roles[i].wheel < 0) {
            next = std::ranges::copy_n(next, std::ssize(mesh.outside), mesh.outside.begin()).in;
        }
    }
}

} // namespace crushform::rigging
