#include "rigging/trim.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// As shares of the body's length: how far trim may be sunk in a part, and how far it may stand out.
constexpr float most_sunk = 0.005F;
constexpr float most_proud = 0.015F;
constexpr std::size_t points_tried = 48;

class Skin {
public:
    Skin(const Teardown& teardown, Group shells, const Bounds& envelope)
        : teardown_(teardown), shells_(std::move(shells)), envelope_(envelope),
          reach_(grown(teardown.bounds(shells_), Vec3{most_proud * envelope.size().z})) {}

    bool bears(int shell) {
        if (!contains(reach_, teardown_.shells[shell].bounds)) {
            return false;
        }
        if (samples_.empty()) {
            samples_ = teardown_.samples(shells_);
        }
        const std::vector<Vec3> points = teardown_.points({shell});
        for (std::size_t i = 0; i < points.size(); i += points.size() / points_tried + 1) {
            if (samples_.empty() || !is_on_outside(points[i])) {
                return false;
            }
        }
        return true;
    }

private:
    [[nodiscard]] bool is_on_outside(const Vec3& point) const {
        const auto squared = [&](const Vec3& sample) { return glm::dot(point - sample, point - sample); };
        const Vec3 offset = point - std::ranges::min(samples_, {}, squared);
        const Vec3 size = envelope_.size();
        const Vec3 outward = (point - envelope_.center()) / (size * size);
        const float gap = glm::length(offset);
        return gap < most_sunk * size.z ||
               (gap < most_proud * size.z && glm::dot(offset, outward) > 0.6F * gap * glm::length(outward));
    }

    const Teardown& teardown_;
    Group shells_;
    Bounds envelope_;
    Bounds reach_;
    /// Taken when they are first needed.
    std::vector<Vec3> samples_;
};

} // namespace

void stick_on_trim(Teardown& teardown, Items& parts, const Bounds& envelope) {
    std::vector<Skin> skins;
    skins.reserve(parts.list().size());
    for (int part = 0; part < std::ssize(parts.list()); ++part) {
        skins.emplace_back(teardown, parts.shells_of(part), envelope);
    }
    std::vector<Group> by_node(teardown.model.nodes.size());
    for (const int index : teardown.body()) {
        if (const Shell& shell = teardown.shells[index]; shell.role.part < 0 && shell.role.pane < 0 && !shell.plain) {
            by_node[shell.node].push_back(index);
        }
    }
    for (const Group& shells : by_node) {
        std::vector<int> bearers;
        for (const int shell : shells) {
            const auto skin = std::ranges::find_if(skins, [&](Skin& each) { return each.bears(shell); });
            if (skin == skins.end()) {
                bearers.clear();
                break;
            }
            bearers.push_back(static_cast<int>(skin - skins.begin()));
        }
        for (std::size_t i = 0; i < bearers.size(); ++i) {
            parts.extend(bearers[i], {shells[i]});
        }
    }
}

} // namespace crushform::rigging
