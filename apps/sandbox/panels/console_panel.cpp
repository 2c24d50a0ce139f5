#include "sandbox/panels/console_panel.hpp"

#include "sandbox/live/live_settings.hpp"
#include "sandbox/panels/widgets.hpp"

#include <imgui_stdlib.h>

#include <utility>

namespace crushform::sandbox {
namespace {

int on_console_key(ImGuiInputTextCallbackData* data) {
    if (data->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) {
        // The key that opens the console.
        return data->EventChar == '`' ? 1 : 0;
    }
    auto& console = *static_cast<Console*>(data->UserData);
    const std::string line = data->EventFlag == ImGuiInputTextFlags_CallbackCompletion
                                 ? Console::complete(data->Buf)
                                 : console.recall(data->EventKey == ImGuiKey_UpArrow ? -1 : 1);
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0, line.c_str());
    return 0;
}

} // namespace

void ConsolePanel::draw(Game& game) {
    constexpr std::size_t most_offered = 7;
    std::vector<std::string> offers = line_.empty() ? std::vector<std::string>{} : Console::candidates(line_);
    if (offers.size() > most_offered) {
        offers[most_offered - 1] = "and " + std::to_string(offers.size() - most_offered + 1) + " more";
        offers.resize(most_offered);
    }
    const float below =
        ImGui::GetFrameHeightWithSpacing() + static_cast<float>(offers.size()) * ImGui::GetTextLineHeightWithSpacing();
    if (ImGui::BeginChild("log", {0.0F, -below})) {
        constexpr std::array colors{ui::accent, ui::plain, ui::danger};
        for (const Console::Entry& entry : console_.log()) {
            ui::text(entry.text, colors.at(static_cast<int>(entry.kind)));
        }
        if (std::exchange(has_news_, false) || ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
            ImGui::SetScrollHereY(1.0F);
        }
    }
    ImGui::EndChild();
    for (const std::string& offer : offers) {
        ui::text(offer, ui::dim);
    }
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue |
                                          ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory |
                                          ImGuiInputTextFlags_CallbackCharFilter;
    if (ImGui::InputTextWithHint("##line", "Type a setting's name", &line_, flags, on_console_key, &console_)) {
        console_.submit(std::exchange(line_, {}), [&](std::string_view line) { return run_console_line(game, line); });
        has_news_ = true;
        ImGui::SetKeyboardFocusHere(-1);
    }
}

} // namespace crushform::sandbox
