#pragma once

#include "support/block_car.hpp"

/// Runs whose hashes must be the same with every compiler and processor. They need no test framework.
namespace crushform::test {

/// A change to the shape of dents changes these, and machines on either side of it can no longer share a stream of
/// hits. Pin the new values only if that is meant, and only once every build and instruction set agrees on them.
inline constexpr std::uint64_t pinned_damage = 0x346D14677CF12D68ULL;
inline constexpr std::uint64_t pinned_atlas = 0x131BEFE5C53BC49CULL;

inline constexpr std::uint64_t pinned_scrapes = 0x71CC5F216D2BD101ULL;

inline void add(std::uint64_t& hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x100000001B3ULL + (hash >> 32U);
}

struct HitsRun {
    std::uint64_t damage;
    std::uint64_t atlas;
    int dents;
};

inline HitsRun run_hits(World& world) {
    // The second lattice's rows are not whole vectors.
    RigDef odd = block_def();
    odd.lattice = {.along = 13, .up = 5, .across = 5};
    // Without punctures, the hash is of the dents alone.
    const BodyOptions options{.controls = {.handling = false}};
    const std::array bodies{*world.add_body(block_rig(), options), *world.add_body(block_rig(odd), options)};
    RandomImpacts impacts{1};
    std::uint64_t damage = 0;
    std::uint64_t atlas = 0;
    int dents = 0;
    // A wreck soon takes no more, so each is hashed and repaired after 25 hits.
    for (int wreck = 0; wreck < 40; ++wreck) {
        const BodyId body = bodies[wreck % 2];
        for (int hit = 0; hit < 25; ++hit) {
            world.dent(body, impacts.next());
        }
        world.step(1.0F / 60.0F);
        dents += static_cast<int>(world.events().dents.size());
        add(damage, world.state_hash(body));
        for (const AtlasPatch& patch : world.take_atlas_patches()) {
            for (const std::uint8_t byte : patch.texels) {
                add(atlas, byte);
            }
        }
        world.repair(body, {.fraction = wreck % 3 == 0 ? 0.8F : 1.0F});
    }
    return {damage, atlas, dents};
}

struct ScrapesRun {
    std::uint64_t damage;
    float left_coverage;
};

inline ScrapesRun run_scrapes(World& world) {
    const BodyId body = *world.add_body(block_rig());
    RandomImpacts impacts{2};
    std::uint64_t damage = 0;
    for (std::uint64_t step = 0; step < 200; ++step) {
        const Impact any = impacts.next();
        const Contact contact{step,
                              {},
                              any,
                              impacts.draw(10000, 3000000),
                              5.0F,
                              impacts.next().direction * 9.0F,
                              {any.point, any.point + 0.3F}};
        world.report_contacts(body, {&contact, 1});
        world.step(0.125F);
        add(damage, world.state_hash(body));
        world.repair(body, {impacts.draw(0, 1000), Bounds{any.point - 1.0F, any.point}});
    }
    return {damage, world.scratches(body, Zone::left)};
}

} // namespace crushform::test
