#include "support/scratch_folder.hpp"

#include <crushform/settings_file.hpp>

#include <gtest/gtest.h>

#include <map>

namespace crushform {
namespace {

const std::filesystem::path source_folder = CRUSHFORM_SOURCE_DIR;
const std::filesystem::path version_1 = source_folder / "tests/settings/fixtures/version-1.toml";

class SettingsFile : public testing::Test {
protected:
    /// Applies the text as game.toml. Returns the error without the file's folder, or nothing.
    std::string apply(std::string_view text, std::string_view profile = {}, Priority priority = Priority::project) {
        folder.write("game.toml", text);
        const Status status = apply_settings_file(settings, folder.path() / "game.toml", profile, priority);
        return status ? "" : status.error().message.substr(folder.path().string().size() + 1);
    }

    /// The channels that the loose-part collision in force blocks.
    [[nodiscard]] std::string blocked() const {
        std::string names;
        for (int channel = 0; const std::string_view name : collision_channel_names()) {
            if (settings.loose_part_collision().blocks(static_cast<CollisionChannel>(channel++))) {
                names += std::string{name} + " ";
            }
        }
        return names;
    }

    test::ScratchFolder folder;
    Settings settings;
};

TEST_F(SettingsFile, OfVersionOneIsStillRead) {
    const Status status = apply_settings_file(settings, version_1);
    ASSERT_TRUE(status) << status.error().message;
    const SettingValues& values = settings.values();
    EXPECT_EQ(values.default_profile, "arcade");
    EXPECT_EQ(values.atlas.width, 2048);
    EXPECT_EQ(values.atlas.height, 256);
    EXPECT_EQ(values.atlas.slot_width, 512);
    EXPECT_EQ(values.atlas.slot_height, 16);
    EXPECT_EQ(values.atlas.deform_data_offset, 2);
    EXPECT_EQ(values.contact.gap_s, 0.2F);
    EXPECT_EQ(values.contact.crash_window_s, 0.3F);
    EXPECT_EQ(values.contact.spike_ratio, 2.5F);
    EXPECT_EQ(values.contact.rest_speed_mps, 0.75F);
    EXPECT_FALSE(values.collision.deform);
    EXPECT_EQ(values.collision.defer_frames, 0);
    EXPECT_EQ(values.collision.rebuild_distance_cm, 3.0F);
    EXPECT_EQ(values.collision.rebuild_interval_s, 1.25F);
    EXPECT_EQ(values.collision.split_tolerance_cm, 2.5F);
    EXPECT_EQ(values.collision.max_pieces, 48);
    EXPECT_EQ(values.repair.auto_after_s, 30.0F);
    EXPECT_EQ(values.atlas.glass_data_offset, 20);
    EXPECT_EQ(values.glass.shard_system, "sparkle");
    const LoosePartSettings& parts = values.loose_parts;
    EXPECT_EQ((std::vector{parts.swing_kick_deg_s, parts.swing_damping, parts.swing_spring, parts.stop_bounciness,
                           parts.jolt_boost, parts.grace_s, parts.hold_margin_cm, parts.hold_lookahead_s, parts.rest_s,
                           parts.sink_s}),
              (std::vector<float>{45, 2, 3, 0.5F, 4, 5, 6, 0.25F, 7, 8}));
    EXPECT_EQ(parts.max_fallen, 9);
    EXPECT_EQ(blocked(), "world physics_bodies loose_parts vehicles ");
}

TEST_F(SettingsFile, TheExampleWorks) {
    const Status status = apply_settings_file(settings, source_folder / "examples/settings.toml", "handheld");
    ASSERT_TRUE(status) << status.error().message;
    EXPECT_EQ(settings.values().collision.max_pieces, 32);
}

TEST_F(SettingsFile, ADeviceProfileOutranksTheProjectButNotTheConsole) {
    ASSERT_TRUE(apply_settings_file(settings, version_1, "handheld"));
    ASSERT_TRUE(apply_settings_file(settings, version_1));
    EXPECT_EQ(settings.values().collision.max_pieces, 16);
    EXPECT_EQ(*settings.source("collision.max_pieces"), Priority::device_profile);
    EXPECT_EQ(*settings.source("contact.gap_s"), Priority::project);

    ASSERT_TRUE(settings.execute("collision.max_pieces 5"));
    ASSERT_TRUE(apply_settings_file(settings, version_1, "handheld"));
    EXPECT_EQ(settings.values().collision.max_pieces, 5);
}

TEST_F(SettingsFile, CanBeAppliedAtAnyPriority) {
    ASSERT_TRUE(settings.execute("collision.max_pieces 5"));
    EXPECT_EQ(apply("collision.max_pieces = 6", {}, Priority::console), "");
    EXPECT_EQ(settings.values().collision.max_pieces, 6);
}

TEST_F(SettingsFile, IsReadHoweverItWasSaved) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view{"[contact]\r\ngap_s = 2\r\n"}) {
        utf16 += {letter, '\0'};
    }
    for (const std::string& text : std::vector<std::string>{
             "contact.gap_s = 2", "\xEF\xBB\xBF[contact]\r\ngap_s = 2.0\r\n", "# Ma\xDF\r[contact]\rgap_s=2\r",
             "[Contact]\n\tGAP_S = 2e0 # two\n", "contact = { gap_s = +2 }", "\"contact.gap_s\" = 2", utf16}) {
        settings = {};
        EXPECT_EQ(apply(text), "");
        EXPECT_EQ(settings.values().contact.gap_s, 2.0F) << text;
    }
}

TEST_F(SettingsFile, MayBeEmpty) {
    EXPECT_EQ(apply(""), "");
}

TEST_F(SettingsFile, AMistakeNamesItsLineAndItsFix) {
    const std::map<std::string_view, std::string_view> errors{
        {"\n[colision]\ndeform = false",
         R"(game.toml:3: unknown key "colision.deform"; did you mean "collision.deform"?)"},
        {"[contact]\ngap_s = -1", "game.toml:2: contact.gap_s is out of range: -1; use 0.001 to 10 s"},
        {"contact.gap_s = \"0.2\"",
         R"(game.toml:1: contact.gap_s takes a number, not the text "0.2"; remove the quotes)"},
        {"contact.gap_s = 0,2", "game.toml:1: cannot read `contact.gap_s = 0,2`: a number has no comma; write 0.2"},
        {"contact.gap_s = nan", "game.toml:1: contact.gap_s takes a number, not nan"},
        {"[atlas]\ndefault_profile = \"arcade\"",
         R"(game.toml:2: unknown key "atlas.default_profile"; move default_profile above this table)"},
        {"[device_profile.tv]\natlas.width = 512",
         R"(game.toml:2: unknown key "device_profile"; did you mean "device_profiles"?)"},
        {"device_profiles = 1", "game.toml:1: device_profiles must be a table, such as [device_profiles.handheld]"},
        {"version = 2",
         "game.toml:1: this Crushform reads settings of version 1, not 2; update Crushform, or correct the version"},
        {"format = \"crushform-rig\"",
         R"(game.toml:1: this is not a settings file, whose format is "crushform-settings")"},
    };
    for (const auto& [text, message] : errors) {
        EXPECT_EQ(apply(text), message);
    }
}

TEST_F(SettingsFile, LoosePartsUseTheNamedCollisionProfileOrElseTheBuiltInOne) {
    ASSERT_EQ(apply("[collision_profiles.Ghost]\nblocks = ['Cameras']\nignores = ['world', 'vehicles']"), "");
    EXPECT_EQ(blocked(), "world vehicles ");
    ASSERT_TRUE(settings.execute("loose_parts.collision_profile ghost"));
    EXPECT_EQ(blocked(), "cameras vehicles ");
    ASSERT_TRUE(settings.execute("loose_parts.collision_profile nowhere"));
    EXPECT_EQ(blocked(), "world vehicles ");
}

TEST_F(SettingsFile, ADeviceProfileCanReplaceACollisionProfile) {
    const std::string_view text =
        "loose_parts.collision_profile = 'debris'\n[collision_profiles.debris]\nblocks = ['loose_parts']\n"
        "[device_profiles.tv.collision_profiles.debris]\nblocks = ['cameras']";
    ASSERT_EQ(apply(text), "");
    EXPECT_EQ(blocked(), "world loose_parts vehicles ");
    ASSERT_EQ(apply(text, "tv"), "");
    ASSERT_EQ(apply(text), "");
    EXPECT_EQ(blocked(), "world cameras vehicles ");
}

TEST_F(SettingsFile, AMistakeInACollisionProfileNamesItsLineAndItsFix) {
    const std::map<std::string_view, std::string_view> errors{
        {"blocks = ['charcters']",
         R"(game.toml:2: collision_profiles.a.blocks cannot be "charcters"; did you mean "characters"?)"},
        {"block = ['world']", R"(game.toml:2: unknown key "collision_profiles.a.block"; did you mean "blocks"?)"},
        {"blocks = 'world'",
         R"(game.toml:2: collision_profiles.a.blocks takes a list, such as ["world", "characters"])"},
        {"blocks = ['world']\nignores = ['world']",
         R"(game.toml:3: collision_profiles.a both blocks and ignores "world"; keep one of the two)"},
    };
    for (const auto& [text, message] : errors) {
        EXPECT_EQ(apply("[collision_profiles.a]\n" + std::string{text}), message);
    }
    EXPECT_EQ(apply("[collision_profiles]\nblocks = ['world']"),
              "game.toml:2: collision_profiles.blocks must be a table, such as [collision_profiles.debris]");
}

TEST_F(SettingsFile, AKeySetUnderTwoNamesIsRefused) {
    EXPECT_TRUE(apply("collision.deform = true\nCrushform.Collision.Deform = false")
                    .starts_with("game.toml:2: collision.deform is already set at "));
}

TEST_F(SettingsFile, AMistakeInAnUnusedDeviceProfileIsFoundAndChangesNothing) {
    EXPECT_EQ(apply("contact.gap_s = 1\n[device_profiles.tv]\natlas.widht = 512"),
              R"(game.toml:3: unknown key "atlas.widht"; did you mean "atlas.width"?)");
    EXPECT_EQ(*settings.source("contact.gap_s"), Priority::by_default);
}

TEST_F(SettingsFile, AnUnknownDeviceProfileListsTheKnownOnes) {
    EXPECT_EQ(apply("[device_profiles.tv]\n[device_profiles.phone]", "desk"),
              R"(game.toml: unknown device profile "desk"; the file has "tv", "phone")");
}

TEST_F(SettingsFile, CutOffAnywhereItIsReadOrRefusedByName) {
    const std::string text = test::read_text(version_1);
    for (std::size_t size = 0; size < text.size(); ++size) {
        const std::string error = apply(text.substr(0, size));
        EXPECT_TRUE(error.empty() || error.starts_with("game.toml:")) << error;
    }
}

} // namespace
} // namespace crushform
