#pragma once

#include <initializer_list>

namespace crushform::pictures {

/// The least round whole number of which `steps` reach `extent`.
inline int round_step(float extent, int steps) {
    int decade = 1;
    for (; decade < 100'000'000; decade *= 10) {
        for (const int tenths : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80}) {
            const int step = decade * tenths / 10;
            if (static_cast<float>(step) * static_cast<float>(steps) >= extent) {
                return step;
            }
        }
    }
    return decade;
}

} // namespace crushform::pictures
