#include "core/cooking/vehicle_checks.hpp"

#include "core/cooking/fields.hpp"

#include <algorithm>
#include <array>

namespace crushform::detail {
namespace {

/// Visits what a cooked rig stores, as an archive does, and notes a NaN or an infinity.
struct NumberFinder {
    template <typename... Values>
    void operator()(const Values&... values) {
        (visit(values), ...);
    }

    template <typename T>
    void visit(const T& value) {
        if constexpr (OneOf<T, float, Vec2, Vec3, Vec4, Mat4>) {
            scan(std::as_bytes(std::span{&value, 1}));
        } else if constexpr (ListOfNumbers<T>) {
            if constexpr (!std::is_integral_v<typename T::value_type> && !OneOf<typename T::value_type, std::byte>) {
                scan(std::as_bytes(std::span{value}));
            }
        } else if constexpr (ListOfStructs<T>) {
            for (const auto& element : value) {
                visit(element);
            }
        } else if constexpr (std::is_class_v<T> && !Optional<T>) {
            fields(*this, value);
        }
    }

    void scan(std::span<const std::byte> floats) {
        // An exponent of all ones carries into the sign.
        std::uint32_t carries = 0;
        for (std::size_t at = 0; at < floats.size(); at += sizeof(float)) {
            carries |= (load_unaligned<std::uint32_t>(&floats[at]) & 0x7F800000U) + 0x00800000U;
        }
        all_finite = all_finite && (carries >> 31U) == 0;
    }

    bool all_finite = true;
};

bool names_one_or_none(int index, std::size_t count) {
    return index == -1 || static_cast<std::size_t>(index) < count;
}

/// Null if there is none.
const char* fault_of_mesh(const Mesh& mesh, const MeshRole& role, const Model& model, const RigDef& def) {
    const std::size_t count = mesh.positions.size();
    const auto fits = [&](const auto& array) { return array.empty() || array.size() == count; };
    if (mesh.normals.size() != count || mesh.outside.size() != count || !fits(mesh.uvs) || !fits(mesh.second_uvs) ||
        !fits(mesh.colors)) {
        return "has arrays of different lengths";
    }
    if (mesh.indices.size() % 3 != 0 || (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= count)) {
        return "has indices that are not triangles of its vertices";
    }
    if (static_cast<std::size_t>(mesh.material) >= model.materials.size() ||
        !names_one_or_none(mesh.node, model.nodes.size())) {
        return "names a material or a node that does not exist";
    }
    if (!names_one_or_none(role.wheel, def.wheels.size()) || !names_one_or_none(role.part, def.parts.size()) ||
        !names_one_or_none(role.pane, def.panes.size()) || !names_one_or_none(role.light, def.lights.size()) ||
        (role.tire && role.wheel < 0)) {
        return "belongs to something that the rig lacks";
    }
    return nullptr;
}

bool has_sound_textures(const Material& material, const Model& model) {
    const std::array textures{&material.base_color_texture, &material.metallic_roughness_texture,
                              &material.normal_texture, &material.occlusion_texture, &material.emissive_texture};
    return std::ranges::all_of(textures, [&](const Texture* texture) {
        return names_one_or_none(texture->image, model.images.size()) && (texture->uv_set == 0 || texture->uv_set == 1);
    });
}

} // namespace

Status check_vehicle(const Vehicle& vehicle) {
    const Model& model = vehicle.model;
    const auto fault = [](const char* kind, std::size_t index, const char* cause) {
        return Error{std::string{kind} + " " + std::to_string(index) + " " + cause};
    };
    if (vehicle.roles.size() != model.meshes.size()) {
        return Error{"there is not one role for each mesh"};
    }
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        if (const char* cause = fault_of_mesh(model.meshes[i], vehicle.roles[i], model, vehicle.rig->def())) {
            return fault("mesh", i, cause);
        }
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!names_one_or_none(model.nodes[i].parent, i)) {
            return fault("node", i, "does not come after its parent");
        }
    }
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        if (!has_sound_textures(model.materials[i], model)) {
            return fault("material", i, "names an image or a set of UVs that does not exist");
        }
    }
    for (std::size_t i = 0; i < model.images.size(); ++i) {
        const Image& image = model.images[i];
        if (image.width < 1 || image.height < 1 || std::uint64_t{4} * image.width * image.height != image.rgba.size()) {
            return fault("image", i, "does not have the pixels that its size needs");
        }
    }
    NumberFinder finder;
    finder(vehicle);
    return finder.all_finite ? Status{} : Error{"the model holds a NaN or an infinity"};
}

} // namespace crushform::detail
