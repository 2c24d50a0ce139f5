#pragma once

#include "sandbox/panels/atlas_view.hpp"
#include "sandbox/panels/console_panel.hpp"
#include "sandbox/panels/damage_panel.hpp"
#include "sandbox/panels/dirt_panel.hpp"
#include "sandbox/panels/overlays.hpp"
#include "sandbox/panels/stats_panel.hpp"
#include "sandbox/panels/tune_panel.hpp"
#include "sandbox/sound/speaker.hpp"

namespace crushform::sandbox {

/// The window of tabs at the right edge, which starts hidden, and the overlays that it switches on.
class Panels {
public:
    Panels(Game& game, LiveSettings& settings, LiveCar& car, Speaker& speaker);

    void after_step(const Events& events);
    void each_frame(float real_dt_s);
    /// Within Dear ImGui's frame.
    void draw();

private:
    template <typename Draw>
    bool draw_tab(const char* title, const Draw& draw_page, bool select = false);
    void draw_tabs(bool wants_console);
    void draw_view();

    Game& game_;
    LiveSettings& settings_;
    LiveCar& car_;
    Speaker& speaker_;
    SettingRows rows_;
    DamagePanel damage_;
    DirtPanel dirt_;
    TunePanel tune_;
    StatsPanel stats_;
    ConsolePanel console_;
    Overlays overlays_;
    AtlasView atlases_;
    bool is_open_ = false;
    bool is_on_console_ = false;
    bool shows_atlases_ = false;
    float atlases_due_s_ = 0.0F;
    /// Of this frame.
    std::optional<PartDef> tuned_;
    Bounds pointed_at_;
};

} // namespace crushform::sandbox
