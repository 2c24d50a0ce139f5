#pragma once

#include <crushform/damage.hpp>

#include "core/contacts/rules.hpp"
#include "core/scratches/slide.hpp"

#include <memory_resource>
#include <vector>

namespace crushform::detail {

/// What a ContactTracker needs of the bodies, and where its hits go.
class HitTarget {
public:
    virtual ~HitTarget() = default;

    [[nodiscard]] virtual float threshold_w(BodyId body) const = 0;
    [[nodiscard]] virtual float elastic_energy_j(BodyId body, const Impact& impact) = 0;
    /// Whether a hit should be given now, or else go on gathering.
    [[nodiscard]] virtual bool has_room(BodyId body, const Cause& cause) = 0;
    [[nodiscard]] virtual bool takes_scrape(BodyId body) const = 0;
    virtual void strike(BodyId body, const Impact& impact, const Cause& cause) = 0;
    /// What it touched is on the dented surface.
    virtual void scrape(BodyId body, Scrape scrape, const Cause& cause) = 0;
};

/// Follows each contact from step to step, and gathers its steps into hits and scrapes.
class ContactTracker {
    /// Steps that make one blow: their total energy, with the shape of the strongest.
    struct Gathering {
        Impact impact;
        float strongest_j = 0.0F;
        float age_s = 0.0F;

        [[nodiscard]] bool empty() const { return impact.energy_j <= 0; }
    };

    struct Track {
        BodyId body;
        Cause cause;
        ContactRules rules;
        /// This step's.
        std::optional<Touch> touch;
        bool dents = false;
        /// What is left of the energy that the metal takes without yielding. Unset until the contact first loads it.
        std::optional<float> elastic_j;
        /// One for each face that is touched.
        std::array<Gathering, 3> gatherings;
        Slide slide;
    };

public:
    using Tracks = std::vector<Track>;

    explicit ContactTracker(std::pmr::memory_resource* memory) : reports_(memory), tracks_(memory) {}

    void reserve(int contacts);
    void report(BodyId body, const Contact& contact);
    void step(float dt_s, const ContactSettings& settings, HitTarget& target);

    /// Drops what was reported or gathered for the body, and has not yet dented it.
    void drop_pending(BodyId body);
    void remove_body(BodyId body);

    [[nodiscard]] Tracks tracks_of(BodyId body) const;
    void restore(BodyId body, const Tracks& tracks);

private:
    struct Report {
        BodyId body;
        Contact contact;
    };

    Track& track_of(const Report& report);
    static void gather(Track& track, Impact impact, HitTarget& target);
    static void release(const Track& track, Gathering& gathering, HitTarget& target);
    /// Returns whether the track is still needed.
    static bool finish_step(Track& track, float dt_s, const ContactSettings& settings, HitTarget& target);
    /// Each body takes at most one, from the contact that has the most waiting.
    void release_scrapes(HitTarget& target);

    std::pmr::vector<Report> reports_;
    /// In order of body, then of the other thing.
    std::pmr::vector<Track> tracks_;
};

} // namespace crushform::detail
