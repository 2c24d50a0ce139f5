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
    struct Branch {
        Block block;
        /// The planes that it was cut from others by. An uncut side is out of range.
        Places cuts;
        /// Then the bounds, the excess and the cut are out of date.
        bool is_stale = true;
        Bounds bounds;
        /// The exposed samples, of any collider, within the bounds.
        std::vector<int> nearby;
        bool has_moved = false;
        /// Null until it is needed, and again once a corner moves.
        std::shared_ptr<const Hull> hull;
        float excess_m = 0.0F;
        /// None if it is within the tolerance, or too small to cut.
        std::optional<Cut> cut;
        /// None or two.
        std::vector<Branch> halves;
        bool is_split = false;
    };

    void plant(float tolerance_m);
    void mark_stale(Branch& branch, bool may_have_changed) const;
    void refresh(Branch& branch, std::span<const int> candidates);
    void gather_points(const Block& block, const Places& cuts, std::size_t stride);
    const std::shared_ptr<const Hull>& hull_of(Branch& branch);
    Excess excess_of(Branch& branch);
    void halve(Branch& branch);
    void collect(Branch& branch, int source, PieceList& list);

    const RestShape& shape_;
    /// Made by the first split, which is off the game's thread.
    std::optional<DentedShape> dented_;
    float tolerance_m_ = 0.0F;
    /// One for each solid.
    std::vector<Branch> roots_;
    std::vector<int> exposed_;
    HullBuilder builder_;
    std::vector<Vec3> points_;
    std::vector<int> probes_;
};

} // namespace crushform::detail
