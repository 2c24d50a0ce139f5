#include "bench/benchmarks.hpp"

#include "bench/colliders.hpp"
#include "bench/cooked_load.hpp"
#include "bench/derbies.hpp"
#include "bench/drawing.hpp"
#include "bench/hits.hpp"
#include "bench/idle.hpp"
#include "bench/rigging.hpp"

#include <array>

namespace crushform::bench {

std::span<const Benchmark> benchmarks() {
    static constexpr std::array all{
        Benchmark{"hit_vs_vertex_push", "CPU vertex push with normals", hit_vs_vertex_push},
        Benchmark{"hit_vs_floor", "one vector pass over the lattice, and packing", hit_vs_floor},
        Benchmark{"idle_1000", "a step with 10 parked wrecks", idle_1000},
        Benchmark{"rig_vs_decode", "decoding the model's file", rig_vs_decode},
        Benchmark{"rig_scale_10", "rigging a tenth of the triangles", rig_scale_10, true},
        Benchmark{"hit_simd_vs_scalar", "the same hit without vector instructions", hit_simd_vs_scalar},
        Benchmark{"collider_rebuild", "all pieces built afresh", collider_rebuild},
        Benchmark{"frame_vs_soft_body", "a Jolt soft body of 512 nodes", frame_vs_soft_body},
        Benchmark{"frame_vs_node_beam", "400 nodes and 2,500 beams at 2 kHz", frame_vs_node_beam},
        Benchmark{"derby_vs_rigid", "the same derby with no damage", derby_vs_rigid},
        Benchmark{"worst_frame", "the median whole frame with no damage", worst_frame},
        Benchmark{"scale_640", "the time per car with 64 cars", scale_640},
        Benchmark{"two_workers", "the same damage work with one", two_workers},
        Benchmark{"draw_vs_plain", "the same picture with no damage code in the shaders", draw_vs_plain},
        Benchmark{"cooked_load", "importing and rigging the model", cooked_load},
    };
    return all;
}

} // namespace crushform::bench
