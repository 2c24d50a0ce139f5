// What is read from the edges that meet at each node: inverted cells, and the atlas's texels.

static_assert(std::endian::native == std::endian::little, "a texel is packed as one little-endian word");

/// How the edges on both sides of a node have changed, in lattice units, each taken along the rising axis.
/// On the lattice's boundary, the one edge that exists stands for both.
struct Edges {
    Lane3 units;
    std::array<std::array<Lane3, 2>, 3> change;
};

HWY_INLINE Edges load_edges(const Grid& grid, const std::array<const std::int16_t*, 3>& planes, int row, int place) {
    const int index = row * grid.row_stride + place;
    Edges edges;
    edges.units = load(planes, index);
    const int low_row = row > 0 ? -grid.row_stride : grid.row_stride;
    const int high_row = row + 1 < grid.counts.x ? grid.row_stride : -grid.row_stride;
    edges.change[0] = {scale(subtract(load(planes, index + low_row), edges.units), splat(low_row > 0 ? 1.0F : -1.0F)),
                       scale(subtract(load(planes, index + high_row), edges.units), splat(high_row > 0 ? 1.0F : -1.0F))};
    for (int axis = 1; axis < 3; ++axis) {
        const int step = axis == 1 ? 1 : grid.counts.y;
        const Lane3 low = subtract(edges.units, load(planes, index - step));
        const Lane3 high = subtract(load(planes, index + step), edges.units);
        const auto has_low = load(&(axis == 1 ? grid.has_below : grid.has_behind)[place]) > splat(0.0F);
        const auto has_high = load(&(axis == 1 ? grid.has_above : grid.has_ahead)[place]) > splat(0.0F);
        edges.change[axis] = {choose(has_low, low, high), choose(has_high, high, low)};
    }
    return edges;
}

inline void find_inverted(const Lattice& lattice, const NodeRange& nodes, std::pmr::vector<int>& inverted) {
    const Grid& grid = lattice.grid();
    const auto planes = planes_of(lattice);
    const Vec3 cell = grid.cell / lattice_unit_m;
    const float least_volume = least_corner_volume * cell.x * cell.y * cell.z;
    inverted.clear();
    for (int row = nodes.row_begin; row < nodes.row_end; ++row) {
        for (int place = nodes.begin; place < nodes.end; place += lanes) {
            auto edge = load_edges(grid, planes, row, place).change;
            for (int side = 0; side < 2; ++side) {
                edge[0][side].x += splat(cell.x);
                edge[1][side].y += splat(cell.y);
                edge[2][side].z += splat(cell.z);
            }
            Lane volume = splat(least_volume);
            for (int corner = 0; corner < 4; ++corner) {
                const Lane3 area = cross(edge[1][corner & 1], edge[2][corner >> 1]);
                volume = hn::Min(volume, hn::Min(dot(edge[0][0], area), dot(edge[0][1], area)));
            }
            if (none(volume < splat(least_volume))) {
                continue;
            }
            std::array<float, lanes> volumes{};
            store(volume, volumes.data());
            for (int lane = 0; lane < lanes; ++lane) {
                if (volumes[lane] < least_volume && place + lane < grid.row_length) {
                    inverted.push_back(row * grid.row_stride + place + lane);
                }
            }
        }
    }
}

/// Solves share = s (0.25 + 0.75 |s|) for s, as a byte.
HWY_INLINE hn::Vec<Ints> compand(Lane units, float range_units) {
    const Lane share = hn::Abs(units) * splat(1.0F / range_units);
    const Lane steps = (hn::Sqrt(splat(0.0625F) + splat(3.0F) * share) - splat(0.25F)) * splat(127.0F / 1.5F);
    return nearest_integer(splat(128.0F) + hn::CopySignToAbs(steps, units));
}

inline void pack(const Lattice& lattice, const NodeRange& nodes, int width, std::uint32_t* texels) {
    const Grid& grid = lattice.grid();
    const auto planes = planes_of(lattice);
    const Vec3 range = grid.range / lattice_unit_m;
    const Vec3 per_cell = lattice_unit_m / grid.cell;
    const hn::RebindToUnsigned<Ints> words;
    for (int row = nodes.row_begin; row < nodes.row_end; ++row) {
        std::uint32_t* out = texels + (row - nodes.row_begin) * width;
        for (int place = nodes.begin; place < nodes.begin + width; place += lanes) {
            const Edges edges = load_edges(grid, planes, row, place);
            Lane squared = splat(0.0F);
            for (int axis = 0; axis < 3; ++axis) {
                const auto& [low, high] = edges.change[axis];
                squared = hn::Max(squared, hn::Max(dot(low, low), dot(high, high)) * splat(per_cell[axis] * per_cell[axis]));
            }
            const auto strain = nearest_integer(hn::Min(hn::Sqrt(squared), splat(1.0F)) * splat(255.0F));
            const auto texel = hn::BitCast(words, compand(edges.units.x, range.x)) |
                               hn::ShiftLeft<8>(hn::BitCast(words, compand(edges.units.y, range.y))) |
                               hn::ShiftLeft<16>(hn::BitCast(words, compand(edges.units.z, range.z))) |
                               hn::ShiftLeft<24>(hn::BitCast(words, strain));
            hn::StoreU(texel, words, out + place - nodes.begin);
        }
    }
}
