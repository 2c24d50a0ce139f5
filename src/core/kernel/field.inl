// The shape of a dent. The energy solve and the push share it, so the work that is charged is the work that is done.

/// Ahead of the first touch the field fades over this distance, which only ever stretches cells.
constexpr float fade_ahead_m = 0.4F;

/// How far a node has already been pushed along the blow.
HWY_INLINE Lane pushed_so_far(const Blow& blow, const Lane3& moved) {
    return positive(dot(moved, splat(blow.direction)));
}

/// The distance across the blow from the striker's rectangle. `offset` is from the striker's origin.
HWY_INLINE Lane distance_beside(const Blow& blow, const Lane3& offset) {
    const Lane along = positive(hn::Abs(dot(offset, splat(blow.length_axis))) - splat(blow.half_length_m));
    const Lane across = positive(hn::Abs(dot(offset, splat(blow.width_axis))) - splat(blow.half_width_m));
    return hn::Sqrt(along * along + across * across);
}

/// The push of a whole column at its first touch: the striker's own shape, or the skirt of metal that it drags along.
HWY_INLINE Lane column_push(const Blow& blow, const Field& field, Lane beside, Lane roughness) {
    const Lane travel = splat(field.travel_m);
    const Lane ragged = beside * (splat(1.3F) - splat(0.3F) * roughness);
    const Lane skirt = positive(splat(1.0F) - ragged * splat(field.per_skirt));
    const Lane push = hn::Max(travel - splat(blow.rounding) * beside * beside, travel * skirt * skirt);
    return push * (splat(1.0F) + roughness * splat(field.unevenness));
}

/// The share of its column's push that a node takes, at `depth` behind the first touch. The slope goes on for one
/// cell ahead of the touch, so that a surface between two nodes moves by the whole push.
HWY_INLINE Lane share_at_depth(const Blow& blow, const Field& field, Lane depth) {
    const Lane one = splat(1.0F);
    const Lane x = hn::Min(positive(depth) * splat(field.per_reach), one);
    const Lane ahead = positive(hn::Neg(depth));
    const Lane lead = hn::Min(ahead, splat(blow.cell_depth_m));
    const Lane share = (one - x) * (one - splat(field.bend) * x) + lead * splat((1.0F + field.bend) * field.per_reach);
    return share * positive(one - (ahead - lead) * splat(1.0F / fade_ahead_m));
}

HWY_INLINE Lane target_push(const Blow& blow, const Field& field, Lane depth, Lane beside, Lane roughness) {
    return hn::Min(column_push(blow, field, beside, roughness) * share_at_depth(blow, field, depth),
                   splat(blow.deepest_m));
}
