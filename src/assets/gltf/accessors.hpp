#pragma once

#include "assets/gltf/document.hpp"

#include <algorithm>

namespace crushform::assets::gltf {

/// The elements of an accessor, widened to floats.
struct Elements {
    /// Numbers to an element; at least 1.
    std::size_t width = 1;
    std::vector<float> values;

    [[nodiscard]] std::size_t count() const { return values.size() / width; }

    /// Components that the file lacks are 1, as for the alpha of an RGB color.
    template <int N>
    [[nodiscard]] std::vector<glm::vec<N, float>> vectors() const {
        std::vector<glm::vec<N, float>> list(count(), glm::vec<N, float>{1.0F});
        for (std::size_t i = 0; i < list.size(); ++i) {
            std::copy_n(&values[i * width], std::min<std::size_t>(width, N), &list[i].x);
        }
        return list;
    }
};

/// Each reads the accessor that `index` names, with its sparse values put in.
Elements read_elements(Document& document, const Field& index);
std::vector<std::uint32_t> read_indices(Document& document, const Field& index);

} // namespace crushform::assets::gltf
