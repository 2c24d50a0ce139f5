#pragma once

#include "gl/scene/device_model.hpp"

namespace crushform::gl {

/// The places of an instance's panels that are open or missing. They let in light that its openness map, which was
/// measured with every panel closed, knows nothing of.
struct Openings {
    static constexpr std::size_t most = 8;

    Openings() = default;
    /// `states` is empty or has one entry for each mesh.
    Openings(const DeviceModel& model, std::span<const MeshState> states);

    /// Three entries for each: the least and greatest corner of its box in body space, and in X how wide open it is,
    /// from 0 to 1.
    std::array<Vec3, 3 * most> boxes{};
    int count = 0;
};

} // namespace crushform::gl
