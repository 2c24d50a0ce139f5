#pragma once

#include <crushform/math.hpp>
#include <crushform/profile.hpp>
#include <crushform/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// Everything in a rig is in body space. Indices into its lists are -1 for none.
namespace crushform {

/// A regular grid of nodes that encloses the body. Dents are displacements of its nodes.
struct LatticeDef {
    /// Grown to enclose the surface, so it may be left empty.
    Bounds bounds;
    /// Node counts, each at least 2. To be drawn, `along` × `up` must fit an atlas slot's width and `across` its
    /// height.
    int along = 32;
    int up = 8;
    int across = 8;
};

struct WheelDef {
    std::string name;
    /// The hub, with the vehicle standing on level ground.
    Vec3 center{0.0F};
    float radius_m = 0.33F;
    float width_m = 0.22F;
    bool steered = false;
    /// Where the tire meets the rim. Unset, it is two thirds of the radius.
    std::optional<float> rim_radius_m;
};

enum class PartKind { door, hood, trunk, bumper, mirror, other };

/// A hinged part. Whatever is left unset is guessed from its kind and shape.
struct PartDef {
    std::string name;
    PartKind kind = PartKind::other;
    /// Grown to hold the points, so it may be left empty.
    Bounds bounds;
    /// The part that carries this one, as a door does its mirror.
    int parent = -1;
    /// Up to 256 points spread over its outside, rim and middle: its hull is theirs, dented. With none it fills its
    /// bounds.
    std::vector<Vec3> points;
    /// A point of the hinge line, and that line's direction: turning counterclockwise about it opens the part.
    std::optional<Vec3> pin;
    std::optional<Vec3> axis;
    /// Its other mount. A bumper hangs from the latch instead of the pin if the pin is crushed more.
    std::optional<Vec3> latch;
    /// The way that it faces, and how deep a place it leaves in the body's collider.
    std::optional<Vec3> outward;
    std::optional<float> thickness_m;
    std::optional<float> open_angle_rad;
    std::optional<float> mass_kg;
    /// It comes loose when dents have moved its latch this far, and is torn off when they have moved both mounts that
    /// far.
    std::optional<float> loosen_crush_m;
    std::optional<float> detach_crush_m;
    /// The blow that tears its hinge while it swings.
    std::optional<float> tear_impulse_ns;
    /// The total angle that it can swing through before it falls.
    std::optional<float> shake_off_rad;
    /// What saved damage knows it by, whatever it is called later. Empty, that is its name.
    std::string id;
};

enum class PaneKind { windshield, side, rear, roof };

struct PaneDef {
    std::string name;
    PaneKind kind = PaneKind::side;
    /// Grown to hold the frame, so it may be left empty.
    Bounds bounds;
    /// The part that carries the pane.
    int part = -1;
    /// Up to 32 points around its edge, where bending is measured. With none, they are guessed from the bounds.
    std::vector<Vec3> frame;
    /// Out of the vehicle. Unset, it is that of the frame's plane.
    std::optional<Vec3> normal;
    /// Whether it stays in when it shatters. Unset, only a windshield does.
    std::optional<bool> laminated;
    /// The host's particle system for its shards. Empty, it is `glass.shard_system`.
    std::string shard_system;
    /// The host's meshes for its shards, each entry an equal share. The seventh and later distinct ones reuse slots.
    std::vector<std::string> shard_meshes;
};

enum class LightKind { head, tail, other };

struct LightDef {
    std::string name;
    LightKind kind = LightKind::other;
    Bounds bounds;
    /// The part that carries the light.
    int part = -1;
};

enum class ColliderKind { box, hull, sphere, capsule };

/// One convex collider. Each kind reads only its own fields.
struct ColliderDef {
    ColliderKind kind = ColliderKind::box;
    /// Places every kind in the body.
    Pose pose;
    /// Box.
    Vec3 half_extents{0.0F};
    /// Hull: 4 to 256 points, not all in one plane.
    std::vector<Vec3> points;
    /// Sphere and capsule.
    float radius_m = 0.0F;
    /// Capsule: half the distance between the centers of its caps, along its own Y axis.
    float half_height_m = 0.0F;
};

struct RigDef {
    std::string name;
    float mass_kg = 1700.0F;
    Vec3 center_of_mass{0.0F, 0.55F, 0.0F};
    /// Without one, a body takes the world's `default_profile`.
    std::optional<Profile> profile;
    LatticeDef lattice;
    /// The distance from each end of the body to the cabin, which holds until that much is used up.
    /// 0 takes a sedan's proportions.
    float front_crumple_m = 0.0F;
    float rear_crumple_m = 0.0F;
    std::vector<WheelDef> wheels;
    std::vector<PartDef> parts;
    std::vector<PaneDef> panes;
    std::vector<LightDef> lights;
    std::vector<ColliderDef> colliders;
    /// What saved damage knows the vehicle by, however its model changes. Empty, that is its name and rough size.
    std::string id;
};

/// Triangles of the body's surface, borrowed while a rig is built.
struct SurfaceMesh {
    std::span<const Vec3> positions;
    std::span<const std::uint32_t> indices;
};

namespace detail {
struct RigTables;
}

/// The immutable description that all bodies of one vehicle model share. Safe to read from any thread.
class Rig {
public:
    /// Checks the definition and measures the body's outline from `surface`: the meshes that take a blow, so no
    /// wheels or mirrors. With no surface, the body is the lattice's box.
    static Result<std::shared_ptr<const Rig>> create(RigDef def, std::span<const SurfaceMesh> surface = {});

    /// The definition, with every value that was left to a default filled in.
    [[nodiscard]] const RigDef& def() const { return def_; }
    /// The bounds of the undamaged surface.
    [[nodiscard]] const Bounds& bounds() const;

    /// For the library's own use.
    [[nodiscard]] const detail::RigTables& tables() const { return *tables_; }

private:
    Rig(RigDef def, std::shared_ptr<const detail::RigTables> tables);

    RigDef def_;
    std::shared_ptr<const detail::RigTables> tables_;
};

} // namespace crushform
