#include <crushform/settings.hpp>

#include "core/settings/conflicts.hpp"
#include "core/settings/fields.hpp"

#include <algorithm>

namespace crushform {
namespace {

Error located(const Assignment& assignment, const std::string& message) {
    return {assignment.origin.empty() ? message : assignment.origin + ": " + message};
}

/// Blames the last assignment that has a part in the conflict.
Error blame(const Conflict& conflict, std::span<const Assignment> assignments) {
    for (std::size_t i = assignments.size(); i-- > 0;) {
        if (std::ranges::count(conflict.keys, find_setting(assignments[i].name)->key) > 0) {
            return located(assignments[i], conflict.message);
        }
    }
    return {conflict.message};
}

std::string_view unquoted(std::string_view text) {
    const bool quoted =
        text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front();
    return quoted ? text.substr(1, text.size() - 2) : text;
}

} // namespace

Assignment parse_assignment(std::string_view line) {
    line = trim(line);
    const std::string_view name = line.substr(0, line.find_first_of(" \t="));
    const std::string_view rest = trim(line.substr(name.size()));
    const std::string_view value = unquoted(trim(rest.substr(rest.starts_with('=') ? 1 : 0)));
    return {.name = std::string{name}, .value = std::string{value}};
}

Result<SettingValue> Settings::get(std::string_view name) const {
    const auto index = setting_index(name);
    if (!index) {
        return index.error();
    }
    SettingValues values = values_;
    return read_field(setting_field(values, *index));
}

Result<Priority> Settings::source(std::string_view name) const {
    const auto index = setting_index(name);
    if (!index) {
        return index.error();
    }
    return sources_.empty() ? Priority::by_default : sources_[*index];
}

Status Settings::set(std::string_view name, const SettingValue& value, Priority priority) {
    const Assignment assignment{.name = std::string{name}, .value = value};
    return apply({&assignment, 1}, priority);
}

Status Settings::apply(std::span<const Assignment> assignments, Priority priority) {
    Settings next = *this;
    next.sources_.resize(setting_infos().size(), Priority::by_default);
    // An outranked value is still checked, or its mistake would show only on a machine without the override.
    SettingValues outranked;
    for (const Assignment& assignment : assignments) {
        const auto index = setting_index(assignment.name);
        if (!index) {
            return located(assignment, index.error().message);
        }
        Priority& source = next.sources_[*index];
        const SettingField field = setting_field(priority >= source ? next.values_ : outranked, *index);
        if (const Status status = write_field(setting_infos()[*index], field, assignment.value); !status) {
            return located(assignment, status.error().message);
        }
        source = std::max(source, priority);
    }
    if (const auto conflict = find_conflict(next.values_)) {
        return blame(*conflict, assignments);
    }
    *this = std::move(next);
    return {};
}

Result<std::string> Settings::execute(std::string_view line) {
    line = trim(line);
    if (line.empty()) {
        return std::string{};
    }
    const Assignment assignment = parse_assignment(line);
    const std::string& name = assignment.name;
    if (name != line) {
        if (const Status status = apply({&assignment, 1}, Priority::console); !status) {
            return status.error();
        }
    }
    const auto info = find_setting(name);
    if (!info) {
        return info.error();
    }
    return std::string{info->console_name.empty() ? info->key : info->console_name} + " = " + to_string(*get(name));
}

} // namespace crushform
