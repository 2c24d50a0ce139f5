// The tests of determinism, for a machine without the test framework.

#include "determinism/pinned_runs.hpp"

#include <cstdio>

int main() {
    using namespace crushform;
    bool all_agree = true;
    for (const Simd simd : {Simd::best, Simd::scalar, Simd::sse4, Simd::avx2}) {
        World for_hits;
        World for_scrapes;
        if (!for_hits.set_simd(simd) || !for_scrapes.set_simd(simd)) {
            all_agree = all_agree && simd != Simd::best && simd != Simd::scalar;
            continue;
        }
        const test::HitsRun hits = test::run_hits(for_hits);
        const test::ScrapesRun scrapes = test::run_scrapes(for_scrapes);
        const auto say = [&](const char* what, std::uint64_t hash, std::uint64_t pinned) {
            std::printf("%s, %s: %016llX %s\n", for_hits.simd_name(), what, static_cast<unsigned long long>(hash),
                        hash == pinned ? "is the pinned hash" : "DIFFERS");
            all_agree = all_agree && hash == pinned;
        };
        say("dents", hits.damage, test::pinned_damage);
        say("atlas", hits.atlas, test::pinned_atlas);
        say("scrapes", scrapes.damage, test::pinned_scrapes);
    }
    return all_agree ? 0 : 1;
}
