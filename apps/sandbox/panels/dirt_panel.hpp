#pragma once

#include "sandbox/panels/setting_rows.hpp"

namespace crushform::sandbox {

/// Soils and washes the player's car, sets the weather, and changes how dirt and cracks look.
class DirtPanel {
public:
    void draw(Game& game, LiveSettings& live, SettingRows& rows);

private:
    void draw_soiling(World& world, BodyId body);

    int channel_ = static_cast<int>(DirtChannel::mud);
    int place_ = 0;
    bool is_spot_ = false;
    float amount_ = 0.5F;
};

} // namespace crushform::sandbox
