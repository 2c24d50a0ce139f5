#include "rigging/wheels/search.hpp"

#include "rigging/wheels/disc.hpp"

#include <algorithm>

namespace crushform::rigging {
namespace {

struct Wheel {
    Disc disc;
    Group shells;
};

bool could_stand_on_road(const Bounds& thing, const Bounds& vehicle) {
    const Vec3 size = thing.size();
    const float length = vehicle.size().z;
    return size.y > 0.04F * length && size.y < 0.5F * length && thing.min.y < vehicle.min.y + 0.25F * size.y &&
           size.z > 0.6F * size.y && size.z < 1.5F * size.y && size.x < 1.4F * size.y &&
           size.x < 0.5F * vehicle.size().x;
}

/// Round shells and round nodes at the bottom of the vehicle, largest first.
std::vector<Wheel> find_tires(const Teardown& teardown, const Group& candidates, const std::vector<Group>& subtrees) {
    const Bounds vehicle = teardown.bounds(teardown.drawn());
    std::vector<Wheel> tires;
    const auto consider = [&](const Group& group) {
        if (!group.empty() && could_stand_on_road(teardown.bounds(group), vehicle)) {
            if (const Disc disc = fit_disc(teardown.points(group)); disc.is_wheel) {
                tires.push_back({disc, group});
            }
        }
    };
    for (const int shell : candidates) {
        consider({shell});
    }
    // A tire may be made of pieces that are not round by themselves, such as the blocks of its tread.
    for (const Group& subtree : subtrees) {
        if (subtree.size() > 1) {
            consider(subtree);
        }
    }
    std::ranges::stable_sort(tires, std::greater{}, [](const Wheel& tire) { return tire.disc.radius; });
    return tires;
}

/// Makes one wheel of a tire's tread and walls, its rim, and twin tires.
std::vector<Wheel> join_coaxial(const std::vector<Wheel>& tires) {
    std::vector<Wheel> wheels;
    for (const Wheel& tire : tires) {
        const auto same = std::ranges::find_if(wheels, [&](const Wheel& wheel) {
            const Vec3 offset = wheel.disc.to_local(tire.disc.center);
            return distance_from_axle(offset) < 0.3F * wheel.disc.radius &&
                   std::abs(offset.x) < 0.5F * (wheel.disc.width + tire.disc.width) + 0.25F * wheel.disc.radius;
        });
        if (same == wheels.end()) {
            wheels.push_back(tire);
            continue;
        }
        Disc& disc = same->disc;
        const float offset = disc.to_local(tire.disc.center).x;
        const float low = std::min(-0.5F * disc.width, offset - 0.5F * tire.disc.width);
        const float high = std::max(0.5F * disc.width, offset + 0.5F * tire.disc.width);
        disc.center += Vec3{0.5F * (low + high), 0.0F, 0.0F} * disc.straighten;
        disc.width = high - low;
        same->shells.insert(same->shells.end(), tire.shells.begin(), tire.shells.end());
    }
    return wheels;
}

bool are_a_pair(const Disc& left, const Disc& right, const Bounds& vehicle) {
    const Vec3 apart = left.center - right.center;
    return apart.x > 0.25F * vehicle.size().x && std::abs(apart.z) < 0.6F * left.radius &&
           std::abs(left.radius - right.radius) < 0.15F * left.radius;
}

/// A lone wheel is a spare, unless the vehicle could not stand without it.
std::vector<Wheel> keep_pairs(std::vector<Wheel> wheels, const Bounds& vehicle) {
    std::ranges::stable_sort(wheels, std::greater{}, [](const Wheel& wheel) { return wheel.disc.center.z; });
    std::vector<bool> paired(wheels.size(), false);
    std::vector<Wheel> kept;
    for (std::size_t left = 0; left < wheels.size(); ++left) {
        for (std::size_t right = 0; right < wheels.size() && !paired[left]; ++right) {
            if (!paired[right] && are_a_pair(wheels[left].disc, wheels[right].disc, vehicle)) {
                paired[left] = paired[right] = true;
                kept.insert(kept.end(), {wheels[left], wheels[right]});
            }
        }
    }
    for (std::size_t lone = 0; lone < wheels.size() && kept.size() == 2; ++lone) {
        const Disc& disc = wheels[lone].disc;
        const float ahead = disc.center.z - kept.front().disc.center.z;
        if (!paired[lone] && std::abs(ahead) > 0.3F * vehicle.size().z && disc.radius > 0.7F * kept[0].disc.radius) {
            kept.insert(ahead > 0.0F ? kept.begin() : kept.end(), wheels[lone]);
        }
    }
    return kept;
}

bool lies_inside(const Teardown& teardown, const Group& group, const Disc& disc, float radius, float half_width) {
    const Bounds around = grown({disc.center, disc.center}, Vec3{radius + half_width});
    return contains(around, teardown.bounds(group)) &&
           std::ranges::all_of(teardown.points(group), [&](const Vec3& point) {
               const Vec3 local = disc.to_local(point);
               return std::abs(local.x) <= half_width && distance_from_axle(local) <= radius;
           });
}

} // namespace

std::vector<Group> find_wheels(const Teardown& teardown, const Group& candidates) {
    const std::vector<Group> subtrees = teardown.subtrees(candidates);
    const std::vector<Wheel> tires = join_coaxial(find_tires(teardown, candidates, subtrees));
    std::vector<Group> wheels;
    for (auto [disc, shells] : keep_pairs(tires, teardown.bounds(teardown.drawn()))) {
        const float half_width = 0.5F * disc.width;
        // What the artist put in the tire's node, or beside it, may stick out further than a stranger may.
        bool has_own_node = false;
        for (int node = teardown.shells[shells.front()].node; node >= 0; node = teardown.model.nodes[node].parent) {
            if (!lies_inside(teardown, subtrees[node], disc, 1.1F * disc.radius, half_width + disc.radius)) {
                break;
            }
            shells.insert(shells.end(), subtrees[node].begin(), subtrees[node].end());
            has_own_node = true;
        }
        for (const int index : candidates) {
            const Shell& shell = teardown.shells[index];
            const bool on_axle = distance_from_axle(disc.to_local(shell.centroid)) < 0.1F * disc.radius;
            const float reach = half_width + (on_axle ? 0.3F : 0.08F) * disc.radius;
            // An artist who gave the wheel a node left nothing of it in the body's.
            if (lies_inside(teardown, {index}, disc, 1.03F * disc.radius, reach) &&
                (!has_own_node || teardown.bounds(subtrees[shell.node]).size().y <= 2.2F * disc.radius)) {
                shells.push_back(index);
            }
        }
        wheels.push_back(std::move(shells));
    }
    return wheels;
}

} // namespace crushform::rigging
