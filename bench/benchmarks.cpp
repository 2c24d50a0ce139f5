#include "bench/benchmarks.hpp"

#include "bench/colliders.hpp"
#include "bench/hits.hpp"

#include <array>

namespace crushform::bench {

std::span<const Benchmark> benchmarks() {
    static constexpr std::array all{
        Benchmark{"hit_vs_vertex_push", "CPU vertex push with normals", hit_vs_vertex_push},
        Benchmark{"hit_simd_vs_scalar", "the same hit without vector instructions", hit_simd_vs_scalar},
        Benchmark{"collider_rebuild", "all pieces built afresh", collider_rebuild},
    };
    return all;
}

} // namespace crushform::bench
