#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>
#include <crushform/rig.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

/// crushform::rigging turns plain mesh arrays into a rig.
namespace crushform {

enum class Axis { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

/// Corrections to the rigger's guesses. Whatever is left unset is guessed.
struct RigOverrides {
    /// The model's own axes.
    std::optional<Axis> forward;
    std::optional<Axis> up;
    std::optional<float> length_m;
    std::optional<float> mass_kg;
};

/// What a mesh belongs to, as indices into the rig's lists; -1 for none. A mesh with no wheel follows the lattice.
struct MeshRole {
    int wheel = -1;
    int part = -1;
    int pane = -1;
    int light = -1;
};

/// A rig and the model that is drawn for it.
struct Vehicle {
    std::shared_ptr<const Rig> rig;
    /// In body space, with the origin on the ground under the middle of the body and the wheels straight.
    /// Every mesh has normals, a material and a unique name. Coarse meshes are subdivided.
    Model model;
    /// One for each mesh of the model.
    std::vector<MeshRole> roles;
    /// Names of the nodes that were left out, such as a floor or a lower level of detail.
    std::vector<std::string> ignored;
    /// Guesses that the user should check, one sentence each.
    std::vector<std::string> warnings;
};

/// Finds the axes, scale, wheels, parts, panes and lights of a model, and fits a lattice and colliders to it.
Result<Vehicle> rig_model(Model model, const RigOverrides& overrides = {});

} // namespace crushform
