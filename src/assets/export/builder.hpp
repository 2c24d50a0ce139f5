#pragma once

#include "assets/gltf/format.hpp"

#include <nlohmann/json.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace crushform::assets::gltf {

/// Gathers a document and its one buffer. Each `add` returns the index of what it added.
class Builder {
public:
    Builder();

    Json& document() { return document_; }

    int add(const char* list, Json item);
    int add_view(std::span<const std::byte> bytes);
    /// `width` is the number of floats to an element: 1 to 4, or 16.
    int add_floats(std::span<const std::byte> bytes, std::size_t width);
    int add_accessor(std::span<const std::byte> bytes, Component component, std::size_t count, const char* type);
    void use_extension(const char* name);

    /// Throws `std::length_error` past the 4 GiB that a GLB can hold.
    std::vector<std::byte> finish();

private:
    Json document_;
    std::vector<std::byte> buffer_;
};

} // namespace crushform::assets::gltf
