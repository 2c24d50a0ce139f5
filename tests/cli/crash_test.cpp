#include <crushform/assets.hpp>

#include "cli/program.hpp"
#include "support/gltf_validator.hpp"

#include <nlohmann/json.hpp>

namespace crushform::test {
namespace {

class Crash : public ProgramTest {
protected:
    /// Runs a crash without pictures, and returns its report.
    nlohmann::json crash(const std::string& out, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(), {"crash", "--no-images", "--out", out});
        EXPECT_TRUE(succeeded(run(arguments)));
        return nlohmann::json::parse(folder.read(out + "/report.json"));
    }
};

TEST_F(Crash, ReportsTheCrushThatLiesBetweenItsTwoModels) {
    const nlohmann::json report = crash("a/b");
    const Model before = import_model(folder.path() / "a/b/before.glb")->model;
    const Model after = import_model(folder.path() / "a/b/after.glb")->model;
    ASSERT_EQ(before.meshes.size(), after.meshes.size());
    float crush_m = 0.0F;
    for (std::size_t i = 0; i < before.meshes.size(); ++i) {
        ASSERT_EQ(before.nodes[before.meshes[i].node].name, after.nodes[after.meshes[i].node].name);
        ASSERT_EQ(before.meshes[i].indices, after.meshes[i].indices);
        for (std::size_t v = 0; v < before.meshes[i].positions.size(); ++v) {
            crush_m = std::max(crush_m, glm::distance(before.meshes[i].positions[v], after.meshes[i].positions[v]));
        }
    }
    EXPECT_GT(crush_m, 0.40F);
    EXPECT_LT(crush_m, 0.55F);
    EXPECT_NEAR(report.at("crush_mm").get<float>(), 1000 * crush_m, 1);
    EXPECT_EQ(report.at("scenario"), "wall");
    EXPECT_EQ(report.at("speed_kmh"), 56);
    EXPECT_EQ(report.at("mass_kg"), 1700);
    EXPECT_GT(report.at("pulse").at("stop_ms"), 40);
    EXPECT_LT(report.at("collider").at("error_mm"), 40);
    EXPECT_EQ(crash("again").at("state_hash"), report.at("state_hash"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "a/b/sheet.png"));
}

TEST_F(Crash, ExportsModelsThatKhronosAccepts) {
    SKIP_WITHOUT_GLTF_VALIDATOR();
    crash("out", {"--scenario", "offset", "--speed", "140"});
    EXPECT_EQ(gltf_errors(folder.path() / "out/before.glb"), std::vector<std::string>{});
    EXPECT_EQ(gltf_errors(folder.path() / "out/after.glb"), std::vector<std::string>{});
}

TEST_F(Crash, GoesOnFromSavedDamageAndAddsLessTheSecondTime) {
    const nlohmann::json first = crash("out");
    const nlohmann::json kept = crash("kept", {"--scenario", "parked", "--load", "out/damage.cfd"});
    EXPECT_EQ(kept.at("state_hash"), first.at("state_hash"));
    EXPECT_TRUE(kept.at("last_hit_s").is_null());
    const float first_mm = first.at("crush_mm");
    const float second_mm = crash("out", {"--load", "out/damage.cfd"}).at("crush_mm");
    EXPECT_GT(second_mm, first_mm + 50);
    EXPECT_LT(second_mm, 1.8F * first_mm);
}

TEST_F(Crash, DrawsASheetAndFilmsAVideo) {
    ASSERT_TRUE(succeeded(run({"crash", "--video", "--hz", "10", "--out", "out"})));
    EXPECT_EQ(folder.read("out/sheet.png").substr(1, 3), "PNG");
    const std::string video = folder.read("out/crash.webp");
    EXPECT_EQ(video.substr(8, 4), "WEBP");
    EXPECT_NE(video.find("ANMF"), video.rfind("ANMF")) << "it has several frames";
}

TEST_F(Crash, FiguresInTheManualAreThoseThatTheCommandPrints) {
    const Outcome outcome = run({"figures"});
    ASSERT_TRUE(succeeded(outcome));
    std::istringstream printed{outcome.out};
    std::istringstream page{read_text(CRUSHFORM_SOURCE_DIR "/docs/crash-figures.md")};
    std::string word;
    for (std::string written; page >> written;) {
        ASSERT_TRUE(printed >> word);
        // Jolt's floats may differ a little between machines.
        const double number = std::strtod(written.c_str(), nullptr);
        ASSERT_TRUE(word == written ||
                    (number > 0 && std::abs(std::strtod(word.c_str(), nullptr) - number) < 0.03 * number + 0.015))
            << word << " is " << written << " on the page; run `./run crushform figures > docs/crash-figures.md`";
    }
    EXPECT_FALSE(printed >> word);
}

TEST_F(Crash, ThatFailsSaysWhyAndLeavesEarlierResults) {
    folder.write("out/report.json", "earlier");
    folder.write("notes.txt", "not damage");
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "--scenario", "wal"}), 1, {"wal", "did you mean \"wall\""}));
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "--speed", "-5"}), 1, {"--speed"}));
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "--hz", "0"}), 1, {"--hz"}));
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "--load", "notes.txt"}), 1, {"notes.txt"}));
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "missing.glb"}), 1, {"missing.glb"}));
    EXPECT_TRUE(failed_with(run({"crash", "--out", "notes.txt/x"}), 1, {"notes.txt", "not a folder"}));
    std::filesystem::create_directory(folder.path() / "out/damage.cfd");
    EXPECT_TRUE(failed_with(run({"crash", "--out", "out", "--no-images"}), 1, {"damage.cfd", "is a folder"}));
    EXPECT_EQ(folder.read("out/report.json"), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path() / "out"}, {}), 2);
}

} // namespace
} // namespace crushform::test
