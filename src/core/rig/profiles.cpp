#include <crushform/profile.hpp>

#include <array>

namespace crushform {
namespace {

/// Frontal stiffness by class: a third-party fit to NHTSA's rigid-wall tests.
struct VehicleClass {
    std::string_view name;
    float onset_n_per_m;
    float stiffness_n_per_m2;
};

constexpr std::array<VehicleClass, 7> classes{{
    {"compact_sedan", 63.9e3F, 970e3F},
    {"midsize_sedan", 73.8e3F, 1125e3F},
    {"hatchback", 74.2e3F, 1209e3F},
    {"compact_suv", 84.0e3F, 1365e3F},
    {"large_suv", 89.3e3F, 1286e3F},
    {"pickup", 87.7e3F, 1185e3F},
    {"van", 80.5e3F, 1137e3F},
}};

constexpr auto names = [] {
    std::array<std::string_view, 3 + classes.size()> all{"realistic", "arcade", "cosmetic"};
    for (std::size_t i = 0; i < classes.size(); ++i) {
        all[3 + i] = classes[i].name;
    }
    return all;
}();

/// Shows damage early, then hardens fast and keeps the wheels where they can drive.
Profile arcade() {
    Profile profile{.name = "arcade"};
    profile.front = {110e3F, 9000e3F, 0.11F};
    profile.rear = {90e3F, 7000e3F, 0.1F};
    profile.side = {60e3F, 7000e3F, 0.14F};
    profile.roof = {35e3F, 1500e3F, 0.15F};
    profile.floor.max_crush = 0.02F;
    profile.part_strength = 0.7F;
    profile.glass_strength = 0.7F;
    profile.handling = 0.1F;
    return profile;
}

} // namespace

Result<Profile> find_profile(std::string_view name) {
    if (name == "realistic") {
        return Profile{};
    }
    if (name == "arcade") {
        return arcade();
    }
    if (name == "cosmetic") {
        return Profile{.name = "cosmetic", .part_strength = 1000.0F, .deform_collision = false, .handling = 0.0F};
    }
    for (const VehicleClass& vehicle : classes) {
        if (vehicle.name == name) {
            Profile profile{.name = std::string{name}};
            profile.front.onset_n_per_m = vehicle.onset_n_per_m;
            profile.front.stiffness_n_per_m2 = vehicle.stiffness_n_per_m2;
            return profile;
        }
    }
    std::string message = "unknown profile \"" + std::string{name} + "\"; use one of";
    for (const std::string_view known : names) {
        message += known == names.front() ? " " : ", ";
        message += known;
    }
    return Error{message};
}

std::span<const std::string_view> profile_names() {
    return names;
}

} // namespace crushform
