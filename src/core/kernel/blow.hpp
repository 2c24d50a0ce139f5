#pragma once

#include <crushform/damage.hpp>

#include <array>
#include <memory_resource>
#include <vector>

namespace crushform::detail {

/// A hit as the kernel sees it. Every value derives from quantized ones by exactly rounded operations.
struct Blow {
    /// Whose outline and stiffness it meets.
    Zone zone;
    /// The striker's frame: the middle of its face, its way into the body, and the sides of its rectangle.
    Vec3 origin;
    Vec3 direction;
    Vec3 length_axis;
    Vec3 width_axis;
    /// Grown by half a cell, so that a thin pole cannot slip between two columns of nodes.
    float half_length_m;
    float half_width_m;
    /// At a distance l beside the rectangle, the striker's surface falls back by `rounding` × l².
    float rounding;
    float onset_n_per_m;
    float stiffness_n_per_m2;
    float skirt_m;
    float crumple_m;
    /// The extent of a cell along the direction.
    float cell_depth_m;
    /// No node is pushed farther along the direction.
    float deepest_m;
    /// No node ends up farther from its rest, in any direction.
    float limit_m;
    float buckling;
};

/// Where a blow's striker meets the outline, and the outline's nodes in the striker's frame.
struct Probe {
    explicit Probe(std::pmr::memory_resource* memory) : values_(memory) {}

    /// Each list has the outline's first nodes and then its second nodes.
    enum List { moved_x, moved_y, moved_z, depth, beside, pushed, surface_depth, list_count };

    void fit(int samples) {
        stride_ = 2 * samples;
        if (values_.size() < static_cast<std::size_t>(list_count) * stride_) {
            values_.resize(static_cast<std::size_t>(list_count) * stride_);
        }
    }
    [[nodiscard]] float* list(int which) { return values_.data() + which * stride_; }
    [[nodiscard]] const float* list(int which) const { return values_.data() + which * stride_; }

    /// How far the striker passes beside the nearest column. A near miss is moved over by this much.
    float miss_m = 0.0F;
    /// Where along the direction the striker would first touch, had nothing been pushed that way before.
    float first_touch_m = 0.0F;
    /// How far past that it now travels before it touches.
    float free_travel_m = 0.0F;

private:
    std::pmr::vector<float> values_;
    int stride_ = 0;
};

/// How far every node must have been pushed, once the striker is `travel_m` past its first touch. The field depends
/// on the total travel alone, so a crash gives the same dent whether it comes as one hit or as many.
struct Field {
    float travel_m;
    /// Beside the striker, the push fades to nothing over 1 ÷ this.
    float per_skirt;
    /// Nothing is pushed this far beside the striker.
    float farthest_beside_m;
    /// Behind the first touch, it falls as (1 - x)(1 - `bend` x), where x = depth × `per_reach`.
    float per_reach;
    float bend;
    /// The roughest column goes deeper than the smoothest by this fraction.
    float unevenness;
};

} // namespace crushform::detail
