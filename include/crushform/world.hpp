#pragma once

#include <crushform/atlas.hpp>
#include <crushform/collider.hpp>
#include <crushform/damage.hpp>
#include <crushform/resistance.hpp>
#include <crushform/result.hpp>
#include <crushform/rig.hpp>
#include <crushform/settings.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace crushform {

/// The vector instructions that the kernel uses. Every choice gives the same bits.
enum class Simd { best, scalar, sse4, avx2 };

/// What a host may lend a world. Each function is given `context`.
struct WorldHooks {
    /// Serves the memory of bodies, their damage and the event lists. Unset, it is the default resource.
    /// Tasks never use it, so it need not be thread-safe; collider builds allocate with `new`.
    std::pmr::memory_resource* memory = nullptr;
    /// Called on misuse, such as a stale handle, before the program is aborted.
    void (*on_assert)(void* context, const char* message) = nullptr;
    /// Bracket the world's work for a profiler. Names are string literals.
    void (*begin_zone)(void* context, const char* name) = nullptr;
    void (*end_zone)(void* context) = nullptr;
    /// Has `run(task)` called once, on any thread, and returns a handle for `finish_task`, or null if it has already
    /// run. Unset, tasks run on the calling thread, and take effect in the same frame as they otherwise would.
    void* (*start_task)(void* context, void (*run)(void* task), void* task) = nullptr;
    /// Returns when that task has ended. It is called once for each handle, at the latest by the world's destructor.
    void (*finish_task)(void* context, void* handle) = nullptr;
    void* context = nullptr;
};

struct BodyOptions {
    /// When atlas slots run out, a dented body takes the slot of one with a lower priority.
    int slot_priority = 0;
    DamageControls controls;
    /// Turns each rebuilt collider into the host's own shape, as part of the same task.
    std::shared_ptr<ShapeBuilder> shape_builder;
};

namespace detail {
struct WorldState;
}

/// Holds bodies and their damage. One thread at a time may change a world; any number may read it between changes.
class World {
public:
    explicit World(const Settings& settings = {}, const WorldHooks& hooks = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    [[nodiscard]] const Settings& settings() const;
    /// Takes effect at once; a new atlas layout is sent whole. Refused if a body's lattice would not fit a slot.
    Status set_settings(const Settings& settings);

    /// Refused if this processor, or this build, lacks the instructions.
    Status set_simd(Simd simd);
    /// The name of the instructions in use, such as "AVX2".
    [[nodiscard]] const char* simd_name() const;

    // Bodies

    /// Refused if the rig's lattice does not fit an atlas slot.
    Result<BodyId> add_body(std::shared_ptr<const Rig> rig, const BodyOptions& options = {});
    void remove_body(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const;
    [[nodiscard]] const Rig& rig(BodyId body) const;
    /// The rig's profile, or else the one that `default_profile` named when the body was added.
    [[nodiscard]] const Profile& profile(BodyId body) const;
    /// Sets aside storage for this many dented bodies, so that hits and steps need not allocate.
    void reserve(int dented_bodies);

    [[nodiscard]] DamageControls controls(BodyId body) const;
    void set_controls(BodyId body, const DamageControls& controls);

    // Each physics step

    /// Contacts that hold a NaN or an infinity are dropped.
    void report_contacts(BodyId body, std::span<const Contact> contacts);
    /// Turns the reported contacts into dents, starts the collider builds that are due, and publishes the events.
    void step(float dt_s);
    [[nodiscard]] Events events() const;
    /// How the body would resist the impact's striker, under its controls. The impact's energy is not read.
    /// It changes no damage, but uses the world's scratch memory.
    [[nodiscard]] Resistance resistance(BodyId body, const Impact& impact);

    // Damage from game code. Each call takes effect at once, and shows in the next step's events.

    /// An impact that holds a NaN or an infinity, or has no direction, does nothing.
    void dent(BodyId body, const Impact& impact, std::uint64_t tag = 0);
    /// Adds a few crashes chosen by the seed. `severity` runs from 0, none, to 1, scrap.
    void wreck(BodyId body, std::uint64_t seed, float severity = 0.5F);
    void repair(BodyId body, const Repair& repair = {});
    /// Applies a change that was recorded from `Events::changes`. A malformed one is refused.
    Status apply(BodyId body, const Change& change);

    // Reading damage

    [[nodiscard]] ZoneDamage damage(BodyId body, Zone zone) const;
    /// The bounds of the dented surface.
    [[nodiscard]] Bounds deformed_bounds(BodyId body) const;
    /// Equal damage gives an equal hash, on every machine.
    [[nodiscard]] std::uint64_t state_hash(BodyId body) const;
    /// Where a point of the undamaged body is now: for picking, and for attaching things to the body.
    [[nodiscard]] Vec3 deform_point(BodyId body, const Vec3& rest) const;
    /// Where a wheel's hub is now, and how dents have turned it.
    [[nodiscard]] Pose wheel_mount(BodyId body, int wheel) const;
    /// Moves vertices from their rest positions as the shader does. `normals` is empty or as long as `positions`.
    void deform(BodyId body, std::span<Vec3> positions, std::span<Vec3> normals = {}) const;

    // Colliders

    /// Call it before each frame's physics and, if `collision.defer_frames` is 0, after `step` too. It waits for the
    /// builds that are due and returns, once each, the bodies whose collider has changed since the last call. If it is
    /// not called, the next `step` finishes those builds. The list is valid until the next call.
    std::span<const BodyId> update_colliders();
    /// The body's present collider. Valid until the next `step` or `update_colliders`, or the body's removal.
    [[nodiscard]] Collider collider(BodyId body) const;
    /// Whether it follows the dents: the rig has colliders, and both `collision.deform` and the profile allowed it
    /// when the body was added.
    [[nodiscard]] bool collider_deforms(BodyId body) const;
    /// How many rebuilds have taken effect. A return to the authored colliders is not one.
    [[nodiscard]] int collider_builds(BodyId body) const;
    /// How far the bit of body at a point on or near the present collider has moved since that collider was built.
    [[nodiscard]] Vec3 collider_lag(BodyId body, const Vec3& point) const;
    /// The farthest that the present collider is from the dented authored shape, outside it or short of it. It is for
    /// reports and tests, and can take a fifth of a second.
    [[nodiscard]] float collider_error_m(BodyId body) const;

    // Saving

    [[nodiscard]] std::vector<std::byte> save(BodyId body) const;
    /// Replaces the body's damage. If the bytes are refused, the body is unchanged.
    Status load(BodyId body, std::span<const std::byte> bytes);

    // Drawing

    /// What changed in the atlas since the last call. Valid until the next call that changes the world.
    std::span<const AtlasPatch> take_atlas_patches();
    /// Makes the next `take_atlas_patches` return every slot in use, as after a lost graphics context.
    void rebuild_atlas();
    /// The instance data of a mesh on this body. It changes only when the body gains or loses a slot.
    [[nodiscard]] DeformData deform_data(BodyId body, const Mat4& mesh_to_body = Mat4{1.0F}) const;
    void set_slot_priority(BodyId body, int priority);

private:
    std::unique_ptr<detail::WorldState> state_;
};

} // namespace crushform
