#include "sandbox/panels/tune_panel.hpp"

#include "assets/rig_file/schema.hpp"
#include "assets/text.hpp"
#include "rigging/corrections.hpp"
#include "sandbox/panels/widgets.hpp"

#include <algorithm>

namespace crushform::sandbox {
namespace {

/// A row's title is its key in a rig file. The range is only what dragging reaches.
template <typename Member>
struct Knob {
    std::string_view key;
    Member member;
    ui::Range range;
    std::string_view meaning;
};

constexpr std::array<Knob<float Profile::*>, 6> profile_knobs{{
    {"skirt_m", &Profile::skirt_m, {0.05F, 5}, "How far beside a narrow object a deep dent pulls in the metal."},
    {"buckling", &Profile::buckling, {0, 2}, "Scales how far squeezed metal folds outward. At 0, dents are smooth."},
    {"threshold_w",
     &Profile::threshold_w,
     {0, 1e6F, true},
     "A contact that dissipates less each second does not dent."},
    {"part_strength", &Profile::part_strength, {0.01F, 1000}, "Scales what every part takes to come loose or off."},
    {"glass_strength", &Profile::glass_strength, {0.01F, 1000}, "Scales what cracks a pane or breaks a light."},
    {"handling", &Profile::handling, {0, 1}, "How much of the dents reaches the wheel mounts."},
}};

constexpr std::array<Knob<std::optional<Vec3> PartOverride::*>, 3> mount_knobs{{
    {"pin", &PartOverride::pin, {-30, 30}, "A point of the hinge line, in meters: left, up and forward."},
    {"axis", &PartOverride::axis, {-1, 1}, "The hinge line's direction. The part opens counterclockwise about it."},
    {"latch", &PartOverride::latch, {-30, 30}, "Its other mount, in meters: left, up and forward."},
}};

constexpr std::array<Knob<std::optional<float> PartOverride::*>, 7> measure_knobs{{
    {"open_angle_deg", &PartOverride::open_angle_rad, {0, 180}, "How far it swings."},
    {"loosen_crush_m",
     &PartOverride::loosen_crush_m,
     {0.001F, 2},
     "It comes loose when dents move its latch this far."},
    {"detach_crush_m", &PartOverride::detach_crush_m, {0.001F, 2}, "It is torn off when both mounts move this far."},
    {"tear_impulse_ns", &PartOverride::tear_impulse_ns, {0.1F, 1e5F}, "The blow that tears its hinge while it swings."},
    {"shake_off_deg", &PartOverride::shake_off_rad, {1, 1e6F}, "The total angle that it can swing before it falls."},
    {"mass_kg", &PartOverride::mass_kg, {0.01F, 1000}, "What it weighs when it is loose."},
    {"thickness_m", &PartOverride::thickness_m, {0, 1}, "How deep a place it leaves in the body's collider."},
}};

PartOverride measures_of(const PartDef& part) {
    return {.pin = part.pin,
            .axis = part.axis,
            .latch = part.latch,
            .thickness_m = part.thickness_m,
            .open_angle_rad = part.open_angle_rad,
            .mass_kg = part.mass_kg,
            .loosen_crush_m = part.loosen_crush_m,
            .detach_crush_m = part.detach_crush_m,
            .tear_impulse_ns = part.tear_impulse_ns,
            .shake_off_rad = part.shake_off_rad};
}

ui::Edit draw_zone_profiles(Profile& profile) {
    constexpr std::array<std::string_view, 4> headings{"zone", "onset N/m", "stiffness N/m\u00B2", "max crush"};
    constexpr std::array<ui::Range, 3> ranges{{{0, 1e7F, true}, {1e3F, 1e8F, true}, {0, 1}}};
    constexpr std::array<std::string_view, 3> meanings{
        "The force on each meter of width at which lasting damage starts.",
        "How much that force grows with each meter of crush.", "The deepest crush, as a fraction of the body's size."};
    ui::Edit edit = ui::Edit::none;
    if (ui::table("zones", headings)) {
        for (const auto& [name, zone] : rig_file::profile_zones) {
            const ui::Scope row{name};
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            ui::text(name);
            for (int i = 0; i < 3; ++i) {
                const ui::Scope column{i};
                ImGui::TableNextColumn();
                ImGui::SetNextItemWidth(ImGui::CalcTextSize(std::string{headings.at(i + 1)}.c_str()).x);
                edit = std::max(edit, ui::number(profile.*zone.*rig_file::zone_numbers.at(i).member, ranges.at(i)));
                ui::tip(meanings.at(i));
            }
        }
        ImGui::EndTable();
    }
    return edit;
}

ui::Edit draw_profile(Profile& profile) {
    const std::span<const std::string_view> names = profile_names();
    ui::Edit edit = ui::Edit::none;
    if (auto index = static_cast<int>(std::ranges::find(names, profile.name) - names.begin());
        ui::choice_row("start from", index, names)) {
        profile = *find_profile(names[index]);
        edit = ui::Edit::done;
    }
    edit = std::max(edit, draw_zone_profiles(profile));
    for (const auto& knob : profile_knobs) {
        const ui::Scope scope{knob.key};
        ui::label(knob.key, knob.meaning);
        edit = std::max(edit, ui::number(profile.*knob.member, knob.range));
    }
    ui::label("deform_collision", "Whether colliders follow the dents.");
    return ImGui::Checkbox("##deform", &profile.deform_collision) ? ui::Edit::done : edit;
}

ui::Edit draw_part(const PartDef& in_force, PartOverride& tuned) {
    PartOverride shown = measures_of(in_force);
    rigging::correct(shown, tuned);
    ui::Edit edit = ui::Edit::none;
    const auto take = [&](ui::Edit own, auto member, const auto& value) {
        if (own != ui::Edit::none) {
            tuned.*member = value;
            edit = own;
        }
    };
    for (const auto& knob : mount_knobs) {
        const ui::Scope scope{knob.key};
        ui::label(knob.key, knob.meaning, tuned.*knob.member ? ui::accent : ui::plain);
        Vec3 value = *(shown.*knob.member);
        take(ui::vector(value, knob.range), knob.member, value);
    }
    for (const auto& knob : measure_knobs) {
        const ui::Scope scope{knob.key};
        ui::label(knob.key, knob.meaning, tuned.*knob.member ? ui::accent : ui::plain);
        const double unit = knob.key.ends_with("_deg") ? rig_file::radians_per_degree : 1.0;
        auto value = static_cast<float>(*(shown.*knob.member) / unit);
        const ui::Edit own = ui::number(value, knob.range);
        take(own, knob.member, static_cast<float>(value * unit));
    }
    return edit;
}

} // namespace

void TunePanel::commit(LiveCar& live, RigTuning tuning) {
    refusal_ = live.tune(std::move(tuning)).error().message;
}

void TunePanel::draw_heading(Game& game, LiveCar& live) {
    ImGui::BeginDisabled(live.is_rigging());
    if (ImGui::Button("Save")) {
        const auto saved = live.save();
        game.say(saved ? "Saved " + assets::path_text(*saved) + "; name it in place of the model to use it again"
                       : saved.error().message,
                 saved ? Tone::note : Tone::error);
    }
    if (ImGui::IsItemHovered()) {
        ui::tip("Writes " + assets::path_text(live.destination()));
    }
    ImGui::EndDisabled();
    if (ui::next_button("Reload")) {
        commit(live, {});
    }
    ui::tip("Drops what is not saved, and makes the car again from its file and the settings.");
    ImGui::SameLine();
    if (live.is_rigging() || live.is_tuned()) {
        ui::text(live.is_rigging() ? "Applying..." : "Not saved", ui::accent);
    } else {
        ui::text(assets::path_text(game.sources().car.filename()), ui::dim);
    }
    ui::text(refusal_, ui::danger);
}

std::optional<PartDef> TunePanel::draw(Game& game, LiveCar& live) {
    if (game.network().role != Network::Role::alone) {
        ui::text("Every player must have the same car, so it cannot be tuned in a network game.", ui::dim);
        return {};
    }
    draw_heading(game, live);
    const BodyId body = game.player().body;
    if (ui::section("Profile", true)) {
        RigTuning tuning = live.tuning();
        tuning.profile = tuning.profile.value_or(game.world().profile(body));
        if (draw_profile(*tuning.profile) == ui::Edit::done) {
            commit(live, std::move(tuning));
        }
    }
    const std::vector<PartDef>& parts = game.player().vehicle->rig->def().parts;
    if (parts.empty() || !ui::section("Parts")) {
        return {};
    }
    std::vector<std::string_view> names;
    std::ranges::transform(parts, std::back_inserter(names), &PartDef::name);
    part_ = std::min(part_, static_cast<int>(parts.size()) - 1);
    ui::choice_row("part", part_, names);

    PartDef part = parts[part_];
    RigTuning tuning = live.tuning();
    const auto found = std::ranges::find(tuning.parts, part.name, &PartOverride::name);
    PartOverride& tuned = found != tuning.parts.end() ? *found : tuning.parts.emplace_back(PartOverride{part.name});
    const ui::Edit edit = draw_part(part, tuned);
    rigging::correct(part, tuned);
    if (edit == ui::Edit::done) {
        commit(live, std::move(tuning));
    }
    if (ImGui::Button("Open it")) {
        game.world().open_part(body, part_);
    }
    if (ui::next_button("Put it back")) {
        game.world().repair(body, {.part = part_});
    }
    return part;
}

} // namespace crushform::sandbox
