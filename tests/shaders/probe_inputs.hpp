#pragma once

#include "gl/pixels.hpp"
#include "support/block_car.hpp"

namespace crushform::test {

/// A texture in floats, which every host can take.
struct FloatTexture {
    int width = 0;
    int height = 0;
    std::vector<Vec4> texels = std::vector<Vec4>(width * height, Vec4{0.0F});

    Vec4& at(int x, int y) { return texels[y * width + x]; }
};

/// A car whose left side is dented twice, scraped, cracked and dirty, and the six textures of probe.glsl for it.
class ProbeInputs {
public:
    ProbeInputs() {
        Settings settings;
        // No offset is the default, and the atlas has two rows of two slots.
        for (const char* line :
             {"atlas.width 512", "atlas.height 16", "atlas.glass_data_offset 20", "atlas.deform_data_offset 1",
              "atlas.tire_data_offset 1", "atlas.wheel_data_offset 33", "dirt.layer_order most_recent_on_top"}) {
            must(settings.execute(line));
        }
        must(world.set_settings(settings));
        RigDef def = block_def();
        def.panes.push_back({.name = "pane", .bounds = {{0.8F, 0.3F, -1.5F}, {0.9F, 1.3F, 1.5F}}, .laminated = true});
        const auto rig = block_rig(def);
        for (int other = 0; other < 3; ++other) {
            world.wreck(must(world.add_body(rig)), other);
        }
        car = must(world.add_body(rig, {.controls = {.glass = false}}));
        world.dent(car, pole_impact(crash_energy_j(20), -1.0F));
        take_patches();
        textures[previous_dents] = textures[0];
        write_row(2, world.deform_data(car), atlas().deform_data_offset);
        damage_further();
        take_patches();
        write_row(0, world.deform_data(car), atlas().deform_data_offset);
        write_row(0, world.glass_data(car, 0), atlas().glass_data_offset);
        write_row(1, world.tire_data(car, 0), atlas().tire_data_offset);
        write_row(1, world.wheel_data(car, 0), atlas().wheel_data_offset);
        textures[data].at(0, 3) = world.dirt_stacking().base;
        textures[data].at(1, 3).x = world.dirt_stacking().by_freshness;
    }

    [[nodiscard]] const AtlasSettings& atlas() const { return world.settings().values().atlas; }

    static constexpr int previous_dents = 4;
    static constexpr int data = 5;
    World world;
    BodyId car;
    std::array<FloatTexture, 6> textures{{{512, 16}, {512, 16}, {512, 16}, {512, 16}, {512, 16}, {36, 4}}};

private:
    void damage_further() {
        world.dent(car, pole_impact(crash_energy_j(35), 0.6F));
        for (const float z : {-0.9F, -0.2F, 0.5F, 1.2F}) {
            world.crack_pane(car, 0, {0.85F, 0.8F, z});
        }
        const std::array<TireContact, 2> ground{
            {{.point = {0.8F, 0.0F, 1.4F}}, {{0.8F, 0.08F, 1.55F}, glm::normalize(Vec3{0, 2, -1}), 0.03F}}};
        std::array<WheelReport, 4> wheels;
        wheels.fill({.pose = {.position = {0.8F, 0.33F, 1.4F}}, .contacts = ground, .load_n = 9000.0F});
        for (int step = 0; step < 12; ++step) {
            const bool is_level = step < 6;
            const Bounds touched{{0.5F, 0.2F, is_level ? -2.0F : -0.5F}, {1.0F, 1.3F, is_level ? 0.0F : 2.0F}};
            const Vec3 slide_mps = is_level ? Vec3{0, 0, 10} : Vec3{0, 6, -8};
            const Contact contact{7, {}, {touched.center(), {-1, 0, 0}}, 2000.0F, 10.0F, slide_mps, touched};
            world.report_contacts(car, {&contact, 1});
            world.report_wheels(car, wheels);
            world.step(0.05F);
        }
        for (const auto& [channel, z] : {std::pair{DirtChannel::snow, -1.3F},
                                         {DirtChannel::mud, -0.2F},
                                         {DirtChannel::dust, 1.2F},
                                         {DirtChannel::wet, 0.6F}}) {
            world.add_dirt(car, channel, 0.8F, {.spot = DirtPlace::Spot{{0.9F, 0.6F, z}, 1.4F}});
        }
    }

    void take_patches() {
        for (const AtlasPatch& patch : world.take_atlas_patches()) {
            const int channels = patch.layer == AtlasLayer::scratches ? 2 : 4;
            for (int at = 0; at < std::ssize(patch.texels); ++at) {
                const int texel = at / channels;
                textures[static_cast<int>(patch.layer)].at(patch.x + texel % patch.width,
                                                           patch.y + texel / patch.width)[at % channels] =
                    static_cast<float>(patch.texels[at]) / 255;
            }
        }
    }

    void write_row(int row, std::span<const float> floats, int offset) {
        for (const float value : floats) {
            textures[data].at(offset++, row).x = value;
        }
    }
};

} // namespace crushform::test
