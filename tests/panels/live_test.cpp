#include "sandbox/live/live_car.hpp"
#include "sandbox/live/live_settings.hpp"
#include "test_game.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace crushform::test {
namespace {

using sandbox::LiveCar;
using sandbox::LiveSettings;
namespace fs = std::filesystem;

void settle(LiveSettings& live) {
    live.poll();
    live.poll();
}

void settle(LiveCar& live) {
    live.poll();
    live.poll();
    while (live.is_rigging()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
        live.each_frame();
    }
}

TEST(FileWatch, TellsOnceOfASaveByRenamingAndNotOfItsSteps) {
    const ScratchFolder folder;
    const fs::path path = folder.path() / "a.toml";
    folder.write(path, "one");
    sandbox::FileWatch watch{{path}};
    folder.write("draft", "two");
    fs::last_write_time(folder.path() / "draft", fs::last_write_time(path));
    EXPECT_FALSE(watch.poll());
    fs::remove(path);
    EXPECT_FALSE(watch.poll());
    fs::rename(folder.path() / "draft", path);
    EXPECT_FALSE(watch.poll());
    EXPECT_TRUE(watch.poll());
    EXPECT_FALSE(watch.poll());
}

TEST(Reloading, SettingsFollowTheirFileUnderTheConsolesValuesAndSurviveAMistake) {
    TestGame game{"car.glb"};
    LiveSettings live{game};
    const SettingValues& values = game.world().settings().values();
    ASSERT_TRUE(live.set(std::array{Assignment{"contact.gap_s", 0.5}}));
    game.folder.write("game.toml", "contact.gap_s = 0.2\ncontact.spike_ratio = 3\ncollision.max_pieces = 9\n");
    settle(live);
    EXPECT_EQ(Vec3(values.contact.gap_s, values.contact.spike_ratio, values.collision.max_pieces), Vec3(0.5F, 3, 9));

    for (const auto& [text, cause] : {std::pair{"contact.spike_ratio = 4\ncontact.gap = 1\n", "game.toml:2: "},
                                      {"contact.spike_ratio = 4\natlas.slot_width = 8\n", "game.toml: rig"}}) {
        game.folder.write("game.toml", text);
        settle(live);
        EXPECT_TRUE(game.error.starts_with(cause)) << game.error;
        EXPECT_EQ(live.fault(), game.error);
        EXPECT_EQ(values.contact.spike_ratio, 3.0F);
    }
    ASSERT_TRUE(live.reset("contact.gap_s"));
    EXPECT_EQ(values.contact.gap_s, 0.2F);

    game.folder.write("game.toml", "contact.spike_ratio = 5\n");
    settle(live);
    EXPECT_EQ(live.fault(), "");
    EXPECT_EQ(Vec3(values.contact.gap_s, values.contact.spike_ratio, values.collision.max_pieces), Vec3(0.1F, 5, 96));
}

TEST(Tuning, SettingsThatANetworkGameSharesAreRefusedDuringOne) {
    TestGame game{"car.glb"};
    game.role = sandbox::Network::Role::guest;
    LiveSettings live{game};
    EXPECT_TRUE(
        live.set(std::array{Assignment{"contact.gap_s", 0.5}}).error().message.starts_with("contact.gap_s is shared"));
    EXPECT_FALSE(run_console_line(game, "Crushform.Collision.Deform 0"));
    EXPECT_TRUE(game.world().settings().collision_deform());
    EXPECT_TRUE(run_console_line(game, "Crushform.Dents.MaxBodies 3"));
}

TEST(Reloading, AMistakeInALookIsNamedUntilItIsMended) {
    TestGame game{"car.glb"};
    LiveSettings live{game};
    const std::string good = "void look(inout vec3 Base_Color) {\n    Base_Color.r = 1.0;\n}\n";
    game.folder.write("red.glsl", good);
    ASSERT_TRUE(live.set(std::array{Assignment{"look.body_dirt", "red.glsl"}}));
    settle(live);
    game.folder.write("red.glsl", "void look(inout vec3 Base_Color) {\n    Base_Color.r = oops;\n}\n");
    settle(live);
    EXPECT_TRUE(live.fault().starts_with("red.glsl:2")) << live.fault();
    game.folder.write("red.glsl", good);
    settle(live);
    EXPECT_EQ(live.fault(), "");
    EXPECT_EQ(game.note, "Reloaded the looks");
}

TEST(Reloading, TheCarFollowsItsRigFileAndTakesTuningBackIntoIt) {
    TestGame game{"car.toml", "model = 'car.glb'\n"};
    LiveCar live{game};
    game.folder.write("car.toml", "model = 'car.glb'\nmass_kg = 900 # light\n");
    settle(live);
    game.folder.write("car.toml", "model = 'car.glb'\nmass_kg = heavy\n");
    settle(live);
    EXPECT_TRUE(live.fault().starts_with("car.toml:2: ")) << live.fault();
    EXPECT_EQ(game.def().mass_kg, 900.0F);
    ASSERT_TRUE(live.tune({.profile = *find_profile("arcade")}));
    settle(live);
    EXPECT_TRUE(live.is_tuned()) << "it waits for the file to be mended";

    const std::string mended = "model = 'car.glb'\nmass_kg = 950 # light\n";
    const std::string part = game.def().parts.at(0).name;
    game.folder.write("car.toml", mended);
    EXPECT_FALSE(live.tune({.parts = {{.name = part, .mass_kg = -1.0F}}}));
    ASSERT_TRUE(live.tune({.parts = {{.name = part, .mass_kg = 7.0F}}}));
    settle(live);
    EXPECT_EQ(Vec2(game.def().mass_kg, *game.def().parts[0].mass_kg), Vec2(950, 7));
    EXPECT_EQ(game.folder.read("car.toml"), mended);
    ASSERT_TRUE(live.save());
    EXPECT_EQ(game.folder.read("car.toml"), mended + "\n[[part]]\nname = \"" + part + "\"\nmass_kg = 7.0\n");
}

TEST(Tuning, OfOneFieldKeepsAnEditOfAnotherInTheFile) {
    const std::string head = "model = 'car.glb'\n[profile]\n";
    TestGame game{"car.toml", head + "buckling = 1\n"};
    LiveCar live{game};
    ASSERT_TRUE(live.tune({Profile{.skirt_m = 2.0F}}));
    game.folder.write("car.toml", head + "buckling = 0.5\n");
    settle(live);
    ASSERT_TRUE(live.save());
    EXPECT_EQ(game.folder.read("car.toml"), head + "buckling = 0.5\nskirt_m = 2.0\n");
}

TEST(Tuning, OfABareModelGoesIntoANewFileThatGivesTheSameCar) {
    TestGame game{"car.glb", "somebody's notes"};
    LiveCar live{game};
    const Vec3 pin = *game.def().parts.at(1).pin + Vec3{0, 0.1F, 0};
    ASSERT_TRUE(live.tune({*find_profile("arcade"), {{.name = game.def().parts[1].name, .pin = pin}}}));
    EXPECT_FALSE(live.save());
    settle(live);
    const Vec3 latch = *game.def().parts[1].latch;
    EXPECT_EQ(*live.save(), "car-2.toml");
    settle(live);
    EXPECT_EQ(game.folder.read("car.toml"), "somebody's notes");
    EXPECT_EQ(game.sources().car, "car-2.toml");
    EXPECT_FALSE(live.is_tuned());
    EXPECT_EQ(game.world().profile(game.player().body).name, "arcade");
    EXPECT_EQ(*game.def().parts[1].pin, pin);
    EXPECT_EQ(*game.def().parts[1].latch, latch);
}

TEST(Tuning, IsForgottenWithItsCarAndTheBuiltInOneSavesToTheWorkingFolder) {
    TestGame game{"car.glb"};
    LiveCar live{game};
    ASSERT_TRUE(live.tune({*find_profile("arcade")}));
    ASSERT_TRUE(game.swap_vehicle(*load_vehicle(SEDAN_FILE, game.sources().overrides), SEDAN_FILE));
    settle(live);
    EXPECT_FALSE(game.def().profile);
    EXPECT_EQ(live.destination(), "sedan.toml");
}

} // namespace
} // namespace crushform::test
