#pragma once

#include <crushform/math.hpp>

#include <string>

namespace crushform::sandbox {

/// Something that a key, a button, the mouse or a line of a script asks for.
struct Command {
    enum class Verb {
        repair,
        repair_all,
        wash,
        reset,
        slow,
        camera,
        help,
        /// Goes to the station whose number, from 0, is X.
        station,
        /// X is a Quality.
        quality,
        /// X and Y are in the window, from 0 at its top left to 1. Z is the energy in kJ.
        dent,
        /// X and Y are degrees around from the car's nose toward its left, and up. Z is meters.
        orbit,
        /// Each of these two has a file.
        car,
        screenshot,
        /// Only scripts have these four. X is seconds for two; or throttle, with steering and hand brake; or frames a
        /// second.
        wait,
        skip,
        drive,
        fps,
        /// And they have none of these. `next_station` goes on by X.
        pause,
        next_station,
        next_surface,
        next_quality,
        quit,
    };

    Verb verb = Verb::quit;
    Vec3 numbers{0.0F};
    std::string file;
};

} // namespace crushform::sandbox
