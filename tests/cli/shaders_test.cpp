#include "cli/program.hpp"

#include <iomanip>

namespace crushform::test {
namespace {

using Shaders = ProgramTest;

TEST_F(Shaders, WritesEveryFileThatIsIncludedWithTheOffsetsInForce) {
    ASSERT_TRUE(succeeded(run({"shaders", "--language", "glsl", "-o", "inc", "--set", "atlas.wheel_data_offset=33"})));
    EXPECT_NE(folder.read("inc/crushform/offsets.glsl").find("#define CF_WHEEL_DATA_OFFSET 33\n"), std::string::npos);
    EXPECT_NE(folder.read("inc/crushform/tire.glsl").find("cf_tire("), std::string::npos);
    for (const auto& file : std::filesystem::directory_iterator{folder.path() / "inc/crushform"}) {
        std::istringstream words{read_text(file)};
        for (std::string word; words >> word;) {
            if (word == "#include" && words >> std::quoted(word)) {
                EXPECT_NE(folder.read("inc/" + word), "") << word;
            }
        }
    }
}

TEST_F(Shaders, WritesTheFunctionsInOtherLanguagesToo) {
    for (const auto& [language, ending] : {std::pair{"hlsl", ".hlsli"}, {"godot", ".gdshaderinc"}}) {
        ASSERT_TRUE(succeeded(run({"shaders", "--language", language, "-o", "."})));
        const auto text = [&](const std::string& name) { return folder.read("crushform/" + name + ending); };
        EXPECT_NE(text("offsets").find("CF_GLASS_DATA_OFFSET 18"), std::string::npos);
        EXPECT_NE(text("glass").find("void cf_crack_glass("), std::string::npos);
    }
    EXPECT_TRUE(failed_with(run({"shaders", "--language", "glls", "-o", "."}), 1, {"glls", "glsl"}));
}

} // namespace
} // namespace crushform::test
