// Scratches, dirt and tires.

#include "c/call.hpp"

namespace crushform::c {

inline void twin(Import& each, const CfDirtPlace& c, DirtPlace& own) {
    std::optional<Vec3> center;
    each(c.side, own.side).maybe(c.has_spot, c.spot_center, center);
    if (center) {
        each(c.spot_radius_m, own.spot.emplace(DirtPlace::Spot{*center}).radius_m);
    }
}

void twin(auto& each, Is<CfWeather> auto& c, auto& own) {
    each(c.rain, own.rain)(c.snowfall, own.snowfall);
}

inline void twin(Export& each, CfWheelStatus& c, const WheelStatus& own) {
    each(c.pose, own.pose)(c.radius_m, own.radius_m)(c.grip, own.grip)(c.speed_mps, own.speed_mps)(c.dirt, own.dirt);
    each(c.punctured, own.punctured);
    if (own.surface != nullptr) {
        each(c.surface, *own.surface);
    }
}

namespace {

DirtPlace read_place(Call& call, const CfDirtPlace* place) {
    return place != nullptr ? call.value<DirtPlace>(*place, "place") : DirtPlace{};
}

} // namespace
} // namespace crushform::c

using namespace crushform;
using namespace crushform::c;

CfDirtPlace cf_default_dirt_place() {
    return {.side = CF_UNSET, .spot_radius_m = DirtPlace::Spot{}.radius_m};
}

CfResult cf_body_get_scratches(CfBody body, CfZone side, float* coverage) {
    BodyCall call{__func__, body};
    return call.get(coverage, &World::scratches, call.value<Zone>(side, "side"));
}

CfResult cf_body_get_scratches_at(CfBody body, CfVec3 rest, float* coverage) {
    BodyCall call{__func__, body};
    return call.get(coverage, &World::scratches_at, call.value<Vec3>(rest, "rest"));
}

CfResult cf_body_get_dirt(CfBody body, CfZone side, CfDirtAmounts* dirt) {
    BodyCall call{__func__, body};
    return call.get(dirt, &World::dirt, call.value<Zone>(side, "side"));
}

CfResult cf_body_get_dirt_at(CfBody body, CfVec3 rest, CfDirtAmounts* dirt) {
    BodyCall call{__func__, body};
    return call.get(dirt, &World::dirt_at, call.value<Vec3>(rest, "rest"));
}

CfResult cf_body_wash(CfBody body, CfDirtChannel channel, float amount, const CfDirtPlace* place) {
    BodyCall call{__func__, body};
    return call.change(&World::wash, read_place(call, place), call.value<float>(amount, "amount"),
                       call.value<std::optional<DirtChannel>>(channel, "channel"));
}

CfResult cf_body_fill_dirt(CfBody body, CfDirtChannel channel, float level, const CfDirtPlace* place) {
    BodyCall call{__func__, body};
    return call.change(&World::fill_dirt, call.value<DirtChannel>(channel, "channel"),
                       call.value<float>(level, "level"), read_place(call, place));
}

CfResult cf_body_add_dirt(CfBody body, CfDirtChannel channel, float amount, const CfDirtPlace* place) {
    BodyCall call{__func__, body};
    return call.change(&World::add_dirt, call.value<DirtChannel>(channel, "channel"),
                       call.value<float>(amount, "amount"), read_place(call, place));
}

CfResult cf_world_set_weather(CfWorld world, const CfWeather* weather) {
    WorldCall call{__func__, world};
    const auto own = call.read<Weather>(weather, "weather");
    return call.run([&] { call.world().set_weather(own); });
}

CfResult cf_world_get_weather(CfWorld world, CfWeather* weather) {
    WorldCall call{__func__, world};
    return call.give(weather, [&] { return call.world().weather(); });
}

CfResult cf_body_get_wheel(CfBody body, int32_t wheel, CfWheelStatus* status) {
    BodyCall call{__func__, body};
    return call.get(status, &World::wheel, call.wheel(wheel));
}

CfResult cf_body_get_wheel_mount(CfBody body, int32_t wheel, CfPose* mount) {
    BodyCall call{__func__, body};
    return call.get(mount, &World::wheel_mount, call.wheel(wheel));
}

CfResult cf_body_puncture(CfBody body, int32_t wheel) {
    BodyCall call{__func__, body};
    return call.change(&World::puncture, call.wheel(wheel));
}
