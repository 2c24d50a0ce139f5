#pragma once

#include <crushform/model.hpp>

#include <vector>

namespace sedan {

enum class Finish {
    paint,
    gloss_black,
    plastic,
    underbody,
    primer,
    chrome,
    alloy,
    steel,
    tire,
    glass,
    headlight_housing,
    headlight_led,
    taillight_lens,
    taillight_led,
    amber,
    reflector,
    plate,
    upholstery,
    cabin_trim,
};

/// One material for each finish, in the same order. The plate's samples the model's first image.
std::vector<crushform::Material> make_materials();

} // namespace sedan
