#include "sandbox/panels/console.hpp"

#include "assets/text.hpp"
#include "core/text/nearest.hpp"

#include <crushform/settings.hpp>

#include <algorithm>

namespace crushform::sandbox {
namespace {

constexpr std::size_t most_remembered = 200;
constexpr std::string_view console_help =
    "NAME shows a setting, and NAME VALUE sets it above any file.\n"
    "Tab completes, and Up and Down recall.\n"
    "Crushform.RebakeOffsets makes the shaders again, and clear empties this page.";

std::vector<std::string> console_names() {
    std::vector<std::string> names{"Crushform.RebakeOffsets", "clear", "help"};
    for (const SettingInfo& info : setting_infos()) {
        names.emplace_back(info.key);
        if (!info.console_name.empty()) {
            names.emplace_back(info.console_name);
        }
    }
    std::ranges::sort(names, {}, assets::lowercase);
    return names;
}

std::vector<std::string> lines_that_set(std::string_view name) {
    const auto info = find_setting(name);
    if (!info) {
        return {};
    }
    std::vector<std::string_view> values{info->choices.begin(), info->choices.end()};
    if (std::holds_alternative<bool>(*Settings{}.get(name))) {
        values = {"true", "false"};
    }
    std::vector<std::string> lines;
    lines.reserve(values.size());
    for (const std::string_view value : values) {
        lines.push_back(std::string{name}.append(" ").append(value));
    }
    return lines;
}

} // namespace

Console::Console() {
    add(std::string{console_help}, Entry::Kind::reply);
}

void Console::add(std::string text, Entry::Kind kind) {
    log_.push_back({std::move(text), kind});
    if (log_.size() > most_remembered) {
        log_.pop_front();
    }
}

void Console::submit(std::string_view line, const Run& run) {
    line = assets::trimmed(line);
    if (line.empty()) {
        return;
    }
    std::erase(history_, line);
    history_.emplace_back(line);
    if (history_.size() > most_remembered) {
        history_.pop_front();
    }
    recalled_ = static_cast<int>(history_.size());
    add("> " + std::string{line}, Entry::Kind::typed);
    if (equal_ignoring_case(line, "clear")) {
        log_.clear();
    } else if (equal_ignoring_case(line, "help")) {
        add(std::string{console_help}, Entry::Kind::reply);
    } else if (const Result<std::string> reply = run(line)) {
        const auto info = find_setting(line);
        add(info ? *reply + "\n" + std::string{info->meaning} : *reply, Entry::Kind::reply);
    } else {
        add(reply.error().message, Entry::Kind::error);
    }
}

std::string Console::recall(int step) {
    recalled_ = std::clamp(recalled_ + step, 0, static_cast<int>(history_.size()));
    return recalled_ < std::ssize(history_) ? history_[recalled_] : std::string{};
}

std::vector<std::string> Console::candidates(std::string_view line) {
    const Assignment typed = parse_assignment(line);
    const bool has_name = !typed.name.empty() && !line.ends_with(typed.name);
    const std::string wanted = assets::lowercase(has_name ? typed.name + " " + to_string(typed.value) : typed.name);
    std::vector<std::string> all = has_name ? lines_that_set(typed.name) : console_names();
    const auto place_in = [&](const std::string& candidate) { return assets::lowercase(candidate).find(wanted); };
    const bool any_starts = std::ranges::any_of(all, [&](const std::string& one) { return place_in(one) == 0; });
    std::erase_if(all, [&](const std::string& one) {
        return any_starts ? place_in(one) != 0 : place_in(one) == std::string::npos;
    });
    return all;
}

std::string Console::complete(std::string_view line) {
    const std::vector<std::string> all = candidates(line);
    if (all.size() == 1) {
        return all.front() + (find_setting(all.front()) ? " " : "");
    }
    std::string_view shared = all.empty() ? std::string_view{} : all.front();
    for (const std::string_view one : all) {
        while (!equal_ignoring_case(one.substr(0, shared.size()), shared)) {
            shared.remove_suffix(1);
        }
    }
    // What they share may leave out the word that they were found by.
    const bool narrows = shared.size() >= line.size() && candidates(shared).size() == all.size();
    return std::string{narrows ? shared : line};
}

} // namespace crushform::sandbox
