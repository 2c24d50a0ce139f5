#include "bench/benchmarks.hpp"

#include "bench/colliders.hpp"
#include "bench/derbies.hpp"
#include "bench/hits.hpp"

#include <array>

namespace crushform::bench {

std::span<const Benchmark> benchmarks() {
    static constexpr std::array all{
        Benchmark{"hit_vs_vertex_push", "CPU vertex push with normals", hit_vs_vertex_push},
        Benchmark{"hit_simd_vs_scalar", "the same hit without vector instructions", hit_simd_vs_scalar},
        Benchmark{"collider_rebuild", "all pieces built afresh", collider_rebuild},
        Benchmark{"frame_vs_soft_body", "a Jolt soft body of 512 nodes", frame_vs_soft_body},
        Benchmark{"frame_vs_node_beam", "400 nodes and 2,500 beams at 2 kHz", frame_vs_node_beam},
        Benchmark{"derby_vs_rigid", "the same derby with no damage", derby_vs_rigid},
        Benchmark{"worst_frame", "the median whole frame with no damage", worst_frame},
        Benchmark{"scale_640", "the time per car with 64 cars", scale_640},
        Benchmark{"two_workers", "the same damage work with one", two_workers},
    };
    return all;
}

} // namespace crushform::bench
