#pragma once

#include "core/kernel/kernel.hpp"

namespace crushform::detail {

/// Keeps every cell of a lattice right side out.
class Untangler {
public:
    explicit Untangler(std::pmr::memory_resource* memory) : inverted_(memory) {}

    void reserve(const Grid& grid) { inverted_.reserve(grid.plane_size()); }

    [[nodiscard]] bool is_sound(const Kernel& kernel, const Lattice& lattice);

    /// Eases open the inverted cells, which all lie within `changed`, and grows that block to hold what it moved.
    /// False if some are left.
    bool ease_open(const Kernel& kernel, Lattice& lattice, NodeRange& changed, float limit_m);

    /// Mends `lattice`, which differs from the sound lattice `before` only within `changed`. Inverted cells are eased
    /// open; where that fails, the change is taken back. No node is eased farther than `limit_m` from its rest.
    /// Returns a block that holds every difference that is left.
    NodeRange untangle(const Kernel& kernel, Lattice& lattice, const Lattice& before, NodeRange changed, float limit_m);

private:
    template <typename Mend>
    bool mend_until_sound(const Kernel& kernel, const Lattice& lattice, int passes, NodeRange& changed, Mend mend);

    std::pmr::vector<int> inverted_;
};

} // namespace crushform::detail
