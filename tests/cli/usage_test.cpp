#include "cli/program.hpp"

namespace crushform::test {
namespace {

using Usage = ProgramTest;
using BadInput = ProgramTest;

const std::vector<std::string> commands{"inspect", "rig", "crash", "render", "settings", "bench"};

/// Each command that reads a car, with what else it needs.
const std::vector<std::vector<std::string>> car_commands{
    {"inspect", "--json"}, {"rig"}, {"crash"}, {"render", "-o", "car.png"}, {"bench"}};

std::vector<std::string> with(std::vector<std::string> arguments, const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
}

TEST_F(Usage, HelpNamesEveryCommandAndTheManualEveryFlag) {
    const std::string manual = read_text(CRUSHFORM_SOURCE_DIR "/docs/command-line.md");
    const Outcome overview = run({"--help"});
    ASSERT_TRUE(succeeded(overview));
    for (const std::string& command : commands) {
        EXPECT_NE(overview.out.find("  " + command + " "), std::string::npos) << command;
        const Outcome help = run({command, "--help"});
        ASSERT_TRUE(succeeded(help));
        EXPECT_NE(help.out.find("--device-profile"), std::string::npos) << command;
        std::istringstream words{help.out};
        for (std::string word; words >> word;) {
            EXPECT_TRUE(!word.starts_with("--") || manual.find(word) != std::string::npos) << word;
        }
    }
}

TEST_F(Usage, NoArgumentsShowHelpAndExitTwo) {
    const Outcome outcome = run({});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("inspect"), std::string::npos);
}

TEST_F(Usage, ASlipExitsTwoAndSaysWhatWasMeant) {
    EXPECT_TRUE(failed_with(run({"inspcet"}), 2, {R"(unknown command "inspcet"; did you mean "inspect"?)"}));
    EXPECT_TRUE(failed_with(run({"crash", "--sped", "50"}), 2, {R"(did you mean "--speed"?)", "crash --help"}));
    EXPECT_TRUE(failed_with(run({"inspect", "a.glb", "b.glb"}), 2, {R"(unexpected argument "b.glb")"}));
    EXPECT_TRUE(failed_with(run({"inspect", "--length", "4,5"}), 2, {"--length takes a plain number"}));
    EXPECT_TRUE(failed_with(run({"inspect", "--length"}), 2, {"--length"}));
    EXPECT_TRUE(failed_with(run({"inspect", ""}), 2, {"CAR is empty"}));
    EXPECT_TRUE(failed_with(run({"render"}), 2, {"--output is required"}));
    EXPECT_TRUE(failed_with(run({"settings", "--device-profile", "tv"}), 2, {"--settings"}));
}

TEST_F(BadInput, AFileThatIsNoModelGetsOneErrorFromEveryCommand) {
    const std::string sedan = read_text(built_in_sedan());
    folder.write("empty.glb", "");
    folder.write("cut.glb", sedan.substr(0, sedan.size() / 2));
    folder.write("letter.glb", "Dear Sir or Madam,\n");
    folder.write("pointer.glb",
                 "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 12345\n");
    const std::vector<std::vector<std::string>> errors{{"missing.glb", "no such file"},
                                                       {"empty.glb", "is empty"},
                                                       {"cut.glb", "cut short"},
                                                       {"letter.glb", "not a"},
                                                       {"pointer.glb", "git lfs pull"}};
    for (const auto& command : car_commands) {
        for (const auto& words : errors) {
            EXPECT_TRUE(failed_with(run(with(command, {words[0]})), 1, words)) << command[0];
        }
    }
}

TEST_F(BadInput, AWrongSettingGetsOneErrorFromEveryCommand) {
    folder.write("game.toml", "\n[colision]\ndeform = false\n");
    std::vector<std::vector<std::string>> all = car_commands;
    all.push_back({"settings"});
    for (const auto& command : all) {
        EXPECT_TRUE(failed_with(run(with(command, {"--settings", "game.toml"})), 1,
                                {R"(game.toml:3: unknown key "colision.deform"; did you mean "collision.deform"?)"}));
        EXPECT_TRUE(failed_with(run(with(command, {"--settings", "none.toml"})), 1, {"none.toml: no such file"}));
        EXPECT_TRUE(failed_with(run(with(command, {"--set", "contact.gap_s=-1"})), 1,
                                {"contact.gap_s is out of range: -1; use 0.001 to 10 s"}));
    }
}

TEST_F(BadInput, ACorrectionOutOfRangeGetsOneError) {
    EXPECT_TRUE(failed_with(run({"inspect", "--length", "470"}), 1, {"--length is out of range: 470"}));
    EXPECT_TRUE(failed_with(run({"inspect", "--mass", "nan"}), 1, {"--mass is out of range"}));
    EXPECT_TRUE(failed_with(run({"inspect", "--up", "w"}), 1, {"--up", "+y"}));
    EXPECT_TRUE(failed_with(run({"inspect", "--up", "z", "--forward", "-z"}), 1, {"forward", "up"}));
}

TEST_F(BadInput, CannotSteerTheTerminalThroughAnError) {
    folder.write("game.toml", R"("\u001b[2J\n" = 1)");
    for (const Outcome& outcome : {run({"settings", "--settings", "game.toml"}), run({"inspect", "\x1b[2J\n.glb"}),
                                   run({"settings", "--set", "\x1b[2J=1"})}) {
        EXPECT_TRUE(failed_with(outcome, 1, {"[2J"}));
        EXPECT_EQ(outcome.err.find('\x1b'), std::string::npos);
    }
}

} // namespace
} // namespace crushform::test
