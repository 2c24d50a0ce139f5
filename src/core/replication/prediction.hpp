#pragma once

#include "core/stream/change.hpp"
#include "core/world/state.hpp"

#include <deque>

namespace crushform::detail {

/// The dents and scratches that a client shows on one body ahead of the server. While there are any, the world holds
/// the confirmed state with them on top, and this holds the confirmed state alone.
class Prediction {
public:
    /// Names a guess.
    using Ticket = std::uint64_t;

    Prediction(WorldState& world, BodyId body) : world_(world), body_(body) {}

    static bool can_predict(const ChangeValue& value) {
        return std::holds_alternative<Hit>(value) || std::holds_alternative<Scrape>(value);
    }

    /// Shows it at once, with its events. One that `is_unreported` is of a contact that the server sees for itself, and
    /// does not show if the server's own hit came first.
    Ticket guess(const Change& change, const Cause& cause, double now_s, bool is_unreported);

    // Follow any of these by `show`.

    /// The server's next change. If it is a guess that still shows, it raises no second event.
    void confirm(const Change& change, const Cause& cause, std::optional<Ticket> ticket = {});
    /// Where the server makes its own hits, one of them stands for as many of the oldest guesses as match its energy.
    void confirm_servers_own(const Change& change, const Cause& cause, double now_s);
    void take_back(Ticket ticket);
    /// Those made at or before then.
    void take_back_until(double time_s, bool only_unreported = false);
    /// Leaves the world with the confirmed state, which the caller may then replace.
    void roll_back();

    /// Puts the guesses back on top.
    void show();

    [[nodiscard]] int count() const { return static_cast<int>(guesses_.size()); }
    [[nodiscard]] std::uint64_t confirmed_hash() const;

private:
    struct Guess {
        Ticket ticket;
        Change change;
        double made_s;
        bool is_unreported;
    };

    void keep_confirmed();
    void apply_quietly(const Change& change);
    /// Returns the nodes that changed.
    NodeRange mark(const ChangeValue& value, Layers& layers);

    WorldState& world_;
    BodyId body_;
    std::deque<Guess> guesses_;
    Ticket next_ticket_ = 0;
    /// Set while the world shows guesses.
    std::optional<Layers> confirmed_;
    /// The energy of the server's own hits, and the work of its own scrapes, beyond the guesses that they stood for.
    std::array<float, 2> unmatched_j_{};
    double unmatched_s_ = 0.0;
};

} // namespace crushform::detail
