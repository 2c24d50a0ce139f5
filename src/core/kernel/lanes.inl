// Arithmetic on one vector of nodes. Nothing here may fuse a multiply with an add, or estimate.

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, max_lanes>;
using Ints = hn::Rebind<std::int32_t, Floats>;
using Shorts = hn::Rebind<std::int16_t, Floats>;
using Lane = hn::Vec<Floats>;

constexpr int lanes = static_cast<int>(hn::MaxLanes(Floats{}));

struct Lane3 {
    Lane x, y, z;
};

HWY_INLINE Lane splat(float value) {
    return hn::Set(Floats{}, value);
}

HWY_INLINE Lane3 splat(const Vec3& value) {
    return {splat(value.x), splat(value.y), splat(value.z)};
}

HWY_INLINE Lane load(const float* values) {
    return hn::LoadU(Floats{}, values);
}

HWY_INLINE Lane load(const std::int16_t* values) {
    return hn::ConvertTo(Floats{}, hn::PromoteTo(Ints{}, hn::LoadU(Shorts{}, values)));
}

HWY_INLINE Lane load(const std::uint8_t* values) {
    return hn::ConvertTo(Floats{}, hn::PromoteTo(Ints{}, hn::LoadU(hn::Rebind<std::uint8_t, Floats>{}, values)));
}

HWY_INLINE void store(Lane value, float* values) {
    hn::StoreU(value, Floats{}, values);
}

/// Adding 1.5 × 2²³ leaves the nearest integer in the low bits, the same way on every target.
HWY_INLINE hn::Vec<Ints> nearest_integer(Lane value) {
    const Lane shift = splat(0x1.8p23F);
    return hn::BitCast(Ints{}, value + shift) - hn::BitCast(Ints{}, shift);
}

HWY_INLINE void store(Lane value, std::int16_t* values) {
    hn::StoreU(hn::DemoteTo(Shorts{}, nearest_integer(value)), Shorts{}, values);
}

HWY_INLINE Lane positive(Lane value) {
    return hn::Max(value, splat(0.0F));
}

HWY_INLINE Lane mix(Lane from, Lane to, Lane blend) {
    return from + (to - from) * blend;
}

HWY_INLINE bool none(hn::Mask<Floats> mask) {
    return hn::AllFalse(Floats{}, mask);
}

HWY_INLINE Lane3 add(const Lane3& a, const Lane3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Lane3 subtract(const Lane3& a, const Lane3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Lane3 scale(const Lane3& a, Lane factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Lane dot(const Lane3& a, const Lane3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Lane3 cross(const Lane3& a, const Lane3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Lane3 choose(hn::Mask<Floats> mask, const Lane3& yes, const Lane3& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

template <typename Value>
HWY_INLINE Lane3 load(const std::array<Value*, 3>& planes, int index) {
    return {load(planes[0] + index), load(planes[1] + index), load(planes[2] + index)};
}

template <typename AnyLattice>
auto planes_of(AnyLattice& lattice) {
    return std::array{lattice.plane(0), lattice.plane(1), lattice.plane(2)};
}
