#include "sandbox/panels/widgets.hpp"

#include "assets/text.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace crushform::sandbox::ui {
namespace {

void verbatim(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(assets::printable(words).c_str());
    ImGui::PopStyleColor();
}

} // namespace

std::string fixed(float number, int decimals) {
    std::array<char, 64> digits{};
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, static_cast<double>(number));
    return digits.data();
}

void text(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos(0.0F);
    while (!words.empty()) {
        const std::string_view line = words.substr(0, words.find('\n'));
        verbatim(line, color);
        words.remove_prefix(std::min(line.size() + 1, words.size()));
    }
    ImGui::PopTextWrapPos();
}

void tip(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) && !ImGui::IsAnyItemActive()) {
        // Beside the panel, where it covers neither the next rows nor a refusal.
        const float top = ImGui::GetItemRectMin().y;
        ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - ImGui::GetFontSize(), top}, ImGuiCond_Always,
                                {1.0F, top / ImGui::GetIO().DisplaySize.y});
        const float whole = ImGui::CalcTextSize(std::string{words}.c_str()).x + 2 * ImGui::GetFontSize();
        ImGui::SetNextWindowSize({std::min(whole, 22 * ImGui::GetFontSize()), 0.0F});
        if (ImGui::BeginTooltip()) {
            text(words);
            ImGui::EndTooltip();
        }
    }
}

bool section(const char* title, bool starts_open) {
    return ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None);
}

bool next_button(const char* title) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(title).x + 2 * ImGui::GetStyle().FramePadding.x) {
        ImGui::NewLine();
    }
    return ImGui::Button(title);
}

void label(std::string_view words, std::string_view meaning, ImU32 color) {
    const float column = std::floor(0.5F * ImGui::GetWindowWidth());
    ImGui::AlignTextToFramePadding();
    verbatim(words, color);
    tip(meaning);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), column));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

Edit number(float& value, const Range& range) {
    // While it is being edited, the field holds a number of its own.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID draft = ImGui::GetID("draft");
    const ImGuiID is_active = ImGui::GetID("is active");
    float shown = storage.GetBool(is_active) ? storage.GetFloat(draft) : value;
    const float span = range.most - range.least;
    const float least_step = range.whole ? 0.1F : std::min(span, 1.0F) / 500;
    const float step = std::max(std::min(std::abs(shown) / 100, span / 200), least_step);
    const char* format = range.whole || std::abs(shown) >= 1000 ? "%.0f" : std::abs(shown) < 0.001F ? "%g" : "%.4g";
    const bool changed = ImGui::DragFloat("##number", &shown, step, range.least, range.most, format);
    storage.SetFloat(draft, shown);
    storage.SetBool(is_active, ImGui::IsItemActive());
    const bool is_dragged = changed && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const Edit edit = ImGui::IsItemDeactivatedAfterEdit() ? Edit::done : is_dragged ? Edit::dragged : Edit::none;
    value = edit == Edit::none ? value : shown;
    return edit;
}

Edit vector(Vec3& value, const Range& range) {
    constexpr float gap = 2.0F;
    const float width = (ImGui::GetContentRegionAvail().x - 2 * gap) / 3;
    Edit edit = Edit::none;
    for (int axis = 0; axis < 3; ++axis) {
        const Scope scope{axis};
        if (axis > 0) {
            ImGui::SameLine(0.0F, gap);
        }
        ImGui::SetNextItemWidth(width);
        // To the millimeter, which fits the field.
        float shown = std::round(value[axis] * 1000) / 1000 + 0.0F;
        if (const Edit own = number(shown, range); own != Edit::none) {
            value[axis] = shown;
            edit = own;
        }
    }
    return edit;
}

bool words(std::string& value, const char* hint) {
    std::string typed = value;
    ImGui::InputTextWithHint("##words", hint, &typed);
    const bool is_done = ImGui::IsItemDeactivatedAfterEdit() && typed != value;
    value = is_done ? typed : value;
    return is_done;
}

bool choice(int& index, std::span<const std::string_view> names) {
    const auto write = [](ImDrawList* list, const ImVec2& place, std::string_view name) {
        list->AddText(place, plain, assets::printable(name).c_str());
    };
    const int before = index;
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < std::ssize(names); ++i) {
            const Scope scope{i};
            const ImVec2 place = ImGui::GetCursorScreenPos();
            index = ImGui::Selectable("##name", i == before) ? i : index;
            write(ImGui::GetWindowDrawList(), place, names[i]);
        }
        ImGui::EndCombo();
    }
    if (index >= 0 && index < std::ssize(names)) {
        write(list, {corner.x + padding.x, corner.y + padding.y}, names[index]);
    }
    return index != before;
}

bool slider(const char* title, float& value, float least, float most, const char* format) {
    const Scope scope{title};
    label(title);
    return ImGui::SliderFloat("##slider", &value, least, most, format, ImGuiSliderFlags_AlwaysClamp);
}

bool choice_row(const char* title, int& index, std::span<const std::string_view> names) {
    const Scope scope{title};
    label(title);
    return choice(index, names);
}

bool toggle(const char* title, bool& value, std::string_view meaning) {
    const bool changed = ImGui::Checkbox(title, &value);
    tip(meaning);
    return changed;
}

void figure(std::string_view title, std::string_view value) {
    verbatim(title, dim);
    ImGui::SameLine(std::floor(0.5F * ImGui::GetWindowWidth()));
    verbatim(value, plain);
}

bool table(const char* id, std::span<const std::string_view> headings, bool is_even) {
    if (!ImGui::BeginTable(id, static_cast<int>(headings.size()), ImGuiTableFlags_RowBg)) {
        return false;
    }
    for (std::size_t i = 0; i < headings.size(); ++i) {
        ImGui::TableSetupColumn("", i == 0 || is_even ? ImGuiTableColumnFlags_WidthStretch
                                                      : ImGuiTableColumnFlags_WidthFixed);
    }
    if (!headings.back().empty()) {
        for (const std::string_view heading : headings) {
            cell(heading, dim);
        }
    }
    return true;
}

void cell(std::string_view words, ImU32 color) {
    ImGui::TableNextColumn();
    verbatim(words, color);
}

} // namespace crushform::sandbox::ui
