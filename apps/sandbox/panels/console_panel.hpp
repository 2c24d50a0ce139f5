#pragma once

#include "sandbox/game.hpp"
#include "sandbox/panels/console.hpp"

namespace crushform::sandbox {

class ConsolePanel {
public:
    /// The next `draw` puts the cursor in the line.
    void focus() { wants_focus_ = true; }
    void draw(Game& game);

private:
    Console console_;
    std::string line_;
    bool wants_focus_ = false;
    bool has_news_ = false;
};

} // namespace crushform::sandbox
