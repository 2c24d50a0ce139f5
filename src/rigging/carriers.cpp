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

int guess_carrier(const Teardown& teardown, const Items& parts, int part) {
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

Result<int> chosen_carrier(const Item& item, int guessed, const Items& parts, const Origins& origins) {
    if (!item.on || item.on->empty()) {
        return item.on ? -1 : guessed;
    }
    std::vector<std::string> names;
    std::ranges::transform(parts.list(), std::back_inserter(names), &Item::name);
    const auto found = std::ranges::find(names, *item.on);
    if (found == names.end()) {
        return origins.error(item.name, in_quotes(item.name) + " is on " + in_quotes(*item.on) +
                                            ", which is no part (\"\" is the body); " + advice_for(*item.on, names));
    }
    return static_cast<int>(found - names.begin());
}

} // namespace

Status hang_on_parts(Teardown& teardown, Items& parts, const Items& panes, const Items& lights,
                     const Origins& origins) {
    for (const Items* items : {&panes, &lights}) {
        for (int index = 0; const Item& item : items->list()) {
            const Group shells = items->shells_of(index++);
            const int owner = part_of_largest(teardown, shells);
            const bool is_side_pane = items == &panes && item.kind == static_cast<int>(PaneKind::side);
            const int guessed =
                owner < 0 && is_side_pane ? door_at(teardown, parts, teardown.bounds(shells), 0.8F) : owner;
            const Result<int> carrier = chosen_carrier(item, guessed, parts, origins);
            if (!carrier) {
                return carrier.error();
            }
            parts.extend(*carrier, shells);
            if (owner >= 0 && parts.shells_of(owner).empty()) {
                return origins.error(item.name, in_quotes(item.name) + " is all there is of the part " +
                                                    in_quotes(parts.list()[owner].name) + ", so it must stay on that");
            }
        }
    }
    return {};
}

Result<std::vector<int>> find_carriers(const Teardown& teardown, const Items& parts, const Origins& origins) {
    std::vector<int> carriers(parts.list().size(), -1);
    for (int part = 0; part < std::ssize(carriers); ++part) {
        const Item& item = parts.list()[part];
        const Result<int> carrier = chosen_carrier(item, guess_carrier(teardown, parts, part), parts, origins);
        if (!carrier) {
            return carrier.error();
        }
        for (int above = *carrier; above >= 0; above = carriers[above]) {
            if (above == part) {
                return origins.error(item.name, "the part " + in_quotes(item.name) + " is on " +
                                                    in_quotes(parts.list()[*carrier].name) +
                                                    " and also carries it; set on = \"\" for one of them");
            }
        }
        carriers[part] = *carrier;
    }
    return carriers;
}

} // namespace crushform::rigging
