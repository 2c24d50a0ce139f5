#include "workshop.hpp"

#include "support/block_car.hpp"

#include <crushform/assets.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <gtest/gtest.h>

#include <map>
#include <sstream>
#include <stdexcept>

namespace crushform::test {
namespace {

Mesh& add_mesh(Model& model, const std::string& name) {
    model.nodes.push_back({.name = name});
    model.meshes.push_back({.name = name, .node = static_cast<int>(model.nodes.size()) - 1});
    return model.meshes.back();
}

void transform(Mesh& mesh, const Mat4& matrix) {
    const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3{matrix}));
    for (Vec3& position : mesh.positions) {
        position = Vec3{matrix * Vec4{position, 1.0F}};
    }
    for (Vec3& normal : mesh.normals) {
        normal = glm::normalize(turn * normal);
    }
    for (std::size_t i = 0; i < mesh.indices.size() && glm::determinant(matrix) < 0.0F; i += 3) {
        std::swap(mesh.indices[i], mesh.indices[i + 1]);
    }
}

template <typename Visit>
void for_each_triangle(const Mesh& mesh, Visit visit) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        visit(corner(0), corner(1), corner(2));
    }
}

std::ostream& operator<<(std::ostream& out, const Vec3& vector) {
    return out << ' ' << vector.x << ' ' << vector.y << ' ' << vector.z << ' ';
}

template <typename T>
std::size_t hash_of(const std::vector<T>& values) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

} // namespace

Model imported(const std::filesystem::path& path) {
    auto result = import_model(path);
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    return std::move(result->model);
}

Model sedan() {
    static const Model model = imported(SEDAN_FILE);
    return model;
}

Model block_body() {
    const BlockSurface surface;
    Model model{.name = "block"};
    Mesh& body = add_mesh(model, "body");
    body.positions = surface.positions;
    body.indices = surface.indices;
    return model;
}

Model block_car() {
    Model model = block_body();
    for (int i = 0; i < 4; ++i) {
        add_wheel(model, {static_cast<char>('a' + i)}, {i % 2 == 0 ? 0.82F : -0.82F, 0.33F, i < 2 ? 1.4F : -1.4F});
    }
    add_box(model, "door_left", {0.85F, 0.3F, -0.3F}, {0.915F, 0.9F, 0.8F});
    add_box(model, "windshield", {-0.6F, 1.0F, 0.9F}, {0.6F, 1.35F, 0.91F});
    return model;
}

Mesh& add_box(Model& model, const std::string& name, const Vec3& min, const Vec3& max) {
    Mesh& mesh = add_mesh(model, name);
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.push_back(
            glm::mix(min, max, glm::bvec3{(corner & 4) != 0, (corner & 2) != 0, (corner & 1) != 0}));
    }
    for (const glm::uvec4 face :
         {glm::uvec4{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}) {
        mesh.indices.insert(mesh.indices.end(), {face.x, face.y, face.z, face.x, face.z, face.w});
    }
    return mesh;
}

Mesh& add_lathed(Model& model, const std::string& name, const std::vector<Vec2>& outline, const Mat4& place,
                 int sides) {
    Mesh& mesh = add_mesh(model, name);
    const auto count = static_cast<std::uint32_t>(sides);
    for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const float angle = glm::radians(360.0F) * static_cast<float>(i) / static_cast<float>(count);
            mesh.positions.emplace_back(outline[ring].x, outline[ring].y * Vec2{std::cos(angle), std::sin(angle)});
            const std::uint32_t here = ring * count + i;
            const std::uint32_t next = ring * count + (i + 1) % count;
            if (ring + 1 < outline.size()) {
                mesh.indices.insert(mesh.indices.end(), {here, next, next + count, here, next + count, here + count});
            }
        }
    }
    transform(mesh, place);
    model.nodes.back().transform = place;
    return mesh;
}

Mesh& add_wheel(Model& model, const std::string& name, const Vec3& center, const Mat4& turn) {
    return add_lathed(model, name, {{-0.11F, 0.0F}, {-0.11F, 0.33F}, {0.11F, 0.33F}, {0.11F, 0.0F}},
                      moved(center) * turn);
}

Mesh& add_floor(Model& model, const std::string& name, const Vec2& half_size) {
    Mesh& mesh = add_mesh(model, name);
    for (const Vec2 corner : {Vec2{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
        mesh.positions.emplace_back(corner.x * half_size.x, 0.002F, corner.y * half_size.y);
    }
    mesh.indices = {0, 1, 2, 0, 2, 3};
    return mesh;
}

Mat4 turned(float degrees, const Vec3& axis) {
    return glm::rotate(Mat4{1.0F}, glm::radians(degrees), axis);
}

Mat4 moved(const Vec3& offset) {
    return glm::translate(Mat4{1.0F}, offset);
}

Mat4 scaled(const Vec3& factors) {
    return glm::scale(Mat4{1.0F}, factors);
}

Model transformed(Model model, const Mat4& matrix, std::string_view prefix) {
    for (Mesh& mesh : model.meshes) {
        if (mesh.name.starts_with(prefix)) {
            transform(mesh, matrix);
        }
    }
    for (Node& node : model.nodes) {
        node.transform = node.name.starts_with(prefix) ? matrix * node.transform : node.transform;
    }
    return model;
}

Model without(Model model, std::string_view prefix) {
    std::erase_if(model.meshes, [&](const Mesh& mesh) { return mesh.name.starts_with(prefix); });
    return model;
}

Model renamed(Model model, std::string_view from, std::string_view to) {
    const auto rename = [&](auto& things) {
        for (auto& thing : things) {
            if (const std::size_t at = thing.name.find(from); at != std::string::npos) {
                thing.name.replace(at, from.size(), to);
            }
        }
    };
    rename(model.nodes);
    rename(model.meshes);
    return model;
}

Model nameless(Model model) {
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        model.nodes[i].name = "Object_" + std::to_string(i);
    }
    std::ranges::for_each(model.meshes, [](Mesh& mesh) { mesh.name.clear(); });
    std::ranges::for_each(model.materials, [](Material& material) { material.name.clear(); });
    return model;
}

Model merged(Model model, const std::string& prefix) {
    const int node = static_cast<int>(model.nodes.size());
    std::map<int, Mesh> by_material;
    for (const Mesh& mesh : model.meshes) {
        if (mesh.name.starts_with(prefix)) {
            Mesh& all = by_material.try_emplace(mesh.material, Mesh{prefix, node, mesh.material}).first->second;
            for (const std::uint32_t index : mesh.indices) {
                all.indices.push_back(index + static_cast<std::uint32_t>(all.positions.size()));
            }
            all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
        }
    }
    model = without(std::move(model), prefix);
    model.nodes.push_back({.name = prefix});
    for (auto& [material, mesh] : by_material) {
        model.meshes.push_back(std::move(mesh));
    }
    return model;
}

Model flattened(Model model) {
    std::ranges::for_each(model.nodes, [](Node& node) { node.parent = -1; });
    return model;
}

Vehicle rigged(Model model, const RigOverrides& overrides) {
    auto vehicle = rig_model(std::move(model), overrides);
    if (!vehicle) {
        throw std::runtime_error{vehicle.error().message};
    }
    return std::move(*vehicle);
}

void expect_same_wheels(const Vehicle& actual, const Vehicle& expected, float tolerance_m) {
    const std::vector<WheelDef>& wheels = expected.rig->def().wheels;
    ASSERT_EQ(actual.rig->def().wheels.size(), wheels.size());
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const WheelDef& wheel = actual.rig->def().wheels[i];
        EXPECT_LT(glm::distance(wheel.center, wheels[i].center), tolerance_m) << wheel.name;
        EXPECT_NEAR(wheel.radius_m, wheels[i].radius_m, tolerance_m) << wheel.name;
        EXPECT_NEAR(wheel.width_m, wheels[i].width_m, tolerance_m) << wheel.name;
        EXPECT_EQ(wheel.steered, wheels[i].steered) << wheel.name;
    }
}

std::string census(const Vehicle& vehicle) {
    const RigDef& def = vehicle.rig->def();
    std::string text;
    const auto add = [&](std::ptrdiff_t count, const std::string& noun) {
        text +=
            count == 0 ? "" : (text.empty() ? "" : ", ") + std::to_string(count) + " " + noun + (count > 1 ? "s" : "");
    };
    add(std::ssize(def.wheels), "wheel");
    int kind = 0;
    for (const char* noun : {"door", "hood", "trunk", "bumper", "mirror", "other"}) {
        add(std::ranges::count(def.parts, static_cast<PartKind>(kind++), &PartDef::kind), noun);
    }
    add(std::ssize(def.panes), "pane");
    return text;
}

std::string fingerprint(const Vehicle& vehicle) {
    const RigDef& def = vehicle.rig->def();
    std::ostringstream out;
    out.precision(9);
    out << def.mass_kg << def.center_of_mass << def.front_crumple_m << ' ' << def.rear_crumple_m
        << def.lattice.bounds.min << def.lattice.bounds.max
        << Vec3{def.lattice.along, def.lattice.up, def.lattice.across} << '\n';
    if (const auto& profile = def.profile) {
        for (const ZoneProfile& zone : {profile->front, profile->rear, profile->side, profile->roof, profile->floor}) {
            out << Vec3{zone.onset_n_per_m, zone.stiffness_n_per_m2, zone.max_crush};
        }
        out << profile->name << Vec3{profile->skirt_m, profile->buckling, profile->threshold_w}
            << Vec3{profile->handling, profile->part_strength, profile->glass_strength} << profile->deform_collision
            << '\n';
    }
    for (const WheelDef& wheel : def.wheels) {
        out << wheel.name << wheel.center << wheel.radius_m << ' ' << wheel.width_m << ' ' << wheel.steered << '\n';
    }
    const auto begin = [&](const auto& item, int carrier) {
        out << '\n' << item.name << ' ' << static_cast<int>(item.kind) << item.bounds.min << item.bounds.max << carrier;
    };
    for (const PartDef& part : def.parts) {
        begin(part, part.parent);
        out << *part.pin << *part.axis << *part.latch << *part.outward << hash_of(part.points)
            << Vec3{*part.thickness_m, *part.open_angle_rad, *part.mass_kg}
            << Vec3{*part.loosen_crush_m, *part.detach_crush_m, *part.tear_impulse_ns} << *part.shake_off_rad;
    }
    for (const PaneDef& pane : def.panes) {
        begin(pane, pane.part);
        out << *pane.normal << hash_of(pane.frame) << *pane.laminated << pane.shard_system
            << testing::PrintToString(pane.shard_meshes);
    }
    for (const LightDef& light : def.lights) {
        begin(light, light.part);
    }
    for (const ColliderDef& collider : def.colliders) {
        out << static_cast<int>(collider.kind) << collider.pose.apply({1, 2, 3}) << collider.half_extents
            << collider.radius_m << ' ' << collider.half_height_m << ' ' << hash_of(collider.points) << '\n';
    }
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        const Mesh& mesh = vehicle.model.meshes[i];
        const auto& [wheel, part, pane, light, tire] = vehicle.roles[i];
        out << mesh.name << Vec3{part, pane, light} << wheel << ' ' << hash_of(mesh.positions) << '\n';
    }
    return out.str();
}

bool warns(const Vehicle& vehicle, std::string_view words) {
    return std::ranges::any_of(vehicle.warnings,
                               [&](const std::string& text) { return text.find(words) != text.npos; });
}

Bounds bounds_where(const Vehicle& vehicle, const std::function<bool(const MeshRole&)>& test) {
    Bounds bounds;
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        if (test(vehicle.roles[i])) {
            std::ranges::for_each(vehicle.model.meshes[i].positions, [&](const Vec3& point) { bounds.include(point); });
        }
    }
    return bounds;
}

std::size_t triangle_count(const Model& model) {
    std::size_t count = 0;
    std::ranges::for_each(model.meshes, [&](const Mesh& mesh) { count += mesh.indices.size() / 3; });
    return count;
}

float longest_edge(const Mesh& mesh) {
    float longest = 0.0F;
    for_each_triangle(mesh, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        longest = std::max({longest, glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    });
    return longest;
}

double surface_area(const Model& model) {
    double area = 0.0;
    for (const Mesh& mesh : model.meshes) {
        for_each_triangle(mesh, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            area += glm::length(glm::cross(b - a, c - a)) / 2;
        });
    }
    return area;
}

double open_edge_length(const Model& model) {
    std::map<std::array<float, 6>, int> uses;
    const auto use = [&](const Vec3& a, const Vec3& b) {
        ++uses[{a.x, a.y, a.z, b.x, b.y, b.z}];
        --uses[{b.x, b.y, b.z, a.x, a.y, a.z}];
    };
    for (const Mesh& mesh : model.meshes) {
        for_each_triangle(mesh, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            use(a, b);
            use(b, c);
            use(c, a);
        });
    }
    double length = 0.0;
    for (const auto& [ends, count] : uses) {
        length += count > 0 ? glm::distance(Vec3{ends[0], ends[1], ends[2]}, Vec3{ends[3], ends[4], ends[5]}) : 0.0F;
    }
    return length;
}

float collider_reach(const Vehicle& vehicle, const Vec3& direction) {
    float reach = std::numeric_limits<float>::lowest();
    for (const ColliderDef& collider : vehicle.rig->def().colliders) {
        for (const Vec3& point : collider.points) {
            reach = std::max(reach, glm::dot(collider.pose.apply(point), direction));
        }
    }
    return reach;
}

float body_reach(const Vehicle& vehicle, const Vec3& direction) {
    float reach = std::numeric_limits<float>::lowest();
    for (std::size_t i = 0; i < vehicle.roles.size(); ++i) {
        const MeshRole& role = vehicle.roles[i];
        if (role.wheel < 0 && (role.part < 0 || vehicle.rig->def().parts[role.part].kind != PartKind::mirror)) {
            for (const Vec3& point : vehicle.model.meshes[i].positions) {
                reach = std::max(reach, glm::dot(point, direction));
            }
        }
    }
    return reach;
}

} // namespace crushform::test
