// What sliding does to a body's paint.

#include "core/colliders/inverse.hpp"
#include "core/lattice/blending.hpp"
#include "core/math/quantize.hpp"
#include "core/world/state.hpp"

namespace crushform {

using namespace detail;

bool WorldState::takes_scrape(BodyId id) const {
    // Steps that add up to the interval may fall a rounding error short of it.
    return time_s + 1e-5 >= body(id).next_scrape_s;
}

void WorldState::scrape(BodyId id, Scrape scrape, const Cause& cause) {
    Body& own = body(id);
    const NetworkSettings& limits = settings.values().network;
    own.next_scrape_s = time_s + limits.scrape_interval_s;
    if (scrape.duration_s > limits.max_scrape_slide_s) {
        scrape.work_j *= limits.max_scrape_slide_s / scrape.duration_s;
        scrape.duration_s = limits.max_scrape_slide_s;
    }
    if (!own.controls.scratches || own.controls.multiplier <= 0 ||
        (own.link != nullptr && is_echo(id, Echoes::of_scrape(cause, scrape.work_j)))) {
        return;
    }
    if (const Lattice* dents = lattice(own)) {
        const Bounds dented = std::exchange(scrape.touched, {});
        scrape.touched.include(find_rest_point(*dents, dented.min));
        scrape.touched.include(find_rest_point(*dents, dented.max));
    }
    scrape.work_j *= own.controls.multiplier;
    apply_own(id, encode(scrape), cause);
}

bool WorldState::apply_scrape(BodyId id, const Scrape& scrape, const Cause& cause) {
    const Body& own = body(id);
    const NodeRange changed = open_layers(id).scratches.add(own.rig->tables().grid, scrape);
    settle_layers(id, bit_of(AtlasLayer::scratches), changed);
    if (!changed.empty()) {
        note_damage(id);
    }
    // Bare metal still throws sparks.
    pending.scrapes.push_back({id, cause, dented(lattice(own), scrape.touched.center()), scrape.touched.size() / 2.0F,
                               scrape.normal, scrape.slide_mps, scrape.work_j, scrape.duration_s});
    return true;
}

float World::scratches(BodyId body, Zone side) const {
    const Layers* layers = state_->layers(state_->body(body));
    if (layers == nullptr || layers->scratches.empty()) {
        return 0.0F;
    }
    return side_mean(rig(body).tables().outline(side), [&](int index) { return layers->scratches.coverage(index); });
}

float World::scratches_at(BodyId body, const Vec3& rest) const {
    const Layers* layers = state_->layers(state_->body(body));
    if (layers == nullptr || layers->scratches.empty() || !is_finite(rest)) {
        return 0.0F;
    }
    return blend_nodes(rig(body).tables().grid, rest, [&](int index) { return layers->scratches.coverage(index); });
}

} // namespace crushform
