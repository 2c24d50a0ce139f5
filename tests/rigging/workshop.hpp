#pragma once

#include <crushform/rigging.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

/// Builds test models, reworks them as other people's tools would, and measures the results.
namespace crushform::test {

Model imported(const std::filesystem::path& path);
Model sedan();

/// 4.7 m long, with a node `body` of very large triangles and no wheels. It faces +Z, and its floor is at y = 0.2.
Model block_body();
/// The same on four wheels of radius 0.33 called `a` to `d`, with one box as `door_left` and one as `windshield`.
Model block_car();

/// Each adds a node with one mesh, and returns the mesh.
Mesh& add_box(Model& model, const std::string& name, const Vec3& min, const Vec3& max);
/// Turns an outline of (x, radius) about the X axis.
Mesh& add_lathed(Model& model, const std::string& name, const std::vector<Vec2>& outline, const Mat4& place,
                 int sides = 16);
Mesh& add_wheel(Model& model, const std::string& name, const Vec3& center, const Mat4& turn = Mat4{1.0F});
Mesh& add_floor(Model& model, const std::string& name, const Vec2& half_size);

Mat4 turned(float degrees, const Vec3& axis);
Mat4 moved(const Vec3& offset);
Mat4 scaled(const Vec3& factors);

/// Moves the meshes and nodes whose names start with `prefix`. A mirror also reverses the winding.
Model transformed(Model model, const Mat4& matrix, std::string_view prefix = "");
Model without(Model model, std::string_view prefix);
/// Replaces a piece of text in the name of every node and mesh.
Model renamed(Model model, std::string_view from, std::string_view to);
/// Calls every node `Object_N`, and takes the names off meshes and materials.
Model nameless(Model model);
/// Joins the meshes that start with `prefix` into one node of that name, with one mesh for each material.
Model merged(Model model, const std::string& prefix = "");
/// Makes every node a root.
Model flattened(Model model);

/// Leaves out subdivision, which takes most of the time.
inline const RigOverrides coarse{.max_edge_m = 0.0F};

/// Throws if the model is refused.
Vehicle rigged(Model model, const RigOverrides& overrides = {});

/// Such as "4 wheels, 2 doors, 1 hood, 6 panes". Lights are left out.
std::string census(const Vehicle& vehicle);
/// Everything about a vehicle but its warnings, to the bit.
std::string fingerprint(const Vehicle& vehicle);
void expect_same_wheels(const Vehicle& actual, const Vehicle& expected, float tolerance_m = 0.005F);
bool warns(const Vehicle& vehicle, std::string_view words);

Bounds bounds_where(const Vehicle& vehicle, const std::function<bool(const MeshRole&)>& test);
std::size_t triangle_count(const Model& model);
float longest_edge(const Mesh& mesh);
double surface_area(const Model& model);
/// The length of the edges that only one triangle has, with all meshes welded by position.
double open_edge_length(const Model& model);

/// How far a vehicle's hull colliders, and its body without wheels and mirrors, reach in a direction.
float collider_reach(const Vehicle& vehicle, const Vec3& direction);
float body_reach(const Vehicle& vehicle, const Vec3& direction);

} // namespace crushform::test
