#include "core/replication/shares.hpp"

#include <algorithm>
#include <cmath>

namespace crushform::detail {
namespace {

/// Two machines see one contact within this long of each other.
constexpr double same_contact_s = 0.6;
/// A share waits this long for the body's own report.
constexpr double waiting_s = 0.6;
constexpr std::size_t most_kept = 256;

} // namespace

bool Shares::Stretch::covers(NetId vehicle, double time_s) const {
    return vehicle == other && time_s > from_s - same_contact_s && time_s < to_s + same_contact_s;
}

bool Shares::covers(const std::deque<Stretch>& stretches, NetId other, double time_s) {
    return std::ranges::any_of(stretches, [&](const Stretch& stretch) { return stretch.covers(other, time_s); });
}

void Shares::extend(std::deque<Stretch>& stretches, NetId other, double time_s) {
    for (Stretch& stretch : stretches) {
        if (stretch.covers(other, time_s)) {
            stretch = {other, std::min(stretch.from_s, time_s), std::max(stretch.to_s, time_s)};
            return;
        }
    }
    if (stretches.size() == most_kept) {
        stretches.pop_front();
    }
    stretches.push_back({other, time_s, time_s});
}

bool Shares::offer(const Share& share, float most_j) {
    if (covers(own_, share.from, share.made_s)) {
        return true;
    }
    // By arrival, which a sender cannot spread out as it can its stamps.
    float total_j = share.energy_j;
    for (const std::deque<Share>* shares : {&held_, &lately_issued_}) {
        for (const Share& other : *shares) {
            total_j += other.from == share.from ? other.energy_j : 0.0F;
        }
    }
    if (total_j > most_j || held_.size() + lately_issued_.size() >= most_kept) {
        return false;
    }
    held_.push_back(share);
    return true;
}

bool Shares::admit_own(NetId other, double made_s) {
    if (covers(issued_, other, made_s)) {
        return false;
    }
    extend(own_, other, made_s);
    std::erase_if(held_, [&](const Share& share) { return covers(own_, share.from, share.made_s); });
    return true;
}

std::optional<Shares::Share> Shares::take_due(double now_s, double memory_s) {
    for (std::deque<Stretch>* stretches : {&own_, &issued_}) {
        std::erase_if(*stretches, [&](const Stretch& stretch) { return now_s - stretch.to_s > memory_s; });
    }
    std::erase_if(lately_issued_, [&](const Share& share) { return now_s - share.arrived_s > 2 * waiting_s; });
    if (held_.empty() || now_s - held_.front().arrived_s < waiting_s) {
        return std::nullopt;
    }
    const Share share = lately_issued_.emplace_back(held_.front());
    held_.pop_front();
    extend(issued_, share.from, share.made_s);
    return share;
}

} // namespace crushform::detail
