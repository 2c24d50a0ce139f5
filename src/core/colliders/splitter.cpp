#include "core/colliders/splitter.hpp"

namespace crushform::detail {

PieceList Splitter::split(const Lattice& lattice, const CollisionSettings& /*settings*/) {
    PieceList list;
    for (std::size_t source = 0; source < shape_.solids.size(); ++source) {
        std::vector<Vec3> points;
        for (int i = shape_.solids[source].begin; i < shape_.solids[source].end; ++i) {
            points.push_back(shape_.samples[i].rest + lattice.sample(shape_.samples[i].rest));
        }
        list.add(ColliderKind::hull, static_cast<int>(source),
                 std::make_shared<const Hull>(builder_.build(points, 0.004F, 64)));
    }
    return list;
}

} // namespace crushform::detail
