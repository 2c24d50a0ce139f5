#include "core/contacts/tracker.hpp"

#include "core/stream/change.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crushform::detail {
namespace {

/// Most of friction's work becomes heat and scratches; this share bends metal.
constexpr float friction_share = 0.05F;
/// Steps are gathered for this long, so that a fast step rate does not flood the stream.
constexpr float gather_s = 0.0166F;
/// Where there is no room for a hit, they are gathered for up to this long.
constexpr float longest_gather_s = 0.5F;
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
    reports_.push_back({body, contact});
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
    auto place = std::ranges::find_if(
        track.gatherings, [&](const Gathering& each) { return !each.empty() && is_same_blow(each.impact, impact); });
    if (place == track.gatherings.end()) {
        place =
            std::ranges::min_element(track.gatherings, {}, [](const Gathering& each) { return each.impact.energy_j; });
        release(track, *place, target);
    }
    const float total_j = place->impact.energy_j + impact.energy_j;
    if (impact.energy_j > place->strongest_j) {
        place->strongest_j = impact.energy_j;
        place->impact = impact;
    }
    place->impact.energy_j = total_j;
}

void ContactTracker::release(const Track& track, Gathering& gathering, HitTarget& target) {
    if (!gathering.empty()) {
        target.strike(track.body, std::exchange(gathering, {}).impact, track.cause);
    }
}

bool ContactTracker::finish_step(Track& track, float dt_s, const ContactSettings& settings, HitTarget& target) {
    for (Gathering& gathering : track.gatherings) {
        if (gathering.empty()) {
            continue;
        }
        gathering.age_s += dt_s;
        const bool is_due = !track.dents || gathering.age_s >= gather_s;
        if (is_due && (gathering.age_s >= longest_gather_s || target.has_room(track.body, track.cause))) {
            release(track, gathering, target);
        }
    }
    if (std::exchange(track.touch, {}) || track.rules.outlasts(dt_s, settings)) {
        return true;
    }
    track.rules = {};
    track.elastic_j.reset();
    return track.slide.pending_j() > 0 || !std::ranges::all_of(track.gatherings, &Gathering::empty);
}

void ContactTracker::release_scrapes(HitTarget& target) {
    for (auto first = tracks_.begin(); first != tracks_.end();) {
        const auto end =
            std::find_if(first, tracks_.end(), [&](const Track& track) { return track.body != first->body; });
        Track& most =
            *std::ranges::max_element(first, end, {}, [](const Track& track) { return track.slide.pending_j(); });
        if (most.slide.pending_j() > 0 && target.takes_scrape(most.body)) {
            target.scrape(most.body, most.slide.take(), most.cause);
        }
        first = end;
    }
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
        if (Slide::is_sliding(report.contact)) {
            track.slide.add(report.contact);
        }
    }
    reports_.clear();

    auto kept = tracks_.begin();
    for (Track& track : tracks_) {
        track.slide.finish_step(dt_s);
        if (finish_step(track, dt_s, settings, target)) {
            *kept++ = track;
        }
    }
    tracks_.erase(kept, tracks_.end());
    release_scrapes(target);
}

void ContactTracker::drop_pending(BodyId body) {
    std::erase_if(reports_, [&](const Report& report) { return report.body == body; });
    for (Track& track : tracks_) {
        if (track.body == body) {
            track.gatherings = {};
            track.slide = {};
        }
    }
}

ContactTracker::Tracks ContactTracker::tracks_of(BodyId body) const {
    Tracks tracks;
    std::ranges::copy_if(tracks_, std::back_inserter(tracks), [&](const Track& track) { return track.body == body; });
    return tracks;
}

void ContactTracker::restore(BodyId body, const Tracks& tracks) {
    remove_body(body);
    const auto place =
        std::ranges::lower_bound(tracks_, body.index, {}, [](const Track& track) { return track.body.index; });
    tracks_.insert(place, tracks.begin(), tracks.end());
}

void ContactTracker::remove_body(BodyId body) {
    drop_pending(body);
    std::erase_if(tracks_, [&](const Track& track) { return track.body == body; });
}

} // namespace crushform::detail
