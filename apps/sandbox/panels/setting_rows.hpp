#pragma once

#include "sandbox/live/live_settings.hpp"

namespace crushform::sandbox {

/// Draws settings from their declarations, and changes them at console priority.
class SettingRows {
public:
    SettingRows(Game& game, LiveSettings& live) : game_(game), live_(live) {}

    /// All of them, in groups, under a search box.
    void draw_all();
    /// Those whose keys start so, each called by the rest of its key after the group's name.
    void draw(std::string_view prefix);

private:
    void draw_row(const SettingInfo& info, std::string_view title);
    void draw_surfaces();

    Game& game_;
    LiveSettings& live_;
    std::string search_;
    /// Shown under that setting until another is changed.
    std::string_view refused_key_;
    std::string refusal_;
};

} // namespace crushform::sandbox
