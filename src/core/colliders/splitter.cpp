#include "core/colliders/splitter.hpp"

#include <utility>

namespace crushform::detail {
namespace {

constexpr float hull_slack_m = 0.004F;
constexpr int most_hull_points = 64;
/// A rough hull is made of about this many of a block's corners, and keeps these few.
constexpr std::size_t sketch_samples = 96;
constexpr int most_sketch_points = 20;
/// Each half reaches this far past a cut, so that the hulls' slack leaves no crack for a ray.
constexpr float overlap_m = 0.002F;

/// The centers of a sphere or capsule after the dents, if it is still that shape to within the tolerance.
std::shared_ptr<const Hull> move_round(const DentedShape& dented, int solid, float tolerance_m) {
    const RestShape& shape = dented.rest();
    const std::span<const Vec3> centers = shape.authored.pieces()[solid].points;
    Hull moved;
    for (const Vec3& center : centers) {
        moved.points.push_back(center + dented.lattice().sample(center));
    }
    const auto from_axis = [](std::span<const Vec3> ends, const Vec3& point) {
        return glm::distance(point, nearest_on_segment(ends.front(), ends.back(), point));
    };
    for (int i = shape.solids[solid].begin; i < shape.solids[solid].end; ++i) {
        if (std::abs(from_axis(moved.points, dented.point(i)) - from_axis(centers, shape.samples[i].rest)) >
            tolerance_m) {
            return nullptr;
        }
    }
    return std::make_shared<const Hull>(std::move(moved));
}

} // namespace

void Splitter::plant(float tolerance_m) {
    dented_.emplace(shape_);
    tolerance_m_ = tolerance_m;
    roots_.clear();
    exposed_.clear();
    for (const Solid& solid : shape_.solids) {
        Block& block = roots_.emplace_back().block;
        for (int sample = solid.begin; sample < solid.end; ++sample) {
            if (shape_.samples[sample].is_corner) {
                block.add(sample, shape_.samples[sample]);
            }
            if (shape_.samples[sample].is_exposed) {
                exposed_.push_back(sample);
            }
        }
    }
}

void Splitter::mark_stale(Branch& branch, bool may_have_changed) const {
    const bool has_changed = may_have_changed && dented_->has_changed(branch.block.places, branch.bounds);
    branch.is_split = false;
    branch.is_stale = branch.is_stale || has_changed;
    if (has_changed &&
        std::ranges::any_of(branch.block.corners, [&](int corner) { return dented_->has_shifted(corner); })) {
        branch.hull = nullptr;
    }
    for (Branch& half : branch.halves) {
        mark_stale(half, has_changed);
    }
}

void Splitter::gather_points(const Block& block, const Places& cuts, std::size_t stride) {
    points_.clear();
    for (std::size_t i = 0; i < block.corners.size(); i += stride) {
        const Sample& sample = shape_.samples[block.corners[i]];
        const Vec3 outward = Vec3{glm::equal(sample.place, cuts.high)} - Vec3{glm::equal(sample.place, cuts.low)};
        // No cell turns inside out, so a node within the block stays within its hull.
        if (outward != Vec3{0.0F} || sample.normal != Vec3{0.0F} || points_.empty()) {
            points_.push_back(dented_->point(block.corners[i]) + outward * overlap_m);
        }
    }
}

const std::shared_ptr<const Hull>& Splitter::hull_of(Branch& branch) {
    if (branch.hull == nullptr) {
        gather_points(branch.block, branch.cuts, 1);
        branch.hull = std::make_shared<const Hull>(builder_.build(points_, hull_slack_m, most_hull_points));
    }
    return branch.hull;
}

Excess Splitter::excess_of(Branch& branch) {
    // A sketch lies inside the true hull, so a large block that it shows to be far too hollow needs no better one.
    if (const std::size_t stride = branch.block.corners.size() / sketch_samples; stride > 1) {
        gather_points(branch.block, branch.cuts, stride);
        const Hull sketch = builder_.build(points_, 2 * hull_slack_m, most_sketch_points);
        probes_.clear();
        std::ranges::copy_if(branch.nearby, std::back_inserter(probes_), [](int sample) { return sample % 4 == 0; });
        if (const Excess excess = find_excess(*dented_, probes_, sketch, overlap_m);
            excess.depth_m > 2 * tolerance_m_) {
            return excess;
        }
    }
    return find_excess(*dented_, branch.nearby, *hull_of(branch), overlap_m);
}

void Splitter::refresh(Branch& branch, std::span<const int> candidates) {
    if (!std::exchange(branch.is_stale, false)) {
        return;
    }
    Bounds bounds;
    branch.has_moved = false;
    for (const int corner : branch.block.corners) {
        bounds.include(dented_->point(corner));
        branch.has_moved = branch.has_moved || dented_->point(corner) != shape_.samples[corner].rest;
    }
    branch.bounds = bounds;
    branch.nearby.clear();
    std::optional<Cut> cut;
    if (branch.has_moved || branch.cuts != Places{}) {
        branch.nearby.reserve(candidates.size());
        std::ranges::copy_if(candidates, std::back_inserter(branch.nearby),
                             [&](int sample) { return contains(bounds, dented_->point(sample)); });
        const Excess excess = excess_of(branch);
        branch.excess_m = excess.depth_m;
        cut = excess.depth_m > tolerance_m_ ? choose_cut(*dented_, branch.block, excess) : std::nullopt;
    }
    if (std::exchange(branch.cut, cut) != cut) {
        branch.halves.clear();
    }
}

void Splitter::halve(Branch& branch) {
    if (branch.halves.empty()) {
        const auto [axis, place] = *branch.cut;
        branch.halves.resize(2, {.cuts = branch.cuts});
        branch.halves[0].cuts.high[axis] = place;
        branch.halves[1].cuts.low[axis] = place;
        for (Branch& half : branch.halves) {
            half.block.corners.reserve(branch.block.corners.size());
        }
        for (const int index : branch.block.corners) {
            const Sample& sample = shape_.samples[index];
            if (sample.place[axis] <= place) {
                branch.halves[0].block.add(index, sample);
            }
            if (sample.place[axis] >= place) {
                branch.halves[1].block.add(index, sample);
            }
        }
    }
    branch.is_split = true;
    for (Branch& half : branch.halves) {
        refresh(half, branch.nearby);
    }
}

void Splitter::collect(Branch& branch, int source, PieceList& list) {
    if (!branch.is_split) {
        branch.halves.clear();
        list.add(ColliderKind::hull, source, hull_of(branch));
    }
    for (Branch& half : branch.halves) {
        collect(half, source, list);
    }
}

PieceList Splitter::split(const Lattice& lattice, const CollisionSettings& settings) {
    const float tolerance_m = settings.split_tolerance_cm / 100;
    if (!dented_ || tolerance_m != tolerance_m_) {
        plant(tolerance_m);
    }
    dented_->follow(lattice);
    const std::span<const ColliderPiece> authored = shape_.authored.pieces();
    // The colliders that keep their kind, and the pieces that a cut would improve.
    std::vector<std::shared_ptr<const Hull>> kept(roots_.size());
    std::vector<Branch*> coarse;
    const auto consider = [&](Branch& branch) {
        if (branch.cut) {
            coarse.push_back(&branch);
        }
    };
    for (int solid = 0; solid < std::ssize(authored); ++solid) {
        const ColliderPiece& piece = authored[solid];
        Branch& root = roots_[solid];
        mark_stale(root, true);
        refresh(root, exposed_);
        if (!root.has_moved) {
            kept[solid] = shape_.authored.hull(solid);
        } else if (piece.radius_m > 0) {
            kept[solid] = move_round(*dented_, solid, tolerance_m);
        }
        if (kept[solid] == nullptr) {
            consider(root);
        }
    }
    for (auto count = std::ssize(roots_); count < settings.max_pieces && !coarse.empty(); ++count) {
        const auto worst = std::ranges::max_element(coarse, {}, &Branch::excess_m);
        Branch& branch = **worst;
        coarse.erase(worst);
        halve(branch);
        std::ranges::for_each(branch.halves, consider);
    }
    PieceList list;
    for (int solid = 0; solid < std::ssize(authored); ++solid) {
        const ColliderPiece& piece = authored[solid];
        if (kept[solid] != nullptr) {
            list.add(piece.kind, piece.source, kept[solid], piece.radius_m);
        } else {
            collect(roots_[solid], piece.source, list);
        }
    }
    return list;
}

} // namespace crushform::detail
