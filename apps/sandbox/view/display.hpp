#pragma once

#include "pictures/particles.hpp"
#include "sandbox/game.hpp"
#include "sandbox/view/detail.hpp"
#include "sandbox/view/quality.hpp"
#include "scenes/net/game.hpp"

#include <map>

namespace crushform::sandbox {

/// Draws the cars, the scenery, and the sparks, spray and shards that the world's events call for.
class Display {
public:
    struct Frame {
        std::span<const ShownCar> cars;
        /// One for each car.
        std::span<const std::shared_ptr<const DetailedVehicle>> vehicles;
        std::size_t player = 0;
        gl::View view;
        Quality quality = Quality::low;
        /// How far the picture is behind the latest step.
        float behind_s = 0.0F;
    };

    explicit Display(gl::Renderer renderer) : renderer_(std::move(renderer)) {}

    [[nodiscard]] gl::Renderer& renderer() { return renderer_; }

    Status set_scenery(scenes::net::Venue venue, const scenes::Stage& stage);
    void after_step(const scenes::Stage& stage, float dt_s);
    /// Into the window. The renderer must have been updated.
    Status draw(const World& world, const Frame& frame);

private:
    /// A vehicle's models on the device: one for each detail, and then its blot. Each is added when first drawn.
    using Models = std::array<gl::ModelId, 4>;

    Status add_car(const World& world, const Frame& frame, std::size_t number, gl::Scene& scene,
                   std::vector<gl::Instance>& blots);
    void drop_unused_models();

    gl::Renderer renderer_;
    gl::ModelId scenery_;
    std::map<std::shared_ptr<const DetailedVehicle>, Models> models_;
    pictures::Particles particles_;
    gl::ShardSystem shards_;
};

} // namespace crushform::sandbox
