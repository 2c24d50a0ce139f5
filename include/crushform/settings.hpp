#pragma once

#include <string>

namespace crushform {

struct AtlasSettings {
    int width = 1024;
    int height = 512;
    int slot_width = 256;
    int slot_height = 8;
    int deform_data_offset = 0;
};

struct ContactSettings {
    float gap_s = 0.1F;
    float crash_window_s = 0.25F;
    float spike_ratio = 2.0F;
    float rest_speed_mps = 0.5F;
};

struct CollisionSettings {
    bool deform = true;
    int defer_frames = 1;
    float rebuild_distance_cm = 2.0F;
    float rebuild_interval_s = 0.5F;
    float split_tolerance_cm = 1.5F;
    int max_pieces = 96;
};

struct RepairSettings {
    float auto_after_s = 0.0F;
};

/// The values in force. A field's path is its key.
struct SettingValues {
    std::string default_profile = "realistic";
    AtlasSettings atlas;
    ContactSettings contact;
    CollisionSettings collision;
    RepairSettings repair;
};

/// The settings of one world. It only ever holds values that passed their checks.
class Settings {
public:
    [[nodiscard]] const SettingValues& values() const { return values_; }

private:
    SettingValues values_;
};

} // namespace crushform
