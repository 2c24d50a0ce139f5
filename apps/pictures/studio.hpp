#pragma once

#include <crushform/gl.hpp>
#include <crushform/rigging.hpp>
#include <crushform/world.hpp>

#include <map>

/// Pictures of vehicles for people to look at: named views, frames of a scene, and the crash sheet.
namespace crushform::pictures {

/// Where a picture shows what a car has lost.
enum class Debris {
    hidden,
    /// Fallen parts and shards lie on the floor beside the car, wherever they really came to rest.
    laid_out,
    /// Fallen parts are where the world has them, and shards are the caller's.
    in_world
};

enum class Wheels {
    /// Straight, under their mounts and pressed on the floor, whatever the physics last did with them.
    standing,
    /// Where the world has them, on what they touch there.
    in_world
};

/// One vehicle in a picture. The floor is at y = 0.
struct Car {
    const Vehicle* vehicle = nullptr;
    /// With the null handle it is drawn undamaged.
    BodyId body;
    Pose pose;
    /// Either way, a wheel is drawn clear of the panels that are crushed against it.
    Wheels wheels = Wheels::standing;
    Debris debris = Debris::laid_out;
};

enum class PropShape { box, cylinder };

/// A wall, a pole or the like.
struct Prop {
    PropShape shape = PropShape::box;
    Pose pose;
    /// A cylinder stands along its own Y axis, and its radius is `half_extents.x` and `half_extents.z`.
    Vec3 half_extents{0.5F};
    /// Linear. With alpha under 1 the prop is seen through, and casts no shadow.
    Vec4 color{0.42F, 0.41F, 0.39F, 1.0F};
};

/// Any number of cars and props, from one camera.
struct Frame {
    std::vector<Car> cars;
    std::vector<Prop> props;
    std::span<const gl::Shard> shards;
    gl::View view;
};

/// Keeps a context, a renderer and the vehicles' models for any number of pictures of one world.
class Studio {
public:
    /// The world must outlive the studio, which takes its atlas patches from now on.
    static Result<Studio> create(World& world);

    Result<Image> draw_frame(const Frame& frame);

    /// Sets a scene for `renderer` to draw. `extras` are instances of models that the caller added to it.
    Status arrange(std::span<const Car> cars, std::span<const Prop> props = {},
                   std::span<const gl::Instance> extras = {}, std::span<const gl::Shard> shards = {});

    [[nodiscard]] gl::Renderer& renderer() { return renderer_; }
    [[nodiscard]] const World& world() const { return *world_; }

private:
    Studio(World& world, gl::HeadlessContext context, gl::Renderer renderer);

    Result<gl::Instance> place(const Car& car);
    Result<gl::Instance> place(const Prop& prop);

    World* world_;
    gl::HeadlessContext context_;
    gl::Renderer renderer_;
    /// A rig stands for its vehicle, and is held so that its address is not used again.
    std::map<std::shared_ptr<const Rig>, gl::ModelId> vehicles_;
    std::map<std::pair<PropShape, std::array<float, 4>>, gl::ModelId> props_;
};

} // namespace crushform::pictures
