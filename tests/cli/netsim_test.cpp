#include "cli/program.hpp"

#include <nlohmann/json.hpp>

namespace crushform::test {
namespace {

using NetsimCommand = ProgramTest;

TEST_F(NetsimCommand, EndsOnOneHashAndRepeatsItself) {
    const std::vector<std::string> arguments{"netsim", "--clients", "3", "--seconds", "8", "--loss", "0.2", "--json"};
    const Outcome outcome = run(arguments);
    ASSERT_TRUE(succeeded(outcome));
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report.at("converged"), true);
    EXPECT_EQ(std::ranges::count(report.at("hashes"), report.at("hashes").front()), 4);
    EXPECT_GT(report.at("hits"), 0);
    EXPECT_EQ(report.at("refused"), report.at("refusals").at("doubled"));
    for (const auto& [key, most] :
         {std::pair{"bytes_per_hit", 32}, {"bytes_per_car_second", 1000}, {"largest_snapshot_bytes", 12000}}) {
        EXPECT_GT(report.at(key), 0) << key;
        EXPECT_LE(report.at(key), most) << key;
    }
    EXPECT_EQ(run(arguments).out, outcome.out);
}

TEST_F(NetsimCommand, NamesTheOptionThatIsOutOfRange) {
    for (const auto& [flag, value] : {std::pair{"--clients", "0"},
                                      {"--clients", "65"},
                                      {"--seconds", "nan"},
                                      {"--loss", "20"},
                                      {"--duplicates", "2"},
                                      {"--delay-ms", "-1"},
                                      {"--jitter-ms", "inf"}}) {
        EXPECT_TRUE(failed_with(run({"netsim", flag, value}), 1, {flag, "out of range"}));
    }
}

} // namespace
} // namespace crushform::test
