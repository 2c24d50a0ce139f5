#include "rigging/wheels/mounting.hpp"

#include "rigging/wheels/arches.hpp"
#include "rigging/wheels/disc.hpp"
#include "rigging/wheels/search.hpp"
#include "rigging/wheels/stock_wheel.hpp"
#include "rigging/wheels/tires.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace crushform::rigging {
namespace {

/// `wheel_front_left` and so on; the axles between the first and the last are `middle`.
std::string name_by_place(const Bounds& wheel, const Bounds& all) {
    const float tolerance = 0.5F * wheel.size().z;
    const char* axle = wheel.max.z > all.max.z - tolerance   ? "front"
                       : wheel.min.z < all.min.z + tolerance ? "rear"
                                                             : "middle";
    const Vec3 middle{all.center().x, 0.0F, 0.0F};
    return std::string{"wheel_"} + axle + side_suffix({wheel.min - middle, wheel.max - middle});
}

/// Adds an axle at each end that has no wheel. Returns what to tell the user.
std::string supply_wheels(const Teardown& teardown, std::vector<Mount>& mounts) {
    const auto has_wheel_at = [&](float end) {
        return std::ranges::any_of(mounts, [&](const Mount& mount) { return mount.wheel.center.z * end > 0.0F; });
    };
    const std::array missing{!has_wheel_at(1.0F), !has_wheel_at(-1.0F)};
    if (!missing[0] && !missing[1]) {
        return {};
    }
    const std::optional<WheelDef> like = mounts.empty() ? std::nullopt : std::optional{mounts.front().wheel};
    UniqueNames names;
    for (const Mount& mount : mounts) {
        names.take(mount.wheel.name);
    }
    const SuppliedWheels supplied = place_wheels(teardown);
    for (std::size_t i = 0; i < supplied.wheels.size(); ++i) {
        WheelDef wheel = supplied.wheels[i];
        if (like) {
            wheel = {wheel.name, {wheel.center.x, like->center.y, wheel.center.z}, like->radius_m, like->width_m};
        }
        if (missing[i / 2]) {
            wheel.name = names.take(wheel.name);
            mounts.push_back({.wheel = wheel});
        }
    }
    return std::string{like ? "Wheels were found at one end only, so 2" : "No road wheels were found, so 4"} +
           " wheels were supplied" + (supplied.in_arches ? " in the arches" : "") +
           "; if the model has its own, name their nodes in a rig file.";
}

Status apply_measures(std::vector<Mount>& mounts, const WheelOverride& given, const Origins& origins) {
    const std::string name = given.name.empty() && !given.nodes.empty() ? given.nodes.front() : given.name;
    auto mount = std::ranges::find(mounts, name, [](const Mount& each) { return each.wheel.name; });
    if (mount == mounts.end() && (!given.center || name.empty())) {
        std::vector<std::string> names;
        std::ranges::transform(mounts, std::back_inserter(names), [](const Mount& each) { return each.wheel.name; });
        return origins.error(name, "no wheel is called " + in_quotes(name) +
                                       ", and a new one needs nodes, or a name and a center; " +
                                       advice_for(name, names));
    }
    if (mount == mounts.end()) {
        const WheelDef& like = mounts.front().wheel;
        mount = mounts.insert(mounts.end(), Mount{.wheel = {name, *given.center, like.radius_m, like.width_m}});
    }
    WheelDef& wheel = mount->wheel;
    wheel.center = given.center.value_or(wheel.center);
    wheel.radius_m = given.radius_m.value_or(wheel.radius_m);
    wheel.width_m = given.width_m.value_or(wheel.width_m);
    WheelOverride& reading = mount->reading;
    reading = {.center = given.center ? given.center : reading.center,
               .radius_m = given.radius_m ? given.radius_m : reading.radius_m,
               .width_m = given.width_m ? given.width_m : reading.width_m,
               .steered = given.steered ? given.steered : reading.steered,
               .rim_radius_m = given.rim_radius_m ? given.rim_radius_m : reading.rim_radius_m};
    return {};
}

Mat4 placement_of(const Disc& disc, const WheelDef& wheel) {
    const Vec3 stretch{wheel.width_m / disc.width, Vec2{wheel.radius_m / disc.radius}};
    return glm::scale(glm::translate(Mat4{1.0F}, wheel.center), stretch) *
           glm::translate(Mat4{disc.straighten}, -disc.center);
}

} // namespace

Status label_wheels(Teardown& teardown, Items& wheels, Claims& claims, const RigOverrides& overrides,
                    const Origins& origins) {
    const auto candidates = [&] { return teardown.select([](const Shell& shell) { return !shell.plain; }); };
    std::vector<Group> found = find_wheels(teardown, candidates());
    if (found.size() < 4) {
        cut_out_wheels(teardown, candidates());
        found = find_wheels(teardown, candidates());
    }
    Group all;
    for (const Group& wheel : found) {
        all.insert(all.end(), wheel.begin(), wheel.end());
    }
    for (const Group& wheel : found) {
        wheels.add(name_by_place(teardown.bounds(wheel), teardown.bounds(all)), 0, wheel);
    }
    wheels.settle(claims);
    // Parts, panes and lights are taken away only now, so that stating them does not change the search.
    wheels.extend(-1, teardown.select([&](const Shell& shell) {
        const Claim& claim = claims.nodes[shell.node];
        return claim.use && claim.role.wheel < 0;
    }));

    // Those without nodes keep their place in the list, to which claims point, but wait until wheels are mounted.
    std::vector<std::optional<Edit>> edits;
    edits.reserve(overrides.wheels.size());
    for (const WheelOverride& wheel : overrides.wheels) {
        edits.push_back(wheel.nodes.empty() ? std::nullopt : std::optional{Edit{wheel.name, wheel.nodes}});
    }
    const Status status = wheels.edit(edits, claims, origins, [](const Group&) { return 0; });
    wheels.describe(claims);
    return status;
}

Result<std::vector<Mount>> mount_wheels(Teardown& teardown, const Items& wheels, const RigOverrides& overrides,
                                        const Origins& origins) {
    std::vector<Mount> mounts;
    std::vector<Disc> discs;
    std::vector<float> rims;
    for (const Item& item : wheels.list()) {
        const Group shells = wheels.shells_of(static_cast<int>(discs.size()));
        const Disc& disc = discs.emplace_back(measure_wheel(teardown, shells));
        rims.push_back(measure_rim(teardown, shells, disc));
        mounts.push_back({.wheel = {item.name, disc.center, disc.radius, disc.width}});
    }
    const std::string warning = supply_wheels(teardown, mounts);
    const std::size_t guessed = mounts.size();

    float ground_y = std::numeric_limits<float>::max();
    for (const Mount& mount : mounts) {
        ground_y = std::min(ground_y, mount.wheel.center.y - mount.wheel.radius_m);
    }
    teardown.transform(glm::translate(Mat4{1.0F}, {0.0F, -ground_y, 0.0F}));
    for (Mount& mount : mounts) {
        mount.wheel.center.y -= ground_y;
    }
    for (const WheelOverride& given : overrides.wheels) {
        if (const Status status = apply_measures(mounts, given, origins); !status) {
            return status.error();
        }
    }
    // Enough wheels of the user's own take the place of the supplied ones.
    if (discs.size() + mounts.size() - guessed >= 3 && mounts.size() > guessed) {
        mounts.erase(mounts.begin() + std::ssize(discs), mounts.begin() + static_cast<std::ptrdiff_t>(guessed));
    } else if (!warning.empty()) {
        teardown.warnings.push_back(warning);
    }

    const float front_z =
        std::ranges::max(mounts, {}, [](const Mount& mount) { return mount.wheel.center.z; }).wheel.center.z;
    for (std::size_t i = 0; i < mounts.size(); ++i) {
        Mount& mount = mounts[i];
        mount.wheel.steered = mount.reading.steered.value_or(mount.wheel.center.z > front_z - mount.wheel.radius_m);
        mount.reading.name = mount.wheel.name;
        mount.reading.steered = mount.wheel.steered;
        const float rim = i < discs.size() ? rims[i] : stock_rim;
        mount.wheel.rim_radius_m = mount.reading.rim_radius_m.value_or(rim * mount.wheel.radius_m);
        if (i < discs.size()) {
            discs[i].center.y -= ground_y;
            mount.placement = placement_of(discs[i], mount.wheel);
            mount.reading.nodes = wheels.list()[i].nodes;
        }
    }
    return mounts;
}

} // namespace crushform::rigging
