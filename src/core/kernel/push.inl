// Moving the nodes.

/// A node has folded half way once it has been pushed this far: sheet metal buckles early, and then only packs.
constexpr float half_fold_push_m = 0.06F;

/// How much more of its fold a node takes on, in going from one push to a deeper one.
HWY_INLINE Lane fold_gained(Lane from, Lane to) {
    const Lane half = splat(half_fold_push_m);
    return half * (to - from) / ((from + half) * (to + half));
}

/// A node's whole fold, in lattice units, without the part that would change its push.
HWY_INLINE Lane3 fold_across(const Blow& blow, const Buckling& buckling, int index) {
    const Lane3 fold = load(std::array{buckling.fold[0].data(), buckling.fold[1].data(), buckling.fold[2].data()}, index);
    return subtract(fold, scale(splat(blow.direction), dot(fold, splat(blow.direction))));
}

/// Shortens a displacement to the limit, or to its old length if that was already longer.
HWY_INLINE Lane3 within_limit(const Lane3& units, const Lane3& old_units, float limit_units) {
    const Lane allowed = hn::Max(splat(limit_units * limit_units), dot(old_units, old_units));
    const Lane squared = dot(units, units);
    const auto too_long = squared > allowed;
    if (none(too_long)) {
        return units;
    }
    return choose(too_long, scale(units, hn::Sqrt(allowed / hn::Max(squared, splat(1.0F)))), units);
}

inline NodeRange push(const Blow& blow, const Field& field, const Probe& probe, const Buckling& buckling,
                      Lattice& lattice) {
    const Grid& grid = lattice.grid();
    const auto planes = planes_of(lattice);
    const Vec3 range = grid.range / lattice_unit_m;
    const float reach_m = 1.0F / field.per_reach;
    NodeRange moved_nodes;
    for (int row = 0; row < grid.counts.x; ++row) {
        const Lane rest_x = splat(grid.rest({row, 0, 0}).x);
        int begin = grid.row_stride;
        int end = 0;
        for (int place = 0; place < grid.row_stride; place += lanes) {
            const int index = row * grid.row_stride + place;
            const Lane3 units = load(planes, index);
            const Lane3 moved = scale(units, splat(lattice_unit_m));
            const Lane3 rest{rest_x, load(&grid.rest_y[place]), load(&grid.rest_z[place])};
            const Lane3 offset = subtract(add(rest, moved), splat(blow.origin));
            const Lane pushed = pushed_so_far(blow, moved);
            const Lane depth = dot(offset, splat(blow.direction)) - pushed - splat(probe.first_touch_m);
            const auto in_reach = hn::And(depth < splat(reach_m), load(&grid.is_node[place]) > splat(0.0F));
            if (none(in_reach)) {
                continue;
            }
            const Lane beside = positive(distance_beside(blow, offset) - splat(probe.miss_m));
            if (none(beside < splat(field.farthest_beside_m))) {
                continue;
            }
            const Lane roughness = load(&buckling.roughness[index]) * splat(roughness_unit);
            const Lane target = hn::Max(target_push(blow, field, depth, beside, roughness), pushed);
            const auto moves = hn::And(in_reach, target - pushed > splat(0.5F * lattice_unit_m));
            if (none(moves)) {
                continue;
            }
            const Lane3 along = scale(splat(blow.direction), (target - pushed) * splat(1.0F / lattice_unit_m));
            const Lane3 across = scale(fold_across(blow, buckling, index), fold_gained(pushed, target) * splat(blow.buckling));
            const Lane3 wanted = within_limit(add(add(units, along), across), units, blow.limit_m / lattice_unit_m);
            const Lane3 result = choose(moves, wanted, units);
            store(hn::Clamp(result.x, splat(-range.x), splat(range.x)), planes[0] + index);
            store(hn::Clamp(result.y, splat(-range.y), splat(range.y)), planes[1] + index);
            store(hn::Clamp(result.z, splat(-range.z), splat(range.z)), planes[2] + index);
            begin = std::min(begin, place);
            end = place + 1;
        }
        if (begin < end) {
            moved_nodes.include({row, row + 1, begin / max_lanes * max_lanes, round_up_to_lanes(end)});
        }
    }
    return moved_nodes;
}
