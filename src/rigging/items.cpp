#include "rigging/items.hpp"

#include "rigging/corrections.hpp"

#include <algorithm>
#include <numeric>

namespace crushform::rigging {
namespace {

/// Two of one name on one side become `door_front_left` and `door_rear_left`, or `taillight_inner_left` and
/// `taillight_outer_left`. More than two are left to be numbered.
std::string told_apart(const std::vector<Item>& items, std::span<const Bounds> bounds, int item) {
    const std::string& name = items[item].name;
    if (std::ranges::count(items, name, &Item::name) != 2 || !(name.ends_with("_left") || name.ends_with("_right"))) {
        return name;
    }
    int twin = 0;
    while (twin == item || items[twin].name != name) {
        ++twin;
    }
    const float ahead = bounds[item].center().z - bounds[twin].center().z;
    const float outward = std::abs(bounds[item].center().x) - std::abs(bounds[twin].center().x);
    const char* along = ahead > 0.0F ? "_front" : "_rear";
    const char* across = outward > 0.0F ? "_outer" : "_inner";
    return std::string{name}.insert(name.rfind('_'), std::abs(ahead) > std::abs(outward) ? along : across);
}

} // namespace

Group Items::shells_of(int item) const {
    return teardown_.select([&](const Shell& shell) { return shell.role.*slot_ == item; });
}

int Items::add(std::string name, int kind, const Group& shells) {
    list_.push_back({std::move(name), kind});
    const int item = static_cast<int>(list_.size()) - 1;
    extend(item, shells);
    return item;
}

void Items::extend(int item, const Group& shells) {
    for (const int shell : shells) {
        teardown_.shells[shell].role.*slot_ = item;
    }
}

void Items::settle(Claims& claims) {
    drop_empty();
    const auto nodes = find_nodes(std::vector<bool>(claims.nodes.size(), false));
    std::vector<Bounds> bounds(list_.size());
    for (int item = 0; item < std::ssize(list_); ++item) {
        bounds[item] = teardown_.bounds(shells_of(item));
    }
    const std::vector<Item> guessed = list_;
    UniqueNames names;
    for (int item = 0; item < std::ssize(list_); ++item) {
        std::string& name = list_[item].name;
        name = names.take(nodes[item].size() == 1 ? teardown_.model.nodes[nodes[item].front()].name
                                                  : told_apart(guessed, bounds, item));
        if (std::erase(claims.dismissed, name) > 0) {
            extend(-1, shells_of(item));
        }
    }
    drop_empty();
}

Status Items::edit(std::span<const std::optional<Edit>> edits, const Claims& claims, const Origins& origins,
                   const std::function<int(const Group&)>& guess_kind) {
    std::vector<std::string> names;
    std::ranges::transform(list_, std::back_inserter(names), &Item::name);
    std::vector<bool> has_nodes(list_.size() + edits.size(), false);
    for (int index = 0; index < std::ssize(edits); ++index) {
        if (!edits[index]) {
            continue;
        }
        const Edit& edit = *edits[index];
        const std::string& name = subject_of(edit);
        auto item = static_cast<int>(std::ranges::find(list_, name, &Item::name) - list_.begin());
        if (edit.nodes.empty() && item == std::ssize(list_)) {
            return origins.error(name, "no " + noun_ + " is called " + in_quotes(name) +
                                           " and it has no nodes to make one of; " + advice_for(name, names));
        }
        if (!edit.nodes.empty()) {
            const Group shells =
                teardown_.select([&](const Shell& shell) { return claims.nodes[shell.node].role.*slot_ == index; });
            if (shells.empty() || has_nodes[item]) {
                return origins.error(name, "the " + noun_ + " " + in_quotes(name) +
                                               (shells.empty() ? " has no triangles; list nodes that hold meshes"
                                                               : " is described twice; give each its own name"));
            }
            if (item == std::ssize(list_)) {
                add(name, guess_kind(shells), {});
            }
            extend(-1, shells_of(item));
            extend(item, shells);
            list_[item].nodes = edit.nodes;
            has_nodes[item] = true;
        }
        list_[item].kind = edit.kind.value_or(list_[item].kind);
        list_[item].on = edit.on ? edit.on : list_[item].on;
    }
    return {};
}

void Items::describe(const Claims& claims) {
    drop_empty();
    std::vector<bool> stated;
    stated.reserve(claims.nodes.size());
    for (const Claim& claim : claims.nodes) {
        stated.push_back(claim.direct && (claim.plain || claim.role.*slot_ >= 0));
    }
    const auto nodes = find_nodes(stated);
    for (std::size_t item = 0; item < list_.size(); ++item) {
        if (list_[item].nodes.empty()) {
            for (const int node : nodes[item]) {
                list_[item].nodes.push_back(teardown_.model.nodes[node].name);
            }
        }
    }
}

void Items::drop_empty() {
    std::vector<Group> groups;
    groups.reserve(list_.size());
    for (int item = 0; item < std::ssize(list_); ++item) {
        groups.push_back(shells_of(item));
    }
    std::vector<Item> all = std::move(list_);
    list_.clear();
    for (std::size_t item = 0; item < all.size(); ++item) {
        if (!groups[item].empty()) {
            extend(static_cast<int>(list_.size()), groups[item]);
            list_.push_back(std::move(all[item]));
        }
    }
}

/// The topmost nodes that hold nothing else, not counting descendants that are `stated` to be something. Small items
/// go first, so that a mirror is stated by the time its door is looked at.
std::vector<std::vector<int>> Items::find_nodes(std::vector<bool> stated) const {
    const std::vector<Node>& nodes = teardown_.model.nodes;
    std::vector<std::pair<float, int>> order;
    order.reserve(list_.size());
    for (int item = 0; item < std::ssize(list_); ++item) {
        order.emplace_back(teardown_.area(shells_of(item)), item);
    }
    std::ranges::sort(order);
    const Group drawn = teardown_.drawn();
    std::vector<std::vector<int>> found(list_.size());
    const auto find = [&](int item) {
        std::vector<int> own(nodes.size(), 0);
        std::vector<int> foreign(nodes.size(), 0);
        for (const int shell : drawn) {
            ++(teardown_.shells[shell].role.*slot_ == item ? own : foreign)[teardown_.shells[shell].node];
        }
        int missing = std::accumulate(own.begin(), own.end(), 0);
        for (std::size_t node = nodes.size(); node-- > 0;) {
            if (const int parent = nodes[node].parent; parent >= 0 && !stated[node]) {
                own[parent] += own[node];
                foreign[parent] += foreign[node];
            }
        }
        for (int node = 0; node < std::ssize(nodes); ++node) {
            const int parent = nodes[node].parent;
            if (own[node] > 0 && foreign[node] == 0 && (parent < 0 || foreign[parent] > 0 || stated[node])) {
                found[item].push_back(node);
                missing -= own[node];
            }
        }
        found[item].resize(missing == 0 ? found[item].size() : 0);
        for (const int node : found[item]) {
            stated[node] = true;
        }
        return !found[item].empty();
    };
    // An item that is stated may uncover one that it is nested in.
    for (bool uncovered = true; uncovered;) {
        uncovered = false;
        for (const auto& [area, item] : order) {
            uncovered = (found[item].empty() && find(item)) || uncovered;
        }
    }
    return found;
}

std::string side_suffix(const Bounds& bounds) {
    if (std::abs(bounds.center().x) < 0.25F * bounds.size().x) {
        return "";
    }
    return bounds.center().x > 0.0F ? "_left" : "_right";
}

} // namespace crushform::rigging
