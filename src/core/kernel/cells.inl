// What is read from the edges that meet at each node: inverted cells, and the atlas's texels.

static_assert(std::endian::native == std::endian::little, "a texel is packed as one little-endian word");

/// The edges on both sides of a node, each taken along the rising axis.
struct Edges {
    Lane3 low;
    Lane3 high;
};

/// How the edges to the neighbors at these steps have changed, in lattice units.
HWY_INLINE Edges changes_to(const std::array<const std::int16_t*, 3>& planes, int index, const Lane3& units,
                            int low_step, int high_step) {
    return {subtract(units, load(planes, index - low_step)), subtract(load(planes, index + high_step), units)};
}

/// On the lattice's boundary, the one edge that exists stands for both.
HWY_INLINE Edges existing(const Edges& edges, const float* has_low, const float* has_high) {
    return {choose(load(has_low) > splat(0.0F), edges.low, edges.high),
            choose(load(has_high) > splat(0.0F), edges.high, edges.low)};
}

/// The least volume of the two corners that two edges make with the edges across.
HWY_INLINE Lane least_volume_of(const Edges& across, const Lane3& up, const Lane3& along) {
    const Lane3 area = cross(up, along);
    return hn::Min(dot(across.low, area), dot(across.high, area));
}

inline void find_inverted(const Lattice& lattice, const NodeRange& nodes, std::pmr::vector<int>& inverted) {
    const Grid& grid = lattice.grid();
    const auto planes = planes_of(lattice);
    const Vec3 cell = grid.cell / lattice_unit_m;
    const float least_volume = least_corner_volume * cell.x * cell.y * cell.z;
    inverted.clear();
    for (int row = nodes.row_begin; row < nodes.row_end; ++row) {
        const int low_step = row > 0 ? grid.row_stride : 0;
        const int high_step = row + 1 < grid.counts.x ? grid.row_stride : 0;
        for (int place = nodes.begin; place < nodes.end; place += lanes) {
            const int index = row * grid.row_stride + place;
            const Lane3 units = load(planes, index);
            Edges x = changes_to(planes, index, units, low_step, high_step);
            if (low_step == 0) {
                x.low = x.high;
            } else if (high_step == 0) {
                x.high = x.low;
            }
            Edges y = existing(changes_to(planes, index, units, 1, 1), &grid.has_below[place], &grid.has_above[place]);
            Edges z = existing(changes_to(planes, index, units, grid.counts.y, grid.counts.y), &grid.has_behind[place],
                               &grid.has_ahead[place]);
            x.low.x += splat(cell.x);
            x.high.x += splat(cell.x);
            y.low.y += splat(cell.y);
            y.high.y += splat(cell.y);
            z.low.z += splat(cell.z);
            z.high.z += splat(cell.z);
            const Lane volume = hn::Min(hn::Min(least_volume_of(x, y.low, z.low), least_volume_of(x, y.high, z.low)),
                                        hn::Min(least_volume_of(x, y.low, z.high), least_volume_of(x, y.high, z.high)));
            if (none(volume < splat(least_volume))) {
                continue;
            }
            std::array<float, lanes> volumes{};
            store(volume, volumes.data());
            for (int lane = 0; lane < lanes; ++lane) {
                if (volumes[lane] < least_volume && place + lane < grid.row_length) {
                    inverted.push_back(index + lane);
                }
            }
        }
    }
}

/// Solves share = s (0.25 + 0.75 |s|) for s, as a byte.
HWY_INLINE hn::Vec<Ints> compand(Lane units, float per_range) {
    const Lane share = hn::Abs(units) * splat(per_range);
    const Lane steps = (hn::Sqrt(splat(0.0625F) + splat(3.0F) * share) - splat(0.25F)) * splat(127.0F / 1.5F);
    return nearest_integer(splat(128.0F) + hn::CopySignToAbs(steps, units));
}

/// The larger squared change of the edges that exist.
HWY_INLINE Lane largest_squared(const Edges& edges, Lane has_low, Lane has_high) {
    return hn::Max(dot(edges.low, edges.low) * has_low, dot(edges.high, edges.high) * has_high);
}

inline void pack(const Lattice& lattice, const NodeRange& dented, const NodeRange& nodes, int width,
                 std::uint32_t* texels) {
    constexpr std::uint32_t at_rest = 0x00808080;
    const Grid& grid = lattice.grid();
    const auto planes = planes_of(lattice);
    const Vec3 per_range = lattice_unit_m / grid.range;
    const Vec3 per_cell_squared = lattice_unit_m * lattice_unit_m / (grid.cell * grid.cell);
    const int column = grid.counts.y;
    const hn::RebindToUnsigned<Ints> words;
    for (int row = nodes.row_begin; row < nodes.row_end; ++row) {
        const int low_step = row > 0 ? grid.row_stride : 0;
        const int high_step = row + 1 < grid.counts.x ? grid.row_stride : 0;
        std::uint32_t* out = texels + (row - nodes.row_begin) * width;
        const int end = row >= dented.row_begin && row < dented.row_end ? dented.end : 0;
        for (int place = nodes.begin; place < nodes.begin + width; place += lanes) {
            if (place < dented.begin || place >= end) {
                hn::StoreU(hn::Set(words, at_rest), words, out + place - nodes.begin);
                continue;
            }
            const int index = row * grid.row_stride + place;
            const Lane3 units = load(planes, index);
            const Lane3 squared{
                largest_squared(changes_to(planes, index, units, low_step, high_step), splat(1.0F), splat(1.0F)),
                largest_squared(changes_to(planes, index, units, 1, 1), load(&grid.has_below[place]),
                                load(&grid.has_above[place])),
                largest_squared(changes_to(planes, index, units, column, column), load(&grid.has_behind[place]),
                                load(&grid.has_ahead[place]))};
            const Lane most =
                hn::Max(hn::Max(squared.x * splat(per_cell_squared.x), squared.y * splat(per_cell_squared.y)),
                        squared.z * splat(per_cell_squared.z));
            const auto strain = nearest_integer(hn::Min(hn::Sqrt(most), splat(1.0F)) * splat(255.0F));
            const auto texel = hn::BitCast(words, compand(units.x, per_range.x)) |
                               hn::ShiftLeft<8>(hn::BitCast(words, compand(units.y, per_range.y))) |
                               hn::ShiftLeft<16>(hn::BitCast(words, compand(units.z, per_range.z))) |
                               hn::ShiftLeft<24>(hn::BitCast(words, strain));
            hn::StoreU(texel, words, out + place - nodes.begin);
        }
    }
}
