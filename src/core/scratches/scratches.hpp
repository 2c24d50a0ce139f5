#pragma once

#include <crushform/damage.hpp>

#include "core/lattice/grid.hpp"
#include "core/math/hash.hpp"

#include <memory_resource>

namespace crushform::detail {

/// A stretch of sliding along a body.
struct Scrape {
    /// What was touched.
    Bounds touched;
    /// Out of the body.
    Vec3 normal{0.0F};
    Vec3 slide_mps{0.0F};
    float work_j = 0.0F;
    float duration_s = 0.0F;
};

/// How scratched the paint is around each node. It is lasting state, and is held as the atlas holds it.
class Scratches {
public:
    struct Texel {
        std::uint8_t coverage = 0;
        /// 0 where there is no coverage.
        std::uint8_t direction = 0;

        bool operator==(const Texel&) const = default;
    };
    static constexpr int direction_count = 225;

    explicit Scratches(std::pmr::memory_resource* memory) : texels(memory) {}

    [[nodiscard]] bool empty() const { return texels.empty(); }

    /// `scrape.touched` is of rest positions. Each returns the nodes that changed.
    NodeRange add(const Grid& grid, const Scrape& scrape);
    NodeRange repair(const Grid& grid, const Repair& repair);

    [[nodiscard]] float coverage(int index) const { return static_cast<float>(texels[index].coverage) / 255; }
    /// 0 without scratches.
    [[nodiscard]] std::uint64_t hash() const;

    /// By node index, or empty while all would be zero.
    std::pmr::vector<Texel> texels;

private:
    void drop_if_blank();
};

} // namespace crushform::detail
