#include "core/replication/shares.hpp"

#include <algorithm>

namespace crushform::detail {
namespace {

/// Two machines see one contact within this long of each other.
constexpr double same_contact_s = 0.6;
/// A share waits this long for the body's own report.
constexpr double waiting_s = 0.6;
/// Two machines never measure a crash alike, so the body's own view stands unless the other is this many times harder.
constexpr float overruling = 2.0F;
constexpr std::size_t most_kept = 256;

} // namespace

bool Shares::Stretch::takes(float& total_j, float energy_j) {
    total_j += energy_j;
    const bool is_more = total_j - energy_j / 2 >= taken_j;
    taken_j += is_more ? energy_j : 0.0F;
    return is_more;
}

Shares::Stretch& Shares::stretch_of(NetId other, double time_s) {
    for (Stretch& stretch : stretches_) {
        if (stretch.other == other && time_s > stretch.from_s - same_contact_s &&
            time_s < stretch.to_s + same_contact_s) {
            stretch.from_s = std::min(stretch.from_s, time_s);
            stretch.to_s = std::max(stretch.to_s, time_s);
            return stretch;
        }
    }
    if (stretches_.size() == most_kept) {
        stretches_.pop_front();
    }
    return stretches_.emplace_back(Stretch{other, time_s, time_s});
}

bool Shares::offer(const Share& share, float most_j) {
    // By arrival, which a sender cannot spread out as it can its stamps.
    float total_j = share.energy_j;
    for (const std::deque<Share>* shares : {&held_, &lately_due_}) {
        for (const Share& other : *shares) {
            total_j += other.from == share.from ? other.energy_j : 0.0F;
        }
    }
    if (total_j > most_j || held_.size() + lately_due_.size() >= most_kept) {
        return false;
    }
    stretch_of(share.from, share.made_s).offered_j += share.energy_j;
    held_.push_back(share);
    return true;
}

bool Shares::admit_own(NetId other, float energy_j, double made_s) {
    Stretch& stretch = stretch_of(other, made_s);
    return stretch.takes(stretch.own_j, energy_j);
}

std::optional<Shares::Share> Shares::take_due(double now_s, double memory_s) {
    std::erase_if(stretches_, [&](const Stretch& stretch) { return now_s - stretch.to_s > memory_s; });
    std::erase_if(lately_due_, [&](const Share& share) { return now_s - share.arrived_s > 2 * waiting_s; });
    while (!held_.empty() && now_s - held_.front().arrived_s >= waiting_s) {
        const Share share = lately_due_.emplace_back(held_.front());
        held_.pop_front();
        Stretch& stretch = stretch_of(share.from, share.made_s);
        if (stretch.offered_j <= overruling * stretch.own_j) {
            stretch.due_j += share.energy_j;
        } else if (stretch.takes(stretch.due_j, share.energy_j)) {
            return share;
        }
    }
    return std::nullopt;
}

} // namespace crushform::detail
