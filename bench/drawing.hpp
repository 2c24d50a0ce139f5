#pragma once

#include "bench/benchmarks.hpp"

namespace crushform::bench {

/// Times a picture of a wrecked, scraped, dusty and muddy car, against the same meshes under the same lights drawn by
/// shaders that hold no damage code. Skipped without OpenGL.
Result<Timing> draw_vs_plain(const Subject& subject);

} // namespace crushform::bench
