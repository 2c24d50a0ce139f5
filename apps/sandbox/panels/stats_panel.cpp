#include "sandbox/panels/stats_panel.hpp"

#include "sandbox/panels/widgets.hpp"

#include <algorithm>
#include <cstdio>

namespace crushform::sandbox {
namespace {

constexpr std::array<std::string_view, 8> event_names{"dents",  "scrapes", "parts", "panes",
                                                      "lights", "tires",   "dirt",  "repairs"};

std::string in_hex(std::uint64_t hash) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016llx", static_cast<unsigned long long>(hash));
    return digits.data();
}

std::string mean_ms(float seconds, int count) {
    return ui::fixed(1000 * seconds / static_cast<float>(std::max(count, 1)), 2) + " ms";
}

} // namespace

void StatsPanel::after_step(const Events& events) {
    const std::array counts{events.dents.size(),  events.scrapes.size(), events.parts.size(), events.panes.size(),
                            events.lights.size(), events.tires.size(),   events.dirt.size(),  events.repairs.size()};
    std::ranges::transform(event_counts_, counts, event_counts_.begin(), std::plus{});
}

void StatsPanel::each_frame(const Game& game) {
    const Timings& timings = game.timings();
    frames_ms_.at(frames_++ % frames_ms_.size()) = 1000 * timings.frame_s;
    open_.seconds += timings.frame_s;
    open_.longest_frame_s = std::max(open_.longest_frame_s, timings.frame_s);
    open_.steps_s += timings.steps_s;
    open_.draw_s += timings.draw_s;
    open_.steps += timings.steps;
    ++open_.frames;
    if (open_.seconds >= 1.0F) {
        const Network now = game.network();
        open_.damage_bytes = now.damage_bytes - std::min(sent_.damage_bytes, now.damage_bytes);
        open_.motion_bytes = now.motion_bytes - std::min(sent_.motion_bytes, now.motion_bytes);
        sent_ = now;
        shown_ = std::exchange(open_, {});
    }
}

void StatsPanel::draw_timings(const World& world) const {
    const float top_ms = 1.2F * std::max(std::ranges::max(frames_ms_), 20.0F);
    const std::string rate = ui::fixed(static_cast<float>(shown_.frames) / std::max(shown_.seconds, 1.0F), 0);
    ImGui::PlotLines("##frames", frames_ms_.data(), static_cast<int>(frames_ms_.size()),
                     static_cast<int>(frames_ % frames_ms_.size()), (rate + " frames a second").c_str(), 0.0F, top_ms,
                     {ImGui::GetContentRegionAvail().x, 3.5F * ImGui::GetFontSize()});
    ui::figure("a frame", mean_ms(shown_.seconds, shown_.frames));
    ui::figure("the longest", mean_ms(shown_.longest_frame_s, 1));
    ui::figure("drawing a frame", mean_ms(shown_.draw_s, shown_.frames));
    ui::figure("a physics step", mean_ms(shown_.steps_s, shown_.steps));
    ui::figure("dent kernel", world.simd_name());
}

void StatsPanel::draw_traffic(const Network& network) const {
    if (network.role == Network::Role::alone) {
        ui::text("Nothing is sent. Start with --host or --join to play together.", ui::dim);
        return;
    }
    const auto rate = [&](std::uint64_t recent, std::uint64_t total) {
        return ui::fixed(static_cast<float>(recent) / std::max(shown_.seconds, 1.0F), 0) + " B/s, " +
               ui::fixed(static_cast<float>(total) / 1000, 1) + " kB in all";
    };
    ui::figure("playing as",
               network.role == Network::Role::host ? "host; guests: " + std::to_string(network.guests) : "guest");
    ui::figure("damage sent", rate(shown_.damage_bytes, network.damage_bytes));
    ui::figure("motion sent", rate(shown_.motion_bytes, network.motion_bytes));
    ui::figure("hash of all damage", in_hex(network.hash));
}

void StatsPanel::draw(Game& game) const {
    const World& world = game.world();
    const BodyId body = game.player().body;
    if (ui::section("Timings", true)) {
        draw_timings(world);
    }
    if (ui::section("Traffic", true)) {
        draw_traffic(game.network());
    }
    if (ui::section("This car", true)) {
        ui::figure("collider pieces", std::to_string(world.collider(body).pieces.size()));
        ui::figure("collider rebuilds",
                   world.collider_deforms(body) ? std::to_string(world.collider_builds(body)) : "switched off");
        ui::figure("hash of its damage", in_hex(world.state_hash(body)));
    }
    if (ui::section("Events of all cars")) {
        for (std::size_t i = 0; i < event_names.size(); ++i) {
            ui::figure(event_names.at(i), std::to_string(event_counts_.at(i)));
        }
    }
}

} // namespace crushform::sandbox
