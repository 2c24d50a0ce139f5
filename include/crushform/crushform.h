/// The whole of crushform::core for C99, and for any language that can call C. The C++ headers and the manual say more
/// of what each call means.
///
///  - Units are SI. Points and directions are in body space: +Y up, +Z forward, +X to the vehicle's left.
///  - A call that returns anything but `cf_ok` has changed nothing, and `cf_last_error` says why.
///  - A handle of zeros is null. One that outlives its object is recognized, and never names another.
///  - Start a struct from its `cf_default_` function if it has one, and otherwise from zeros.
///  - No struct ever changes its size or layout. Later releases take new fields from `reserved`, where zero will mean
///    what happens today, and add values only at the end of an enum. A struct with no `reserved` is closed.
///  - A pointer may be null only where that is said, or with a count of 0. Null text in a struct is empty.
///  - Text is UTF-8.
///  - What you pass is copied or used before the call returns. What the library points to is the library's.
///  - A call with a `buffer` and a `capacity` sets its last argument to the count that it needs, even if it then fails
///    with `cf_error_buffer`. Give a null buffer to ask for only that count. Text is counted with its final NUL.
///  - One thread at a time may change an object, and any number may call its `get` functions between changes. A world
///    and its bodies, checkpoints, server and client count as one object. A callback must not call the library.
#ifndef CRUSHFORM_CRUSHFORM_H
#define CRUSHFORM_CRUSHFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Versions and errors

/// Goes up by one with each release that adds to this header.
#define CF_API_VERSION 1
/// For an index, none; for a number or an enum that allows it, the library's own choice.
#define CF_UNSET (-1)

typedef int32_t CfResult;
enum {
    cf_ok,
    /// A handle is null, is of another kind, or has outlived its object.
    cf_error_handle,
    /// A pointer is null, an index or an enum is out of range, or a number is a NaN or an infinity.
    cf_error_argument,
    cf_error_buffer,
    /// The call was well formed, but its data was not accepted: a setting, a definition, a file or a datagram.
    cf_error_refused,
    /// The program was built for a newer library, or a struct's `reserved` is not zero.
    cf_error_version
};

/// Call it first, with `CF_API_VERSION`.
CfResult cf_check_version(uint32_t api_version);
/// The library's release, such as "0.1.0".
const char* cf_version(void);
/// One line on the latest failure on this thread. Valid until the next.
const char* cf_last_error(void);

// Handles and math

// clang-format off
typedef struct CfSettings { uint32_t index, generation; } CfSettings;
typedef struct CfRig { uint32_t index, generation; } CfRig;
typedef struct CfModel { uint32_t index, generation; } CfModel;
typedef struct CfWorld { uint32_t index, generation; } CfWorld;
typedef struct CfBody { CfWorld world; uint32_t index, generation; } CfBody;
typedef struct CfCheckpoint { uint32_t index, generation; } CfCheckpoint;
typedef struct CfServer { uint32_t index, generation; } CfServer;
typedef struct CfClient { uint32_t index, generation; } CfClient;

typedef struct CfVec2 { float x, y; } CfVec2;
typedef struct CfVec3 { float x, y, z; } CfVec3;
typedef struct CfVec4 { float x, y, z, w; } CfVec4;
typedef struct CfQuat { float x, y, z, w; } CfQuat;
/// Column by column, so the translation is in 12, 13 and 14.
typedef struct CfMat4 { float values[16]; } CfMat4;
/// Empty where `min` is above `max`.
typedef struct CfBounds { CfVec3 min, max; } CfBounds;
typedef struct CfPose { CfVec3 position; CfQuat rotation; } CfPose;
/// In the world. The velocity is that of the point at the pose's position.
typedef struct CfMotion { CfPose pose; CfVec3 velocity_mps, angular_velocity_radps; } CfMotion;
/// Each from 0, clean, to 1, covered.
typedef struct CfDirtAmounts { float dust, mud, snow, wet; } CfDirtAmounts;
// clang-format on

typedef int32_t CfZone;
enum { cf_zone_front, cf_zone_rear, cf_zone_left, cf_zone_right, cf_zone_top, cf_zone_bottom };

CfMotion cf_default_motion(void);

// Settings. A name is a key or a console name, in any letter case.

/// Who set a value. A write never displaces one of a higher priority.
typedef int32_t CfPriority;
enum { cf_priority_default, cf_priority_project, cf_priority_device_profile, cf_priority_console };

typedef int32_t CfSettingType;
enum { cf_setting_switch, cf_setting_whole_number, cf_setting_number, cf_setting_text };

/// Bits for what a loose part can meet. It always meets vehicles.
enum {
    cf_blocks_world = 1,
    cf_blocks_characters = 2,
    cf_blocks_cameras = 4,
    cf_blocks_sight_rays = 8,
    cf_blocks_destructibles = 16,
    cf_blocks_physics_bodies = 32,
    cf_blocks_loose_parts = 64,
    cf_blocks_vehicles = 128
};

/// A setting's declaration. All that it points to lasts for good.
typedef struct CfSettingInfo {
    const char *key, *meaning, *unit, *console_name;
    /// The words that a text may be; none for any.
    const char* const* choices;
    size_t choice_count;
    /// Outside this range, a number is clamped or else refused.
    double least, most;
    CfSettingType type;
    bool clamped;
    uint64_t reserved[2];
} CfSettingInfo;

typedef struct CfAssignment {
    /// The value is read as the console reads it. The origin starts any error, as "game.ini:12" might.
    const char *name, *value, *origin;
} CfAssignment;

/// What driving on a physical material does.
typedef struct CfSurface {
    const char *name, *sound, *effect;
    CfDirtAmounts dirt_per_s;
    float wash_per_s;
    uint64_t reserved[2];
} CfSurface;

CfResult cf_list_settings(CfSettingInfo* buffer, size_t capacity, size_t* count);
CfResult cf_find_setting(const char* name, CfSettingInfo* info);
/// A surface table to start from. Its text lasts for good.
CfResult cf_list_standard_surfaces(CfSurface* buffer, size_t capacity, size_t* count);

CfResult cf_settings_create(CfSettings* settings);
CfResult cf_settings_destroy(CfSettings settings);
/// A switch is 0 or 1.
CfResult cf_settings_set_number(CfSettings settings, const char* name, double value, CfPriority priority);
CfResult cf_settings_set_text(CfSettings settings, const char* name, const char* value, CfPriority priority);
/// Makes all the assignments, and then checks them together.
CfResult cf_settings_apply(CfSettings settings, const CfAssignment* assignments, size_t count, CfPriority priority);
/// Runs a console line, `NAME` or `NAME VALUE`, and gives the reply. It also runs with a null buffer.
CfResult cf_settings_execute(CfSettings settings, const char* line, char* buffer, size_t capacity, size_t* size);
/// These give the value in force, after priorities and clamping.
CfResult cf_settings_get_number(CfSettings settings, const char* name, double* value);
CfResult cf_settings_get_text(CfSettings settings, const char* name, char* buffer, size_t capacity, size_t* size);
CfResult cf_settings_get_source(CfSettings settings, const char* name, CfPriority* priority);
/// Replaces the whole table. While it is empty, as it starts, neither driving nor weather soils a body.
CfResult cf_settings_set_surfaces(CfSettings settings, const CfSurface* surfaces, size_t count, CfPriority priority);
/// Their text is valid until the settings change.
CfResult cf_settings_get_surfaces(CfSettings settings, CfSurface* buffer, size_t capacity, size_t* count);
CfResult cf_settings_define_collision_profile(CfSettings settings, const char* name, uint32_t blocks,
                                              CfPriority priority);
CfResult cf_settings_get_loose_part_collision(CfSettings settings, uint32_t* blocks);

// Rigs: the immutable description that the bodies of one model share

/// At crush c, each metre of contact width pushes back with onset + stiffness × c.
typedef struct CfZoneProfile {
    float onset_n_per_m, stiffness_n_per_m2, max_crush;
} CfZoneProfile;

/// How a body gives way.
typedef struct CfProfile {
    const char* name;
    CfZoneProfile front, rear, side, roof, floor;
    float skirt_m, buckling, threshold_w, part_strength, glass_strength, handling;
    bool deform_collision;
    uint64_t reserved[4];
} CfProfile;

typedef struct CfWheelDef {
    const char* name;
    CfVec3 center;
    /// The rim's radius may be unset.
    float radius_m, width_m, rim_radius_m;
    bool steered;
    uint64_t reserved[4];
} CfWheelDef;

typedef int32_t CfPartKind;
enum { cf_part_door, cf_part_hood, cf_part_trunk, cf_part_bumper, cf_part_mirror, cf_part_other };

/// A hinged part. Give it bounds or points; whatever else is unset is guessed.
typedef struct CfPartDef {
    /// Saved damage knows it by its id, or else by its name.
    const char *name, *id;
    /// Up to 256, over its outside.
    const CfVec3* points;
    size_t point_count;
    CfPartKind kind;
    CfBounds bounds;
    /// The part that carries it.
    int32_t parent;
    CfVec3 pin, axis, latch, outward;
    float thickness_m, open_angle_rad, mass_kg, loosen_crush_m, detach_crush_m, tear_impulse_ns, shake_off_rad;
    bool has_pin, has_axis, has_latch, has_outward;
    uint64_t reserved[4];
} CfPartDef;

typedef int32_t CfPaneKind;
enum { cf_pane_windshield, cf_pane_side, cf_pane_rear, cf_pane_roof };

typedef struct CfPaneDef {
    const char *name, *shard_system;
    const char* const* shard_meshes;
    size_t shard_mesh_count;
    /// Up to 32 points around its edge.
    const CfVec3* frame;
    size_t frame_count;
    CfPaneKind kind;
    CfBounds bounds;
    /// The part that carries it.
    int32_t part;
    /// 1 if it stays in when it shatters, 0 if not, or unset.
    int32_t laminated;
    CfVec3 normal;
    bool has_normal;
    uint64_t reserved[4];
} CfPaneDef;

typedef int32_t CfLightKind;
enum { cf_light_head, cf_light_tail, cf_light_other };

typedef struct CfLightDef {
    const char* name;
    CfLightKind kind;
    CfBounds bounds;
    int32_t part;
    uint64_t reserved[4];
} CfLightDef;

typedef int32_t CfColliderKind;
enum { cf_collider_box, cf_collider_hull, cf_collider_sphere, cf_collider_capsule };

/// Each kind reads only its own fields. A hull has 4 to 256 points, and a capsule lies along its own Y axis.
typedef struct CfColliderDef {
    const CfVec3* points;
    size_t point_count;
    CfColliderKind kind;
    CfPose pose;
    CfVec3 half_extents;
    float radius_m, half_height_m;
    uint64_t reserved[2];
} CfColliderDef;

typedef struct CfRigDef {
    /// Saved damage knows the vehicle by its id, or else by its name and rough size.
    const char *name, *id;
    /// Null for the world's `default_profile`.
    const CfProfile* profile;
    const CfWheelDef* wheels;
    size_t wheel_count;
    const CfPartDef* parts;
    size_t part_count;
    const CfPaneDef* panes;
    size_t pane_count;
    const CfLightDef* lights;
    size_t light_count;
    const CfColliderDef* colliders;
    size_t collider_count;
    float mass_kg;
    CfVec3 center_of_mass;
    /// Grown to enclose the surface, so it may be left empty.
    CfBounds lattice_bounds;
    int32_t lattice_along, lattice_up, lattice_across;
    /// From each end to the cabin; 0 takes a sedan's proportions.
    float front_crumple_m, rear_crumple_m;
    uint64_t reserved[8];
} CfRigDef;

/// Triangles that take a blow, so no wheels or mirrors.
typedef struct CfSurfaceMesh {
    const CfVec3* positions;
    size_t position_count;
    const uint32_t* indices;
    size_t index_count;
    uint64_t reserved[2];
} CfSurfaceMesh;

CfProfile cf_default_profile(void);
CfWheelDef cf_default_wheel_def(void);
CfPartDef cf_default_part_def(void);
CfPaneDef cf_default_pane_def(void);
CfLightDef cf_default_light_def(void);
CfColliderDef cf_default_collider_def(void);
CfRigDef cf_default_rig_def(void);

/// The built-in profiles. Their names last for good.
CfResult cf_list_profiles(CfProfile* buffer, size_t capacity, size_t* count);
CfResult cf_find_profile(const char* name, CfProfile* profile);

/// With no meshes, the body is the lattice's box.
CfResult cf_rig_create(const CfRigDef* def, const CfSurfaceMesh* meshes, size_t mesh_count, CfRig* rig);
/// From the bytes that `crushform cook` or `cf_rig_cook` wrote. A model in them is not unpacked.
CfResult cf_rig_read_cooked(const void* bytes, size_t size, CfRig* rig);
/// Ends the handle. Bodies keep the rig for as long as they need it.
CfResult cf_rig_destroy(CfRig rig);
/// With every guess filled in. What it points to lasts as long as the handle.
CfResult cf_rig_get_def(CfRig rig, CfRigDef* def);
CfResult cf_rig_get_bounds(CfRig rig, CfBounds* bounds);
/// Equal for two bodies if the same changes give them the same bits.
CfResult cf_rig_get_fingerprint(CfRig rig, const CfProfile* profile, uint64_t* fingerprint);
CfResult cf_rig_cook(CfRig rig, void* buffer, size_t capacity, size_t* size);

// The model of a cooked rig, in body space. Indices into its lists, and into the rig's, are unset for none.

typedef int32_t CfWrap;
enum { cf_wrap_repeat, cf_wrap_clamp, cf_wrap_mirror };

typedef int32_t CfAlphaMode;
enum { cf_alpha_opaque, cf_alpha_mask, cf_alpha_blend };

typedef struct CfImage {
    const char* name;
    /// Four bytes a pixel, top row first.
    const uint8_t* rgba;
    /// The PNG or JPEG file that the pixels came from, if any.
    const void* encoded;
    size_t encoded_size;
    int32_t width, height;
    uint64_t reserved[2];
} CfImage;

/// As in glTF, with KHR_texture_transform.
typedef struct CfTexture {
    int32_t image, uv_set;
    CfVec2 scale, offset;
    float rotation_rad;
    CfWrap wrap_u, wrap_v;
} CfTexture;

/// glTF's metallic-roughness material with clear coat and transmission. Colors are linear.
typedef struct CfMaterial {
    const char* name;
    CfVec4 base_color;
    CfVec3 emissive;
    float metallic, roughness, clear_coat, clear_coat_roughness, transmission, normal_scale, alpha_cutoff;
    CfAlphaMode alpha_mode;
    CfTexture base_color_texture, metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
    bool double_sided;
    uint64_t reserved[16];
} CfMaterial;

typedef struct CfProperty {
    const char *key, *value;
} CfProperty;

/// A parent comes before its children. Meshes are already placed by the transform.
typedef struct CfNode {
    const char* name;
    const CfProperty* properties;
    size_t property_count;
    int32_t parent;
    CfMat4 transform;
    uint64_t reserved[2];
} CfNode;

/// Counterclockwise triangles of one material. One that is on no wheel follows the lattice.
typedef struct CfMesh {
    const char* name;
    /// One of each for every vertex; UVs and colors may be null.
    const CfVec3 *positions, *normals;
    const CfVec2 *uvs, *second_uvs;
    const CfVec4* colors;
    /// How far a vertex faces outside, where dirt and scratches reach it, from 0 to 1.
    const float* outside;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    int32_t node, material, wheel, part, pane, light;
    /// Whether it holds some of its wheel's tire.
    bool tire;
    uint64_t reserved[4];
} CfMesh;

typedef struct CfModelData {
    const char* name;
    const CfNode* nodes;
    size_t node_count;
    const CfMesh* meshes;
    size_t mesh_count;
    const CfMaterial* materials;
    size_t material_count;
    const CfImage* images;
    size_t image_count;
    uint64_t reserved[4];
} CfModelData;

/// It has no meshes if none were cooked.
CfResult cf_model_read_cooked(const void* bytes, size_t size, CfModel* model);
CfResult cf_model_destroy(CfModel model);
/// What it points to lasts as long as the model.
CfResult cf_model_get_data(CfModel model, CfModelData* data);

// Worlds

typedef int32_t CfSimd;
enum { cf_simd_best, cf_simd_scalar, cf_simd_sse4, cf_simd_avx2 };

/// Each pair of callbacks is given together or not at all.
typedef struct CfWorldDef {
    /// Serve the memory of bodies, their damage and the event lists, never from a task. `allocate` must not fail.
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*deallocate)(void* context, void* memory, size_t size, size_t alignment);
    /// Bracket the world's work for a profiler. Names last for good.
    void (*begin_zone)(void* context, const char* name);
    void (*end_zone)(void* context);
    /// Has `run(task)` called once, on any thread, and returns a handle for `finish_task`, or null if it has already
    /// run.
    void* (*start_task)(void* task_context, void (*run)(void* task), void* task);
    /// Returns when that task has ended.
    void (*finish_task)(void* task_context, void* handle);
    void *context, *task_context;
    /// Copied. Null for the defaults.
    CfSettings settings;
    uint64_t reserved[8];
} CfWorldDef;

CfWorldDef cf_default_world_def(void);

CfResult cf_world_create(const CfWorldDef* def, CfWorld* world);
/// Its bodies, checkpoints, server and client end with it.
CfResult cf_world_destroy(CfWorld world);
/// Copies the world's settings over those that you give.
CfResult cf_world_get_settings(CfWorld world, CfSettings settings);
CfResult cf_world_set_settings(CfWorld world, CfSettings settings);
/// Every choice gives the same bits.
CfResult cf_world_set_simd(CfWorld world, CfSimd simd);
CfResult cf_world_get_simd_name(CfWorld world, const char** name);
/// Sets aside storage for up to 16,384 dented bodies.
CfResult cf_world_reserve(CfWorld world, int32_t dented_bodies);
CfResult cf_world_shift_origin(CfWorld world, CfVec3 new_origin);
/// Turns the reports into damage, moves loose parts, gathers dirt, starts collider builds and publishes the events.
/// Here and for a server or a client, `dt_s` is from 0 to 3,600.
CfResult cf_world_step(CfWorld world, float dt_s);

// Bodies

/// One convex piece of a collider: the hull of its points, grown by its radius.
typedef struct CfColliderPiece {
    const CfVec3* points;
    size_t point_count;
    /// The triangles of a box or a hull, for a debug view.
    const uint8_t* indices;
    size_t index_count;
    /// A piece that a rebuild leaves as it was keeps its key.
    uint64_t key;
    CfColliderKind kind;
    /// Which of the rig's colliders it is a piece of.
    int32_t source;
    float radius_m;
    uint64_t reserved[2];
} CfColliderPiece;

typedef struct CfControls {
    /// Scales the energy of every impact and scrape; at 0 the body is invulnerable.
    float multiplier;
    /// May be unset.
    float max_crush_m;
    bool dents, parts, glass, handling, scratches, dirt;
    uint64_t reserved[2];
} CfControls;

typedef struct CfBodyDef {
    /// Makes the host's next shape and keeps it aside, perhaps on a worker. Give it with `commit_shape`, or neither.
    void (*build_shape)(void* context, const CfColliderPiece* pieces, size_t count, bool authored);
    /// Makes that shape the present one, inside `cf_world_update_colliders` or `cf_world_step`.
    void (*commit_shape)(void* context);
    /// Must last until the body is destroyed.
    void* context;
    /// When atlas slots run out, a dented body takes the slot of one with a lower priority.
    int32_t slot_priority;
    /// Whether this machine simulates the body, and so decides when its parts come off.
    bool simulated;
    CfControls controls;
    uint64_t reserved[4];
} CfBodyDef;

CfControls cf_default_controls(void);
CfBodyDef cf_default_body_def(void);

CfResult cf_body_create(CfWorld world, CfRig rig, const CfBodyDef* def, CfBody* body);
CfResult cf_body_destroy(CfBody body);
bool cf_body_is_valid(CfBody body);
/// A further handle to its rig, which you must destroy.
CfResult cf_body_share_rig(CfBody body, CfRig* rig);
/// Its name is valid until a body is added.
CfResult cf_body_get_profile(CfBody body, CfProfile* profile);
CfResult cf_body_get_controls(CfBody body, CfControls* controls);
CfResult cf_body_set_controls(CfBody body, const CfControls* controls);
CfResult cf_body_set_simulated(CfBody body, bool simulated);

// Dents. Each call takes effect at once, and shows in the next step's events.

/// The face of what strikes a body: a flat rectangle, one side of which runs along `axis`, with a rounded rim.
typedef struct CfStriker {
    CfVec3 axis;
    float half_length_m, half_width_m, radius_m;
} CfStriker;

/// The striker moves along `direction`, on the line through `point`, until it has done `energy_j` of work.
typedef struct CfImpact {
    CfVec3 point, direction;
    float energy_j;
    CfStriker striker;
    uint64_t reserved[2];
} CfImpact;

/// With a part, pane, light or tire, the repair is of that alone, and in full.
typedef struct CfRepair {
    float fraction;
    CfBounds region;
    int32_t part, pane, light, tire;
    bool has_region;
    uint64_t reserved[2];
} CfRepair;

/// One entry of the stream through which all lasting state changes. Its bytes can be stored or sent as they are.
typedef struct CfChange {
    uint8_t bytes[24];
} CfChange;

typedef struct CfZoneDamage {
    /// The deepest crush, and that as a fraction of the deepest that the profile allows.
    float crush_m, fraction;
} CfZoneDamage;

CfStriker cf_striker_wall(void);
CfStriker cf_striker_plane(CfVec3 axis, float length_m, float width_m);
CfStriker cf_striker_cylinder(CfVec3 axis, float radius_m, float length_m);
CfStriker cf_striker_sphere(float radius_m);
CfImpact cf_default_impact(void);
CfRepair cf_default_repair(void);

/// The tag comes back in the events' cause.
CfResult cf_body_dent(CfBody body, const CfImpact* impact, uint64_t tag);
/// `severity` runs from 0, none, to 1, scrap.
CfResult cf_body_wreck(CfBody body, uint64_t seed, float severity);
CfResult cf_body_repair(CfBody body, const CfRepair* repair);
/// Replays a change that was recorded from the events.
CfResult cf_body_apply(CfBody body, const CfChange* change);
CfResult cf_body_get_damage(CfBody body, CfZone zone, CfZoneDamage* damage);
CfResult cf_body_get_deformed_bounds(CfBody body, CfBounds* bounds);
/// Equal damage gives an equal hash, on every machine.
CfResult cf_body_get_state_hash(CfBody body, uint64_t* hash);
/// Where a point of the undamaged body is now. `part` is the one that it is on, or unset.
CfResult cf_body_get_deformed_point(CfBody body, CfVec3 rest, int32_t part, CfVec3* point);
/// Moves vertices from their rest positions, as the shader does. `normals` may be null. It counts as a `get`.
CfResult cf_body_deform(CfBody body, CfVec3* positions, CfVec3* normals, size_t count, int32_t part);

// What a physics adapter reports before each step. A report with a NaN or an infinity is dropped and counted, not
// refused.

/// What one physics step did between a body and one face of another thing.
typedef struct CfContact {
    /// Names the other thing for as long as it exists.
    uint64_t other;
    /// The other thing, if it is a body of this world.
    CfBody other_body;
    /// Its energy is this body's share of the drop in ½μv² along the normal.
    CfImpact impact;
    /// The work that friction did, and the relative speed at the point as the step began.
    float friction_j, speed_mps;
    /// For scratches: how the other thing slid over the body, and a box around what it touched.
    CfVec3 slide_mps;
    CfBounds touched;
    uint64_t reserved[2];
} CfContact;

typedef struct CfTireContact {
    /// On the other thing, and out of it.
    CfVec3 point, normal;
    /// How round it is there, along the tread.
    float radius_m;
    uint64_t reserved[2];
} CfTireContact;

typedef struct CfWheelReport {
    /// The physical material under it, as the surface table names it.
    const char* surface;
    /// The hub, turned by steering and rolling.
    CfPose pose;
    /// The one that bears the load comes first.
    CfTireContact contacts[4];
    int32_t contact_count;
    float load_n, speed_mps;
    uint64_t reserved[2];
} CfWheelReport;

/// The force with which a body pushes back as a striker goes deeper, in straight lines between knots. Zeros are rigid.
typedef struct CfResistance {
    float depths_m[14], forces_n[14];
    /// What a new contact stores without denting.
    float elastic_j;
} CfResistance;

CfContact cf_default_contact(void);
CfWheelReport cf_default_wheel_report(void);

CfResult cf_body_report_contacts(CfBody body, const CfContact* contacts, size_t count);
/// Where body space is at the end of the step.
CfResult cf_body_report_motion(CfBody body, const CfMotion* motion, CfVec3 gravity_mps2);
/// One for each of the rig's wheels, in its order.
CfResult cf_body_report_wheels(CfBody body, const CfWheelReport* wheels, size_t count);
CfResult cf_world_get_dropped_reports(CfWorld world, uint64_t* count);
/// How the body would resist the impact's striker. It changes no damage, but counts as a change to the world.
CfResult cf_body_measure_resistance(CfBody body, const CfImpact* impact, CfResistance* resistance);
/// Infinite where the body can be crushed no further.
CfResult cf_resistance_force(const CfResistance* resistance, float depth_m, float* force_n);
CfResult cf_resistance_in_series(const CfResistance* first, const CfResistance* second, CfResistance* both);
/// The fraction of the energy that `own` takes, when two bodies that have gone `depth_m` into each other crush further.
CfResult cf_resistance_energy_share(const CfResistance* own, const CfResistance* other, float energy_j, float depth_m,
                                    float* share);

// Colliders

typedef struct CfColliderStatus {
    /// How many rebuilds have taken effect.
    int32_t builds;
    /// Whether it follows the dents, and whether its pieces are still the rig's colliders, one for one.
    bool deforms, authored;
    uint64_t reserved[2];
} CfColliderStatus;

/// Call it before each frame's physics. It gives the bodies whose collider has changed, valid until the next call.
CfResult cf_world_update_colliders(CfWorld world, const CfBody** changed, size_t* count);
/// What they point to is valid until the next step or update of colliders, or the body's end.
CfResult cf_body_get_collider(CfBody body, CfColliderPiece* buffer, size_t capacity, size_t* count);
CfResult cf_body_get_collider_status(CfBody body, CfColliderStatus* status);
/// How far the bit of body at a point of the present collider has moved since that was built.
CfResult cf_body_get_collider_lag(CfBody body, CfVec3 point, CfVec3* lag);
/// The farthest that the collider is from the dented shape. It is slow, and meant for tests.
CfResult cf_body_get_collider_error(CfBody body, float* error_m);

// Parts, each named by its index in the rig. A call that does not apply to a part's state does nothing.

typedef int32_t CfPartState;
enum { cf_part_attached, cf_part_swinging, cf_part_detached, cf_part_gone };

typedef struct CfPartStatus {
    CfPartState state;
    /// Moves its dented meshes from their closed place: within body space or, if it is fallen, to the world.
    CfPose pose;
    float angle_rad, speed_radps;
    /// Torn off but kept in place by something; off the body, alone or on its carrier; not yet gone.
    bool held, fallen, visible;
    uint64_t reserved[2];
} CfPartStatus;

/// Report what is within `reach_m` of its hull, and vehicles within `vehicle_reach_m` + `lookahead_s` × their speed.
typedef struct CfPartSweep {
    CfBody body;
    int32_t part;
    float reach_m, vehicle_reach_m, lookahead_s;
    uint64_t reserved[2];
} CfPartSweep;

typedef struct CfPartTouch {
    /// On the hull; the way that the other thing pushes; and its velocity there, relative to the body.
    CfVec3 point, normal, velocity_mps;
    /// Negative for a gap.
    float depth_m;
    bool is_vehicle;
    uint64_t reserved[2];
} CfPartTouch;

CfPartTouch cf_default_part_touch(void);

CfResult cf_body_get_part(CfBody body, int32_t part, CfPartStatus* status);
CfResult cf_body_loosen_part(CfBody body, int32_t part);
CfResult cf_body_open_part(CfBody body, int32_t part);
CfResult cf_body_close_part(CfBody body, int32_t part);
CfResult cf_body_tear_off_part(CfBody body, int32_t part);
/// The swinging and held parts. Before the next step, report what each touches.
CfResult cf_world_get_part_sweeps(CfWorld world, CfPartSweep* buffer, size_t capacity, size_t* count);
CfResult cf_body_report_touches(CfBody body, int32_t part, const CfPartTouch* touches, size_t count);
/// A loose part's dented shape, in its closed place; it has no points until it is built. Valid until the world changes.
CfResult cf_body_get_part_hull(CfBody body, int32_t part, CfColliderPiece* hull);
/// Start the host's body for a detached part from this, and report that body's motion back after each physics step.
CfResult cf_body_get_fallen_motion(CfBody body, int32_t part, CfMotion* motion);
CfResult cf_body_report_fallen_motion(CfBody body, int32_t part, const CfMotion* motion);

// Glass and lights

typedef int32_t CfPaneState;
enum { cf_pane_intact, cf_pane_cracked, cf_pane_shattered };

/// What to hand a particle system when a pane shatters. Its text is valid until the settings change or the body ends.
typedef struct CfShardBurst {
    const char* system;
    /// The mesh in each slot, empty for the system's own, and the share of the shards that use it.
    const char* meshes[6];
    float shares[6];
    /// Shards start all over the rectangle `center` ± `half_along` ± `half_across`.
    CfVec3 center, half_along, half_across, normal;
    float speed_mps, size_m;
    int32_t count;
    uint64_t seed;
    uint64_t reserved[2];
} CfShardBurst;

CfResult cf_body_get_pane(CfBody body, int32_t pane, CfPaneState* state);
/// Blows whose strengths add up to 1 shatter it.
CfResult cf_body_crack_pane(CfBody body, int32_t pane, CfVec3 rest, float strength);
CfResult cf_body_get_shards(CfBody body, int32_t pane, CfShardBurst* burst);
CfResult cf_body_get_light(CfBody body, int32_t light, bool* broken);
CfResult cf_body_break_light(CfBody body, int32_t light);

// Scratches, dirt and tires

typedef int32_t CfDirtChannel;
enum { cf_dirt_dust, cf_dirt_mud, cf_dirt_snow, cf_dirt_wet };

/// A side, a spot of the undamaged body, what the two share, or with neither the whole body.
typedef struct CfDirtPlace {
    CfZone side;
    CfVec3 spot_center;
    float spot_radius_m;
    bool has_spot;
    uint64_t reserved[2];
} CfDirtPlace;

/// Each from 0 to 1.
typedef struct CfWeather {
    float rain, snowfall;
    uint64_t reserved[2];
} CfWeather;

typedef struct CfWheelStatus {
    /// What it rolls on, valid until the settings change. In the air, or on an unknown material, its name is null.
    CfSurface surface;
    /// Where to draw the hub.
    CfPose pose;
    /// For the physics engine: the first two fall as a punctured tire loses its air.
    float radius_m, grip, speed_mps;
    CfDirtAmounts dirt;
    bool punctured;
    uint64_t reserved[2];
} CfWheelStatus;

CfDirtPlace cf_default_dirt_place(void);

/// The mean of a side, and the amount at a point of the undamaged body.
CfResult cf_body_get_scratches(CfBody body, CfZone side, float* coverage);
CfResult cf_body_get_scratches_at(CfBody body, CfVec3 rest, float* coverage);
CfResult cf_body_get_dirt(CfBody body, CfZone side, CfDirtAmounts* dirt);
CfResult cf_body_get_dirt_at(CfBody body, CfVec3 rest, CfDirtAmounts* dirt);
/// In these three, a null place is the whole body. An unset channel washes all.
CfResult cf_body_wash(CfBody body, CfDirtChannel channel, float amount, const CfDirtPlace* place);
CfResult cf_body_fill_dirt(CfBody body, CfDirtChannel channel, float level, const CfDirtPlace* place);
CfResult cf_body_add_dirt(CfBody body, CfDirtChannel channel, float amount, const CfDirtPlace* place);
CfResult cf_world_set_weather(CfWorld world, const CfWeather* weather);
CfResult cf_world_get_weather(CfWorld world, CfWeather* weather);
CfResult cf_body_get_wheel(CfBody body, int32_t wheel, CfWheelStatus* status);
/// Where the hub is now, and how dents have turned it.
CfResult cf_body_get_wheel_mount(CfBody body, int32_t wheel, CfPose* mount);
CfResult cf_body_puncture(CfBody body, int32_t wheel);

// Events

typedef int32_t CfCauseKind;
enum { cf_cause_contact, cf_cause_game, cf_cause_wreck, cf_cause_replay };

/// Why a part changed its state.
typedef int32_t CfPartReason;
enum { cf_reason_crush, cf_reason_blow, cf_reason_shaking, cf_reason_game, cf_reason_repair, cf_reason_time };

typedef struct CfCause {
    /// A contact's `other`, or the tag given to `cf_body_dent`.
    uint64_t tag;
    /// The other vehicle, or null.
    CfBody body;
    CfCauseKind kind;
    uint64_t reserved[2];
} CfCause;

typedef struct CfDentEvent {
    CfBody body;
    CfCause cause;
    CfZone zone;
    /// Where the striker pressed deepest, and how far this hit moved that point.
    CfVec3 point, direction;
    float energy_j, depth_m;
    uint64_t reserved[2];
} CfDentEvent;

typedef struct CfRepairEvent {
    CfBody body;
    uint64_t reserved[2];
} CfRepairEvent;

/// Here and below, `strength` is the crush, blow or shaking as a multiple of what it takes.
typedef struct CfPartEvent {
    CfBody body;
    CfCause cause;
    int32_t part;
    CfPartState state;
    CfPartReason reason;
    CfVec3 point;
    float strength;
    uint64_t reserved[2];
} CfPartEvent;

typedef struct CfPaneEvent {
    CfBody body;
    CfCause cause;
    int32_t pane;
    CfPaneState state;
    CfVec3 point;
    float strength;
    uint64_t reserved[2];
} CfPaneEvent;

typedef struct CfLightEvent {
    CfBody body;
    CfCause cause;
    int32_t light;
    CfVec3 point;
    float strength;
    bool broken;
    uint64_t reserved[2];
} CfLightEvent;

/// For sparks and sound, about ten times a second while something slides along a body.
typedef struct CfScrapeEvent {
    CfBody body;
    CfCause cause;
    CfVec3 point, half_extents, normal, slide_mps;
    float work_j, duration_s;
    uint64_t reserved[2];
} CfScrapeEvent;

typedef struct CfTireEvent {
    CfBody body;
    CfCause cause;
    int32_t wheel;
    CfVec3 point;
    bool punctured;
    uint64_t reserved[2];
} CfTireEvent;

typedef struct CfDirtEvent {
    CfBody body;
    /// The means, by zone.
    CfDirtAmounts sides[6];
    uint64_t reserved[2];
} CfDirtEvent;

typedef struct CfChangeEvent {
    CfBody body;
    CfChange change;
    /// How many of the body's changes came before it.
    uint64_t index;
} CfChangeEvent;

/// What happened in the latest step and in the calls since the one before.
typedef struct CfEvents {
    const CfDentEvent* dents;
    const CfRepairEvent* repairs;
    const CfPartEvent* parts;
    const CfPaneEvent* panes;
    const CfLightEvent* lights;
    const CfScrapeEvent* scrapes;
    const CfTireEvent* tires;
    const CfDirtEvent* dirt;
    /// Bodies whose deform data has changed, and bodies whose damage was replaced whole.
    const CfBody *slots_changed, *replaced;
    const CfChangeEvent* changes;
    size_t dent_count, repair_count, part_count, pane_count, light_count, scrape_count, tire_count, dirt_count;
    size_t slots_changed_count, replaced_count, change_count;
    uint64_t reserved[16];
} CfEvents;

/// Valid until the next step.
CfResult cf_world_get_events(CfWorld world, CfEvents* events);

// Drawing. The shader functions that `crushform shaders` writes read these textures and floats.

/// Scratches are RG8, and the others RGBA8.
typedef int32_t CfAtlasLayer;
enum { cf_atlas_dents, cf_atlas_scratches, cf_atlas_dirt, cf_atlas_freshness };

/// A rectangle of one atlas to upload, in tightly packed rows, lowest y first.
typedef struct CfAtlasPatch {
    const uint8_t* texels;
    size_t size;
    CfAtlasLayer layer;
    int32_t x, y, width, height;
    uint64_t reserved[2];
} CfAtlasPatch;

// clang-format off
typedef struct CfDeformData { float values[18]; } CfDeformData;
typedef struct CfGlassData { float values[16]; } CfGlassData;
typedef struct CfTireData { float values[32]; } CfTireData;
typedef struct CfWheelData { float values[2]; } CfWheelData;
typedef struct CfDirtStacking { CfVec4 base; float by_freshness; } CfDirtStacking;
/// A camera, for culling. With a matrix of zeros, every body is on screen.
typedef struct CfViewpoint { CfVec3 position; CfMat4 world_to_clip; uint64_t reserved[1]; } CfViewpoint;
typedef struct CfCulled { bool dents, dirt; uint64_t reserved[1]; } CfCulled;
// clang-format on

/// What has changed since the last call. Valid until the world changes.
CfResult cf_world_take_atlas_patches(CfWorld world, const CfAtlasPatch** patches, size_t* count);
/// Makes the next patches cover every slot in use, as after a lost graphics context.
CfResult cf_world_rebuild_atlas(CfWorld world);
/// A mesh's instance data. A null `mesh_to_body` is the identity.
CfResult cf_body_get_deform_data(CfBody body, int32_t part, const CfMat4* mesh_to_body, CfDeformData* data);
CfResult cf_body_get_glass_data(CfBody body, int32_t pane, const CfMat4* mesh_to_body, CfGlassData* data);
CfResult cf_body_get_tire_data(CfBody body, int32_t wheel, const CfMat4* mesh_to_body, CfTireData* data);
CfResult cf_body_get_wheel_data(CfBody body, int32_t wheel, CfWheelData* data);
CfResult cf_world_get_dirt_stacking(CfWorld world, CfDirtStacking* stacking);
CfResult cf_body_set_slot_priority(CfBody body, int32_t priority);
/// With none, nothing is culled.
CfResult cf_world_set_viewpoints(CfWorld world, const CfViewpoint* viewpoints, size_t count);
CfResult cf_body_get_culled(CfBody body, CfCulled* culled);

// Saving and rewinding

/// How saved damage was fitted to a rig that has changed since.
typedef struct CfLoaded {
    /// What was damaged but is no longer in the rig. Valid until the next load into this world.
    const char* const* dropped;
    size_t dropped_count;
    /// Whether the lattice was another, so that the state hash is not the saved one.
    bool resampled;
    uint64_t reserved[2];
} CfLoaded;

/// It counts as a `get`.
CfResult cf_body_save(CfBody body, void* buffer, size_t capacity, size_t* size);
/// Replaces the body's damage. `loaded` may be null.
CfResult cf_body_load(CfBody body, const void* bytes, size_t size, CfLoaded* loaded);
/// Holds the body's damage, dirt, hinges and contacts. Take it after a step.
CfResult cf_checkpoint_create(CfBody body, CfCheckpoint* checkpoint);
/// Puts them back, so that the steps since can be simulated again.
CfResult cf_checkpoint_restore(CfCheckpoint checkpoint);
CfResult cf_checkpoint_destroy(CfCheckpoint checkpoint);

// Network games. The game carries the datagrams, and names bodies and clients by numbers of its own.

#define CF_LARGEST_DATAGRAM_BYTES 1200

typedef struct CfConnection {
    /// The same at both ends, and new for each connection.
    uint64_t session;
    /// From 128 to `CF_LARGEST_DATAGRAM_BYTES`.
    int32_t datagram_bytes;
    uint64_t reserved[2];
} CfConnection;

typedef struct CfDatagram {
    const void* bytes;
    size_t size;
    /// Whom a server's is for.
    uint32_t client;
    uint64_t reserved[2];
} CfDatagram;

typedef int32_t CfReportKind;
enum {
    cf_report_hit,
    cf_report_scrape,
    cf_report_part,
    cf_report_pane,
    cf_report_light,
    cf_report_puncture,
    cf_report_dirt,
    cf_report_repair
};

/// What a client asks the server to do to a body.
typedef struct CfReport {
    uint32_t client, body;
    /// The other vehicle of a crash.
    uint32_t other;
    CfReportKind kind;
    CfImpact impact;
    CfChange change;
    /// `is_share`: the client drives `other`, and reports what that did to `body`.
    bool has_other, is_share;
    uint64_t reserved[2];
} CfReport;

typedef int32_t CfRefusalReason;
enum {
    cf_refusal_malformed,
    cf_refusal_not_allowed,
    cf_refusal_over_batch,
    cf_refusal_over_rate,
    cf_refusal_implausible,
    cf_refusal_by_game,
    cf_refusal_outdated,
    cf_refusal_doubled
};

typedef struct CfRefusal {
    uint32_t client, body;
    CfRefusalReason reason;
    uint64_t reserved[1];
} CfRefusal;

typedef struct CfServerDef {
    /// The game's own check, after ours, or null. It returns whether the report counts.
    bool (*check)(void* context, const CfReport* report);
    void* context;
    /// Whether the server's own physics makes every hit, and drivers only predict theirs.
    bool is_only_source;
    bool clients_may_repair;
    uint64_t reserved[4];
} CfServerDef;

/// Totals since the server was made.
typedef struct CfServerStats {
    uint64_t hits, hit_bytes, refused, snapshots, drifts, largest_snapshot_bytes;
    uint64_t reserved[8];
} CfServerStats;

typedef int32_t CfSyncState;
enum { cf_sync_waiting, cf_sync_in_step, cf_sync_out_of_range, cf_sync_mismatched };

typedef struct CfBodySync {
    CfSyncState state;
    /// Its own dents and scratches that show but are not yet confirmed.
    int32_t predictions;
    bool drives;
    uint64_t reserved[2];
} CfBodySync;

CfConnection cf_default_connection(void);
CfServerDef cf_default_server_def(void);

CfResult cf_server_create(CfWorld world, const CfServerDef* def, CfServer* server);
CfResult cf_server_destroy(CfServer server);
/// It is replicated until it is destroyed.
CfResult cf_server_add_body(CfServer server, uint32_t name, CfBody body);
CfResult cf_server_add_client(CfServer server, uint32_t client, const CfConnection* connection);
CfResult cf_server_remove_client(CfServer server, uint32_t client);
/// Hands a body to a client, or back to the server. Hits that are on their way still count.
CfResult cf_server_set_driver(CfServer server, uint32_t body, uint32_t client);
CfResult cf_server_clear_driver(CfServer server, uint32_t body);
CfResult cf_server_set_in_range(CfServer server, uint32_t client, uint32_t body, bool in_range);
/// Call it between physics steps. A datagram that is refused does no harm.
CfResult cf_server_receive(CfServer server, uint32_t client, const void* bytes, size_t size);
/// Call it once a frame, after the world's step, and send what it gives. That is valid until the next update.
CfResult cf_server_update(CfServer server, float dt_s, const CfDatagram** datagrams, size_t* count);
/// The first 256 before the latest update and since the one before.
CfResult cf_server_get_refusals(CfServer server, CfRefusal* buffer, size_t capacity, size_t* count);
CfResult cf_server_get_stats(CfServer server, CfServerStats* stats);
/// Whether every client has acknowledged all that there is to send.
CfResult cf_server_get_idle(CfServer server, bool* is_idle);

CfResult cf_client_create(CfWorld world, const CfConnection* connection, CfClient* client);
CfResult cf_client_destroy(CfClient client);
CfResult cf_client_add_body(CfClient client, uint32_t name, CfBody body);
/// Starts afresh with a server that has just added this client.
CfResult cf_client_reconnect(CfClient client, const CfConnection* connection);
CfResult cf_client_receive(CfClient client, const void* bytes, size_t size);
CfResult cf_client_update(CfClient client, float dt_s, const CfDatagram** datagrams, size_t* count);
CfResult cf_client_get_sync(CfClient client, uint32_t body, CfBodySync* sync);
/// Whether nothing is predicted, unanswered or left to send.
CfResult cf_client_get_idle(CfClient client, bool* is_idle);

#ifdef __cplusplus
}
#endif

#endif
