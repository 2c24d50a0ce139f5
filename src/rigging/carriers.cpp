#include "rigging/parts.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

/// The door on the same side that most of `bounds` stands in or above, or -1.
int door_at(const Teardown& teardown, const Items& parts, const Bounds& bounds, float least_share) {
    for (int part = 0; part < std::ssize(parts.list()); ++part) {
        const Bounds door = teardown.bounds(parts.shells_of(part));
        if (parts.list()[part].kind == static_cast<int>(PartKind::door) && door.center().x * bounds.center().x > 0.0F &&
            overlap(door, bounds, 2) > least_share * bounds.size().z) {
            return part;
        }
    }
    return -1;
}

int part_of_largest(const Teardown& teardown, const Group& shells) {
    return teardown.shells[std::ranges::max(shells, {}, [&](int shell) { return teardown.shells[shell].area; })]
        .role.part;
}

} // namespace

void hang_on_parts(Teardown& teardown, Items& parts, const Items& panes, const Items& lights) {
    for (int pane = 0; pane < std::ssize(panes.list()); ++pane) {
        const Group shells = panes.shells_of(pane);
        const int part = part_of_largest(teardown, shells);
        const bool is_side = panes.list()[pane].kind == static_cast<int>(PaneKind::side);
        parts.extend(part < 0 && is_side ? door_at(teardown, parts, teardown.bounds(shells), 0.8F) : part, shells);
    }
    for (int light = 0; light < std::ssize(lights.list()); ++light) {
        const Group shells = lights.shells_of(light);
        parts.extend(part_of_largest(teardown, shells), shells);
    }
}

int carrier_of(const Teardown& teardown, const Items& parts, int part) {
    const std::vector<Item>& list = parts.list();
    const auto node_named = [&](const std::string& name) {
        return static_cast<int>(std::ranges::find(teardown.model.nodes, name, &Node::name) -
                                teardown.model.nodes.begin());
    };
    // Only something smaller is carried, so no two parts carry each other.
    const float area = teardown.area(parts.shells_of(part));
    const auto can_carry = [&](int other) { return other >= 0 && teardown.area(parts.shells_of(other)) > area; };
    int node = list[part].nodes.empty() ? -1 : teardown.model.nodes[node_named(list[part].nodes.front())].parent;
    for (; node >= 0; node = teardown.model.nodes[node].parent) {
        for (int other = 0; other < std::ssize(list); ++other) {
            if (std::ranges::count(list[other].nodes, teardown.model.nodes[node].name) > 0 && can_carry(other)) {
                return other;
            }
        }
    }
    const bool is_mirror = list[part].kind == static_cast<int>(PartKind::mirror);
    const int door = is_mirror ? door_at(teardown, parts, teardown.bounds(parts.shells_of(part)), 0.5F) : -1;
    return can_carry(door) ? door : -1;
}

} // namespace crushform::rigging
