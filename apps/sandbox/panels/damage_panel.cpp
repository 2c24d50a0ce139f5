#include "sandbox/panels/damage_panel.hpp"

#include "assets/text.hpp"
#include "sandbox/panels/item_lists.hpp"
#include "sandbox/panels/names.hpp"
#include "sandbox/panels/widgets.hpp"

#include <crushform/assets.hpp>

#include <imgui_stdlib.h>

namespace crushform::sandbox {
namespace {

void draw_zones(const World& world, BodyId body) {
    constexpr std::array<std::string_view, 4> headings{"side", "crush", "of its limit", "scratched"};
    if (ui::table("zones", headings, true)) {
        for (int zone = 0; zone < zone_count; ++zone) {
            const ZoneDamage damage = world.damage(body, static_cast<Zone>(zone));
            ui::cell(zone_names.at(zone));
            ui::cell(ui::fixed(100 * damage.crush_m, 1) + " cm");
            ui::cell(ui::fixed(100 * damage.fraction, 0) + "%");
            ui::cell(ui::fixed(100 * world.scratches(body, static_cast<Zone>(zone)), 1) + "%");
        }
        ImGui::EndTable();
    }
    const Vec3 size = world.deformed_bounds(body).size();
    ui::figure("length, width, height",
               ui::fixed(size.z, 2) + ", " + ui::fixed(size.x, 2) + ", " + ui::fixed(size.y, 2) + " m");
}

Status save_damage(const World& world, BodyId body, const std::filesystem::path& path) {
    if (assets::lowercase(assets::path_text(path.extension())) != ".cfd") {
        return assets::file_error(path, "a damage file's name ends in .cfd");
    }
    return write_file(path, world.save(body));
}

Status restore_damage(Game& game, const std::filesystem::path& path) {
    const auto bytes = read_file(path);
    if (!bytes) {
        return bytes.error();
    }
    const auto loaded = game.world().load(game.player().body, *bytes);
    if (!loaded) {
        return assets::file_error(path, loaded.error().message);
    }
    for (const std::string& item : loaded->dropped) {
        game.say("This car has no " + item);
    }
    return {};
}

} // namespace

Vec3 outward_from(Zone zone) {
    const std::array<Vec3, zone_count> ways{{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
    return ways.at(static_cast<std::size_t>(zone));
}

void DamagePanel::draw_wreck(World& world, BodyId body) {
    ui::label("seed", "The same seed and severity give the same wreck.");
    ImGui::InputInt("##seed", &seed_);
    ui::slider("severity", severity_, 0.0F, 1.0F);
    if (ImGui::Button("Wreck")) {
        world.wreck(body, static_cast<std::uint64_t>(seed_), severity_);
    }
    if (ui::next_button("Next seed")) {
        seed_ = seed_ % 1'000'000 + 1;
        world.repair(body);
        world.wreck(body, static_cast<std::uint64_t>(seed_), severity_);
    }
    if (ui::next_button("Repair all")) {
        world.repair(body);
    }
}

void DamagePanel::draw_blow(World& world, BodyId body) {
    constexpr std::array<std::string_view, 3> strikers{"a wall", "a pole", "a wrecking ball"};
    ui::choice_row("on the", struck_side_, zone_names);
    ui::choice_row("with", striker_, strikers);
    ui::slider("as hard as a crash at", speed_kmh_, 5.0F, 120.0F, "%.0f km/h");
    if (ImGui::Button("Strike")) {
        const Vec3 outward = outward_from(static_cast<Zone>(struck_side_));
        const Rig& rig = world.rig(body);
        const Vec3 pole = outward.y == 0 ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
        const std::array shapes{Striker::wall(), Striker::cylinder(pole, 0.127F), Striker::sphere(0.35F)};
        const float speed_mps = speed_kmh_ / 3.6F;
        world.dent(body, {.point = rig.bounds().center() - Vec3{0, 0.1F * rig.bounds().size().y, 0},
                          .direction = -outward,
                          .energy_j = 0.5F * rig.def().mass_kg * speed_mps * speed_mps,
                          .striker = shapes.at(striker_)});
    }
}

void DamagePanel::draw_repair(World& world, BodyId body) {
    ui::choice_row("region", repaired_place_, place_names);
    ui::slider("fraction", repaired_fraction_, 0.0F, 1.0F);
    if (ImGui::Button("Repair")) {
        Repair repair{.fraction = repaired_fraction_};
        if (repaired_place_ > 0) {
            // The outer third of the body on that side.
            const Bounds& whole = world.rig(body).def().lattice.bounds;
            const Vec3 shift = outward_from(static_cast<Zone>(repaired_place_ - 1)) * whole.size() * (2.0F / 3);
            repair.region = Bounds{glm::max(whole.min, whole.min + shift), glm::min(whole.max, whole.max + shift)};
        }
        world.repair(body, repair);
    }
}

void DamagePanel::draw_controls(World& world, BodyId body) {
    DamageControls controls = world.controls(body);
    ui::slider("multiplier", controls.multiplier, 0.0F, 5.0F, controls.multiplier > 0 ? "%.2f" : "invulnerable");
    bool is_capped = controls.max_crush_m.has_value();
    bool is_cap_changed = ui::toggle("cap the crush", is_capped);
    if (is_capped) {
        is_cap_changed = ui::slider("at", crush_cap_cm_, 0.0F, 100.0F, "%.0f cm") || is_cap_changed;
    }
    if (is_cap_changed) {
        controls.max_crush_m = is_capped ? std::optional{crush_cap_cm_ / 100} : std::nullopt;
    }
    ui::toggle("dents", controls.dents);
    ui::toggle("parts come loose", controls.parts);
    ui::toggle("glass and lights break", controls.glass);
    ui::toggle("handling suffers", controls.handling, "Dents move the wheel mounts, and puncture tires.");
    ui::toggle("scratches", controls.scratches);
    ui::toggle("driving and weather soil it", controls.dirt);
    if (controls != world.controls(body)) {
        world.set_controls(body, controls);
    }
    ui::text("Its profile is " + world.profile(body).name + ". The Tune tab has the others.", ui::dim);
}

void DamagePanel::draw_saving(Game& game) {
    const BodyId body = game.player().body;
    ui::label("file");
    ImGui::InputText("##file", &file_);
    const std::filesystem::path path{std::u8string{file_.begin(), file_.end()}};
    const auto tell = [&](const Status& status, const char* done) {
        game.say(status ? done + file_ : status.error().message, status ? Tone::note : Tone::error);
    };
    if (ImGui::Button("Save")) {
        tell(save_damage(game.world(), body, path), "Saved the damage to ");
    }
    if (game.network().role != Network::Role::guest && ui::next_button("Load")) {
        tell(restore_damage(game, path), "Loaded ");
    }
}

Bounds DamagePanel::draw(Game& game) {
    World& world = game.world();
    const BodyId body = game.player().body;
    const bool is_guest = game.network().role == Network::Role::guest;
    if (ui::section("Wreck from a seed", true)) {
        draw_wreck(world, body);
    }
    if (ui::section("Strike one side")) {
        draw_blow(world, body);
    }
    if (ui::section("Repair a little")) {
        draw_repair(world, body);
    }
    const Bounds pointed_at = draw_item_lists(world, body);
    if (ui::section("What can be damaged")) {
        ui::text(is_guest ? "The host decides this." : "", ui::dim);
        ImGui::BeginDisabled(is_guest);
        draw_controls(world, body);
        ImGui::EndDisabled();
    }
    if (ui::section("Damage by side")) {
        draw_zones(world, body);
    }
    if (ui::section("Save and load damage")) {
        draw_saving(game);
    }
    return pointed_at;
}

} // namespace crushform::sandbox
