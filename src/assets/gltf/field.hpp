#pragma once

#include "assets/gltf/format.hpp"

#include <crushform/model.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crushform::assets::gltf {

/// Refuses text that is not JSON.
std::shared_ptr<const Json> parse_json(const std::string& text);

/// A place in a glTF document, which may be absent. Reading it as what it is not refuses the file and names the place.
class Field {
public:
    Field() = default;
    Field(const Json* value, std::string place);

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const std::string& place() const { return place_; }

    Field operator[](std::string_view key) const;
    [[nodiscard]] Field extension(std::string_view name) const { return (*this)["extensions"][name]; }

    /// An absent list is empty.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Field item(std::size_t index) const;
    [[nodiscard]] std::vector<Field> items() const;

    /// A count, offset or code from 0 to 2^32 - 1, so that the product of two cannot overflow.
    [[nodiscard]] std::size_t whole() const;
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const { return *this ? whole() : fallback; }
    /// A valid index into `list`.
    [[nodiscard]] std::size_t index_in(const Field& list) const;
    [[nodiscard]] double number() const;
    [[nodiscard]] float number_or(float fallback) const { return *this ? static_cast<float>(number()) : fallback; }
    [[nodiscard]] bool flag_or(bool fallback) const;
    /// Empty if absent.
    [[nodiscard]] std::string text() const;

    template <int N, typename T>
    [[nodiscard]] glm::vec<N, T> vector_or(glm::vec<N, T> value) const {
        for (int i = 0; *this && i < N; ++i) {
            value[i] = static_cast<T>(item(i).number());
        }
        return value;
    }

    /// Every value below this place as text, with the keys of nested objects joined by dots.
    [[nodiscard]] std::vector<Node::Property> properties() const;

    /// `fault` ends a sentence that starts with the place.
    [[noreturn]] void refuse(const std::string& fault) const;

private:
    [[noreturn]] void refuse_as(const char* kind) const;

    const Json* value_ = nullptr;
    std::string place_;
};

} // namespace crushform::assets::gltf
