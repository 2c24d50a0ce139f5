#pragma once

#include <crushform/atlas.hpp>
#include <crushform/glass.hpp>
#include <crushform/look.hpp>
#include <crushform/model.hpp>
#include <crushform/parts.hpp>
#include <crushform/result.hpp>
#include <crushform/settings.hpp>
#include <crushform/wheels.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace crushform {
class World;
} // namespace crushform

/// crushform::gl is the reference renderer. It needs OpenGL 3.3, and draws in a studio whose floor is at y = 0, or
/// outdoors.
namespace crushform::gl {

/// An OpenGL context with no window or display. It is current on the thread that made it until it is destroyed.
class HeadlessContext {
public:
    /// Prefers a GPU, and falls back to drawing in software. The first call briefly sets an environment variable,
    /// so no other thread may use the environment meanwhile.
    static Result<HeadlessContext> create();
    HeadlessContext(HeadlessContext&&) noexcept;
    HeadlessContext& operator=(HeadlessContext&&) noexcept;
    ~HeadlessContext();

    /// The driver's name for the device, such as "llvmpipe".
    [[nodiscard]] const std::string& device_name() const;

private:
    struct State;
    explicit HeadlessContext(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

struct ModelId {
    /// 0 for the null handle. A value is never used twice.
    std::uint32_t value = 0;
};

struct ModelOptions {
    /// Empty if the meshes are in body space, else one transform for each.
    std::span<const Mat4> mesh_to_body;
    /// Darkens what the model hides from the light around it, such as the cabin. Convex shapes can do without.
    bool ambient_occlusion = true;
};

/// A lit mesh shines as its material says or, in a model with no emissive material, in its own color.
enum class Lamp { none, lit, broken };

/// One mesh of one instance.
struct MeshState {
    /// From `World::deform_data`. A mesh without it takes no dents, scratches or dirt from the atlases.
    std::optional<DeformData> deform;
    /// Moves the mesh in body space after it is dented, as a wheel turns or a door swings.
    Mat4 motion{1.0F};
    /// It is on a fallen part: `motion` takes it to the world, and its instance's pose does not apply.
    bool fallen = false;
    bool visible = true;
    /// From `World::glass_data`, for a pane. Hide one that has shattered, unless it is laminated.
    GlassData glass{};
    Lamp lamp = Lamp::none;
    /// From `World::wheel_data` for any mesh on a wheel, and from `World::tire_data` for a tire. Neither goes with
    /// `deform` or `glass`.
    std::optional<WheelData> wheel;
    std::optional<TireData> tire;
};

struct Instance {
    ModelId model;
    Pose pose;
    /// One for each mesh of the model, or empty to draw it as it was modeled.
    std::vector<MeshState> meshes;
    /// Linear. It replaces the base color of every solid material that has a clear coat.
    std::optional<Vec3> paint;
    /// Outdoors, it is drawn at a small share of the cost, and casts no shadow: for scenery, far vehicles and slow
    /// machines. It shows all its damage, but coarsely, and has no map but its color's.
    bool plain = false;
};

/// One piece of broken glass, in the world.
struct Shard {
    /// It is a thin plate, across its own Y axis.
    Pose pose;
    float size_m = 0.0F;
    /// Each of the six mesh slots has a shape of its own.
    int slot = 0;
};

/// The built-in shard system. Shards fly, bounce on the floor and on nothing else, and come to rest. The same calls
/// give the same shards. It needs no OpenGL context.
class ShardSystem {
public:
    /// A shard shrinks away at this age. Past the cap, the oldest go at once.
    static constexpr float life_s = 30.0F;
    static constexpr int max_shards = 20'000;

    /// Throws `World::shards` from a body that moves so. Does nothing if the burst names another system, or if
    /// either holds a NaN or an infinity.
    void add(const ShardBurst& burst, const Motion& body);
    void step(float dt_s);
    /// Valid until the next call that changes the system.
    [[nodiscard]] std::span<const Shard> shards() const { return shards_; }

private:
    struct Flight {
        Vec3 velocity_mps{0.0F};
        Vec3 spin_radps{0.0F};
        float full_size_m = 0.0F;
        float age_s = 0.0F;
        bool at_rest = false;

        void advance(Shard& shard, float dt_s);
    };

    void drop_oldest(std::ptrdiff_t count);

    std::vector<Shard> shards_;
    std::vector<Flight> flights_;
};

struct Scene {
    std::vector<Instance> instances;
    /// Read only during `set_scene`.
    std::span<const Shard> shards;
    /// Where shadows are cast; the smaller, the finer they are. Empty, it holds every instance.
    Bounds shadow_bounds;
    /// Under a sun and a sky. The ground is then the caller's to draw.
    bool outdoors = false;
};

/// A unit vector.
inline constexpr Vec3 toward_sun{2.0F / 3, 2.0F / 3, -1.0F / 3};

struct Camera {
    Vec3 position{4.0F, 2.0F, 6.0F};
    Vec3 target{0.0F, 0.5F, 0.0F};
    Vec3 up{0.0F, 1.0F, 0.0F};
    /// The vertical field of view. At 0 the view is orthographic, and `height_m` high.
    float field_of_view_rad = 0.5F;
    float height_m = 3.0F;
};

/// Colors the surface by how far dents have moved it.
struct CrushMap {
    /// In sRGB, evenly spaced from no displacement to `range_m`.
    std::array<Vec3, 6> colors{};
    float range_m = 0.5F;
};

/// The longest side of a view, in pixels. A driver may allow less.
inline constexpr int max_view_size = 8192;

struct View {
    Camera camera;
    int width = 1280;
    int height = 720;
    /// Samples along each side of a pixel, from 1 to 4. Fewer are taken where the driver's size limit demands it.
    /// Outdoors, any more than 1 smooths only the edges of triangles.
    int supersampling = 2;
    /// Without the floor and backdrop, the background is transparent.
    bool backdrop = true;
    /// A lamp stands to the camera's left, or else to its right. Dents show best on the side that it lights.
    bool lamp_on_right = false;
    /// Only in the studio.
    std::optional<CrushMap> crush_map;
    /// Outdoors, the share of the width and height that is drawn and then stretched, from 0.1 to 1.
    float scale = 1.0F;
    /// Lights the meshes in the same way by shaders that hold no damage code, to measure what that code costs.
    bool without_damage = false;
};

/// The view's camera, for `World::set_viewpoints`.
Viewpoint viewpoint_of(const View& view);

/// Draws into the OpenGL context that was current when it was made, which must be current for every call and for
/// its destruction. It sets the state that it needs and does not restore it.
class Renderer {
public:
    static Result<Renderer> create();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Copies the model to the device. Refused if an index is out of range or the arrays differ in length.
    Result<ModelId> add_model(const Model& model, const ModelOptions& options = {});
    void remove_model(ModelId model);

    /// Call it each frame. It takes the world's atlas patches, and follows its settings by the two calls below. Look
    /// files are read when their settings change; if one is refused, that is said once.
    Status update(World& world);
    /// Uploads `World::take_atlas_patches`. A new size clears the atlases, and new data offsets rebuild the shaders.
    Status update_atlas(const AtlasSettings& settings, std::span<const AtlasPatch> patches,
                        const DirtStacking& stacking = {});
    /// Reads and compiles the files. If one is refused, the looks stay as they were.
    Status set_looks(const LookSettings& files);
    /// The parameters of the look of dirt on all vehicles. A change shows in the next picture.
    [[nodiscard]] DirtLook& dirt_look();

    /// Runs a console line. `Crushform.RebakeOffsets` regenerates the shaders from the world's settings, and reads the
    /// look files again. Any other line is run by `Settings::execute`, on the world's settings.
    Result<std::string> execute(World& world, std::string_view line);

    /// Casts the scene's shadows, and keeps it for any number of views. Call it after `update`.
    Status set_scene(const Scene& scene);

    /// Draws the scene into the lower left corner of a framebuffer, in sRGB with premultiplied alpha.
    Status draw(const View& view, std::uint32_t framebuffer = 0);
    /// Draws the scene and reads the picture back.
    Result<Image> render(const View& view);

    /// Where the vertex shader puts each vertex of a mesh, in body space.
    Result<std::vector<Vec3>> read_positions(ModelId model, int mesh, const MeshState& state);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace crushform::gl
