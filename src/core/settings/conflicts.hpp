#pragma once

#include <crushform/settings.hpp>

#include <optional>

namespace crushform {

/// Settings that are each in range, but cannot hold together.
struct Conflict {
    std::vector<std::string> keys;
    std::string message;
};

std::optional<Conflict> find_conflict(const SettingValues& values);

} // namespace crushform
