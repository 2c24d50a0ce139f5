#include "core/world/echoes.hpp"

#include "core/math/hash.hpp"
#include "core/stream/directions.hpp"

#include <algorithm>

namespace crushform::detail {
namespace {

/// Several seconds of the worst crash.
constexpr std::size_t most_remembered = 1024;

} // namespace

Echoes::News Echoes::of_hit(const Cause& cause, const Vec3& direction, float energy_j) {
    Hash hash;
    hash.add(cause.tag);
    for (const std::int16_t units : cause.kind != CauseKind::contact ? encode_direction(direction) : Pair{}) {
        hash.add(static_cast<std::uint16_t>(units));
    }
    return {Kind::dent, static_cast<std::int64_t>(hash.value()), static_cast<int>(cause.kind), energy_j};
}

bool Echoes::is_echo(const News& news, double now_s) {
    told_.push_back(news);
    if (told_.size() > most_remembered) {
        told_.pop_front();
        ++forgotten_;
    }
    if (now_s > expected_until_s_) {
        expected_.clear();
    }
    float unmatched = news.amount;
    for (News& expected : expected_) {
        if (expected.kind == news.kind && expected.item == news.item && expected.state == news.state) {
            const float matched = std::min(unmatched, expected.amount);
            unmatched -= matched;
            expected.amount -= matched;
        }
    }
    std::erase_if(expected_, [](const News& expected) { return expected.amount <= 0; });
    return unmatched < news.amount / 2;
}

void Echoes::rewind(std::uint64_t count, double now_s, double until_s) {
    if (now_s > expected_until_s_) {
        expected_.clear();
    }
    for (; this->count() > count && !told_.empty(); told_.pop_back()) {
        expected_.push_front(told_.back());
    }
    expected_.resize(std::min(expected_.size(), most_remembered));
    expected_until_s_ = std::max(expected_until_s_, until_s);
}

} // namespace crushform::detail
