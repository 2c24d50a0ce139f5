#pragma once

#include <crushform/settings.hpp>

#include "core/colliders/cut.hpp"

namespace crushform::detail {

/// Turns one body's dented colliders into convex pieces, by cutting the worst piece in two along a plane of the
/// lattice, over and over. The pieces depend on the lattice and the settings alone. It keeps its tree of cuts, so
/// that the next split redoes only the branches that a dent has reached.
class Splitter {
public:
    explicit Splitter(const RestShape& shape) : shape_(shape) {}

    PieceList split(const Lattice& lattice, const CollisionSettings& settings);

private:
    /// The part of one collider that lies between some planes of the lattice.
    struct Branch {
        Block block;
        /// The planes that it was cut from others by. An uncut side is out of range.
        Places cuts;
        /// Then all that follows is out of date.
        bool is_stale = true;
        Bounds bounds;
        /// The exposed samples, of any collider, within the bounds.
        std::vector<int> nearby;
        /// Null if none of it has moved.
        std::shared_ptr<const Hull> hull;
        float excess_m = 0.0F;
        std::optional<Cut> cut;
        /// None or two.
        std::vector<Branch> halves;
        bool is_split = false;

        [[nodiscard]] bool is_whole() const { return cuts == Places{}; }
    };

    void plant();
    void mark_stale(Branch& branch) const;
    void refresh(Branch& branch, std::span<const int> candidates);
    void halve(Branch& branch);
    static void collect(Branch& branch, int source, PieceList& list);

    const RestShape& shape_;
    /// Made by the first split, which is off the game's thread.
    std::optional<DentedShape> dented_;
    /// One for each collider.
    std::vector<Branch> roots_;
    std::vector<int> exposed_;
    HullBuilder builder_;
    std::vector<Vec3> points_;
};

} // namespace crushform::detail
