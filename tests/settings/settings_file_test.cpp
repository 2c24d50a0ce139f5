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
