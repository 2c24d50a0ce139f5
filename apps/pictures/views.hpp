#pragma once

#include "pictures/studio.hpp"

#include <string_view>

namespace crushform::pictures {

struct ViewRequest {
    /// One of `view_names`, or empty for the first.
    std::string_view name;
    int width = 1280;
    int height = 720;
};

std::vector<std::string_view> view_names();

/// Refuses a name that is not a view's, and suggests one that is.
Status check_view_name(std::string_view name);

Result<Image> draw_view(Studio& studio, const Car& car, const ViewRequest& request);

} // namespace crushform::pictures
