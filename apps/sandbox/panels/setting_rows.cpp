#include "sandbox/panels/setting_rows.hpp"

#include "assets/text.hpp"
#include "assets/toml_document.hpp"
#include "sandbox/panels/names.hpp"
#include "sandbox/panels/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace crushform::sandbox {
namespace {

std::string describe(const SettingInfo& info, const SettingValue& value, Priority source) {
    std::string words = std::string{info.key} + "\n" + std::string{info.meaning} + "\n";
    const std::string unit = info.unit.empty() ? "" : " " + std::string{info.unit};
    if (std::holds_alternative<int>(value) || std::holds_alternative<double>(value)) {
        words += "From " + to_string(info.least) + " to " + to_string(info.most) + unit + ". ";
    }
    const std::string usual = to_string(*Settings{}.get(info.key));
    words += "The default is " + (usual.empty() ? "none" : usual) + ".\nSet by ";
    words.append(priority_names.at(static_cast<int>(source))).append(".");
    return info.console_name.empty() ? words : words + "\nAlso called " + std::string{info.console_name} + ".";
}

/// The field for a value of any type. Returns what it has been changed to.
std::optional<SettingValue> edit_setting(const SettingInfo& info, const SettingValue& value) {
    if (const bool* given = std::get_if<bool>(&value)) {
        bool is_on = *given;
        return ImGui::Checkbox("##switch", &is_on) ? std::optional<SettingValue>{is_on} : std::nullopt;
    }
    if (const auto* given = std::get_if<std::string>(&value)) {
        if (std::string typed = *given; info.choices.empty()) {
            return ui::words(typed, "none") ? std::optional<SettingValue>{typed} : std::nullopt;
        }
        auto index = static_cast<int>(std::ranges::find(info.choices, *given) - info.choices.begin());
        return ui::choice(index, info.choices) ? std::optional<SettingValue>{std::string{info.choices[index]}}
                                               : std::nullopt;
    }
    const bool is_whole = std::holds_alternative<int>(value);
    auto number = static_cast<float>(is_whole ? std::get<int>(value) : std::get<double>(value));
    const ui::Edit edit = ui::number(number, {static_cast<float>(info.least), static_cast<float>(info.most), is_whole});
    // Each new size or offset of the atlases sends them whole, or compiles the shaders.
    const bool is_due = edit == ui::Edit::done || (edit == ui::Edit::dragged && !info.key.starts_with("atlas."));
    if (!is_due) {
        return {};
    }
    return is_whole ? SettingValue{static_cast<double>(number)} : SettingValue{toml_number(number)};
}

std::string_view group_of(std::string_view key) {
    return key.substr(0, key.find('.') + 1);
}

} // namespace

void SettingRows::draw_row(const SettingInfo& info, std::string_view title) {
    const ui::Scope scope{info.key};
    const SettingValue value = *game_.world().settings().get(info.key);
    const Priority source = *game_.world().settings().source(info.key);
    const auto answer = [&](const Status& status) {
        refused_key_ = status ? std::string_view{} : info.key;
        refusal_ = status.error().message;
    };
    constexpr std::array<std::string_view, 4> marks{"", "file", "device", ""};
    const float margin = ImGui::CalcTextSize("bodies ").x + ImGui::GetStyle().FramePadding.x * 2;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;

    ImGui::BeginGroup();
    ui::label(title, {}, source == Priority::console ? ui::accent : ui::plain);
    ImGui::SetNextItemWidth(-margin);
    if (const auto changed = edit_setting(info, value)) {
        const Assignment assignment{std::string{info.key}, *changed};
        answer(live_.set({&assignment, 1}));
    }
    ImGui::EndGroup();
    if (ImGui::IsItemHovered()) {
        ui::tip(describe(info, value, source));
    }
    ImGui::SameLine(right - margin + 4);
    if (source != Priority::console) {
        ImGui::PushStyleColor(ImGuiCol_Text, source == Priority::by_default ? ui::dim : ui::accent);
        const std::string_view mark = source == Priority::by_default ? info.unit : marks.at(static_cast<int>(source));
        ImGui::TextUnformatted(std::string{mark}.c_str());
        ImGui::PopStyleColor();
    } else if (ImGui::Button("Reset")) {
        answer(live_.reset(info.key));
    }
    if (refused_key_ == info.key) {
        ui::text(refusal_, ui::danger);
    }
}

void SettingRows::draw(std::string_view prefix) {
    for (const SettingInfo& info : setting_infos()) {
        if (info.key.starts_with(prefix)) {
            draw_row(info, info.key.substr(group_of(info.key).size()));
        }
    }
}

void SettingRows::draw_surfaces() {
    constexpr std::array<std::string_view, 7> headings{"name", "dust", "mud", "snow", "wet", "wash", "sound"};
    ui::text("Rates are per second. Change them in a settings file's [surfaces.NAME] tables.", ui::dim);
    if (ui::table("surfaces", headings)) {
        for (const Surface& surface : game_.world().settings().surfaces()) {
            const DirtAmounts& dirt = surface.dirt_per_s;
            ui::cell(surface.name);
            for (const float rate : {dirt.dust, dirt.mud, dirt.snow, dirt.wet, surface.wash_per_s}) {
                ui::cell(rate > 0 ? toml_number(rate) : "");
            }
            ui::cell(surface.sound);
        }
        ImGui::EndTable();
    }
}

void SettingRows::draw_all() {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search the settings", &search_);
    const std::string wanted = assets::lowercase(std::string{assets::trimmed(search_)});
    std::string_view group;
    bool is_open = true;
    bool has_found = false;
    for (const SettingInfo& info : setting_infos()) {
        const std::string about = std::string{info.key}.append(" ").append(info.meaning).append(info.console_name);
        if (assets::lowercase(about).find(wanted) == std::string::npos) {
            continue;
        }
        has_found = true;
        if (group_of(info.key) != group) {
            group = group_of(info.key);
            const std::string title{group.substr(0, group.size() - 1)};
            if (wanted.empty()) {
                is_open = ui::section(title.c_str());
            } else {
                ImGui::SeparatorText(title.c_str());
            }
        }
        if (is_open) {
            draw_row(info, info.key.substr(group.size()));
        }
    }
    if (wanted.empty() && ui::section("surfaces")) {
        draw_surfaces();
    }
    ui::text(has_found ? "Drag a number, or click it to type. Point at a setting to read what it does."
                       : "No setting has those words.",
             ui::dim);
}

} // namespace crushform::sandbox
