#include "core/replication/prediction.hpp"

namespace crushform::detail {
namespace {

/// A driver's own view of a contact comes no later than this after the server's.
constexpr double matching_s = 0.5;

/// Which of `unmatched_j_` it counts toward, and by how much.
std::pair<int, float> effort_of(const Change& change) {
    const ChangeValue value = *decode(change);
    const auto* hit = std::get_if<Hit>(&value);
    return hit != nullptr ? std::pair{0, hit->impact.energy_j} : std::pair{1, std::get<Scrape>(value).work_j};
}

} // namespace

NodeRange Prediction::mark(const ChangeValue& value, Layers& layers) {
    const Body& own = world_.body(body_);
    if (const auto* hit = std::get_if<Hit>(&value)) {
        return world_.press.dent(*hit, own.rig->tables(), own.profile, layers.dents).changed;
    }
    return layers.scratches.add(own.rig->tables().grid, std::get<Scrape>(value));
}

void Prediction::apply_quietly(const Change& change) {
    const ChangeValue value = *decode(change);
    const NodeRange changed = mark(value, world_.open_layers(body_));
    std::holds_alternative<Hit>(value) ? world_.settle_lattice(body_, changed)
                                       : world_.settle_layers(body_, bit_of(AtlasLayer::scratches), changed);
}

void Prediction::keep_confirmed() {
    const Body& own = world_.body(body_);
    confirmed_.emplace(world_.memory).reset(own.rig->tables().grid);
    if (const Layers* layers = world_.layers(own)) {
        confirmed_->dents.copy_from(layers->dents);
        confirmed_->scratches = layers->scratches;
    }
}

Prediction::Ticket Prediction::guess(const Change& change, const Cause& cause, double now_s, bool is_unreported) {
    if (const auto [kind, effort_j] = effort_of(change);
        is_unreported && now_s - unmatched_s_ < matching_s && unmatched_j_[kind] > effort_j / 2) {
        unmatched_j_[kind] -= effort_j;
        return next_ticket_++;
    }
    if (!confirmed_) {
        keep_confirmed();
    }
    guesses_.push_back({next_ticket_, change, now_s, is_unreported});
    std::ignore = world_.apply(body_, change, cause);
    return next_ticket_++;
}

void Prediction::confirm(const Change& change, const Cause& cause, std::optional<Ticket> ticket) {
    const auto guess = std::ranges::find_if(guesses_, [&](const Guess& each) { return each.ticket == ticket; });
    if (guess == guesses_.end()) {
        roll_back();
        std::ignore = world_.apply(body_, change, cause);
        return;
    }
    if (guess == guesses_.begin() && confirmed_) {
        mark(*decode(change), *confirmed_);
    } else {
        roll_back();
        apply_quietly(change);
    }
    guesses_.erase(guess);
    if (guesses_.empty()) {
        confirmed_.reset();
    }
}

void Prediction::confirm_servers_own(const Change& change, const Cause& cause, double now_s) {
    const auto [kind, effort_j] = effort_of(change);
    if (now_s - std::exchange(unmatched_s_, now_s) >= matching_s) {
        unmatched_j_ = {};
    }
    float& unmatched_j = unmatched_j_[kind];
    bool was_guessed = unmatched_j < -effort_j / 2;
    unmatched_j += effort_j;
    roll_back();
    std::erase_if(guesses_, [&, own_kind = kind](const Guess& guess) {
        const auto [guess_kind, guess_j] = effort_of(guess.change);
        const bool is_alike = guess.is_unreported && guess_kind == own_kind;
        was_guessed = was_guessed || is_alike;
        const bool is_matched = is_alike && unmatched_j > guess_j / 2;
        unmatched_j -= is_matched ? guess_j : 0.0F;
        return is_matched;
    });
    was_guessed ? apply_quietly(change) : confirm(change, cause);
}

void Prediction::take_back(Ticket ticket) {
    if (std::erase_if(guesses_, [&](const Guess& guess) { return guess.ticket == ticket; }) > 0) {
        roll_back();
    }
}

void Prediction::take_back_until(double time_s, bool only_unreported) {
    if (std::erase_if(guesses_, [&](const Guess& guess) {
            return guess.made_s <= time_s && (guess.is_unreported || !only_unreported);
        }) > 0) {
        roll_back();
    }
}

void Prediction::roll_back() {
    if (!confirmed_) {
        return;
    }
    const NodeRange all = confirmed_->dents.grid().all();
    Layers& layers = world_.open_layers(body_);
    const bool moves = !layers.dents.equals(confirmed_->dents);
    layers.dents.copy_from(confirmed_->dents);
    layers.scratches = confirmed_->scratches;
    confirmed_.reset();
    world_.atlas.mark_changed(world_.body(body_).storage, bit_of(AtlasLayer::scratches), all);
    world_.settle_lattice(body_, moves ? all : NodeRange{});
}

void Prediction::show() {
    if (!confirmed_ && !guesses_.empty()) {
        keep_confirmed();
        for (const Guess& guess : guesses_) {
            apply_quietly(guess.change);
        }
    }
}

std::uint64_t Prediction::confirmed_hash() const {
    const Body& own = world_.body(body_);
    return hash_state(own, confirmed_ ? &*confirmed_ : world_.layers(own));
}

} // namespace crushform::detail
