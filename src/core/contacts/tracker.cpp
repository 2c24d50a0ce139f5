#include "core/contacts/tracker.hpp"

#include "core/stream/change.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::detail {
namespace {

/// Most of friction's work becomes heat and scratches; this share bends metal.
constexpr float friction_share = 0.05F;
/// Steps are gathered for this long, so that a fast step rate does not flood the stream.
constexpr float gather_s = 0.0166F;
constexpr float scrape_interval_s = 0.1F;
/// Steps make one hit only if their directions have a cosine above this and their points are this near.
constexpr float same_direction = 0.95F;
constexpr float same_place_m = 0.5F;

float energy_of(const Contact& contact) {
    return std::max(contact.impact.energy_j, 0.0F) + friction_share * std::max(contact.friction_j, 0.0F);
}

bool is_same_blow(const Impact& first, const Impact& second) {
    const Vec3 direction = glm::normalize(first.direction);
    return glm::dot(direction, glm::normalize(second.direction)) > same_direction &&
           glm::length(glm::cross(direction, second.point - first.point)) < same_place_m;
}

} // namespace

void ContactTracker::reserve(int contacts) {
    reports_.reserve(contacts);
    tracks_.reserve(contacts);
}

void ContactTracker::report(BodyId body, const Contact& contact) {
    if (is_usable(contact.impact) && std::isfinite(contact.friction_j) && std::isfinite(contact.speed_mps)) {
        reports_.push_back({body, contact});
    }
}

ContactTracker::Track& ContactTracker::track_of(const Report& report) {
    const auto key = [](const Track& track) { return std::pair{track.body.index, track.cause.tag}; };
    const std::pair wanted{report.body.index, report.contact.other};
    const auto place = std::ranges::lower_bound(tracks_, wanted, {}, key);
    if (place != tracks_.end() && key(*place) == wanted) {
        return *place;
    }
    return *tracks_.insert(
        place, {.body = report.body, .cause = {CauseKind::contact, report.contact.other_body, report.contact.other}});
}

void ContactTracker::gather(Track& track, Impact impact, HitTarget& target) {
    if (!track.elastic_j) {
        track.elastic_j = target.elastic_energy_j(track.body, impact);
    }
    const float stored_j = std::min(*track.elastic_j, impact.energy_j);
    *track.elastic_j -= stored_j;
    impact.energy_j -= stored_j;
    if (impact.energy_j <= 0) {
        return;
    }
    if (track.gathered.energy_j > 0 && !is_same_blow(track.gathered, impact)) {
        release(track, target);
    }
    const float total_j = track.gathered.energy_j + impact.energy_j;
    if (impact.energy_j > track.strongest_j) {
        track.strongest_j = impact.energy_j;
        track.gathered = impact;
    }
    track.gathered.energy_j = total_j;
}

void ContactTracker::release(Track& track, HitTarget& target) {
    if (track.gathered.energy_j > 0) {
        target.strike(track.body, track.gathered, track.cause);
    }
    track.gathered.energy_j = 0.0F;
    track.strongest_j = 0.0F;
    track.gathered_s = 0.0F;
}

void ContactTracker::step(float dt_s, const ContactSettings& settings, HitTarget& target) {
    for (const Report& report : reports_) {
        Track& track = track_of(report);
        const Touch so_far = track.touch.value_or(Touch{});
        track.touch = Touch{so_far.strength_w + energy_of(report.contact) / dt_s,
                            std::max(so_far.speed_mps, report.contact.speed_mps)};
    }
    for (Track& track : tracks_) {
        using Verdict = ContactRules::Verdict;
        const Verdict verdict = track.touch
                                    ? track.rules.touch(*track.touch, dt_s, target.threshold_w(track.body), settings)
                                    : Verdict::rests;
        track.dents = verdict != Verdict::rests;
        if (verdict == Verdict::crashes) {
            track.elastic_j.reset();
        }
    }
    for (const Report& report : reports_) {
        Impact impact = report.contact.impact;
        impact.energy_j = energy_of(report.contact);
        Track& track = track_of(report);
        if (track.dents && impact.energy_j > 0) {
            gather(track, impact, target);
        }
        if (const auto ended = Slide::is_sliding(report.contact) ? track.slide.add(report.contact) : std::nullopt) {
            target.scrape(track.body, *ended, track.cause);
        }
    }
    reports_.clear();

    auto kept = tracks_.begin();
    for (Track& track : tracks_) {
        const bool goes_on = track.touch || track.rules.outlasts(dt_s, settings);
        if (const auto scrape = track.slide.finish_step(dt_s, scrape_interval_s)) {
            target.scrape(track.body, *scrape, track.cause);
        }
        track.gathered_s += track.gathered.energy_j > 0 ? dt_s : 0.0F;
        if (!track.dents || track.gathered_s >= gather_s) {
            release(track, target);
        }
        if (!goes_on) {
            track.rules = {};
            track.elastic_j.reset();
        }
        if (goes_on || track.slide.is_pending()) {
            track.touch.reset();
            *kept++ = track;
        }
    }
    tracks_.erase(kept, tracks_.end());
}

void ContactTracker::drop_pending(BodyId body) {
    std::erase_if(reports_, [&](const Report& report) { return report.body == body; });
    for (Track& track : tracks_) {
        if (track.body == body) {
            track.gathered.energy_j = 0.0F;
            track.strongest_j = 0.0F;
            track.slide.drop();
        }
    }
}

void ContactTracker::remove_body(BodyId body) {
    drop_pending(body);
    std::erase_if(tracks_, [&](const Track& track) { return track.body == body; });
}

} // namespace crushform::detail
