#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

/// Godot's values, through its C interface. Whatever Godot refuses throws `std::runtime_error`.
namespace crushform::godot {

using Type = GDExtensionVariantType;

/// Set as the library is loaded.
inline GDExtensionInterfaceGetProcAddress find_in_engine = nullptr;

/// The engine's function of that name. The library is loaded only by versions that have all that we use.
template <typename Function>
Function engine(const char* name) {
    return reinterpret_cast<Function>(find_in_engine(name));
}

class Variant {
public:
    Variant() = default;
    /// The type's default, such as an empty dictionary.
    explicit Variant(Type type);
    /// `value` is laid out as the engine has that type.
    Variant(Type type, const void* value);
    Variant(std::string_view text);
    Variant(const char* text) : Variant(std::string_view{text}) {}
    Variant(const Variant& other);
    Variant(Variant&& other) noexcept { storage_.swap(other.storage_); }
    Variant& operator=(Variant other) noexcept {
        storage_.swap(other.storage_);
        return *this;
    }
    ~Variant();

    static Variant name(std::string_view text);
    static Variant singleton(std::string_view name);

    [[nodiscard]] Type type() const;
    /// The value inside, which must be of this type.
    [[nodiscard]] void* inside(Type type) const;
    /// The same for the first element of a packed array that is not empty.
    [[nodiscard]] void* elements(Type type) const;
    [[nodiscard]] std::string text() const;

    Variant call(std::string_view method, std::initializer_list<Variant> arguments = {}) const;
    [[nodiscard]] std::size_t size() const;
    void resize(std::size_t size);
    /// Of an array or a dictionary. What it lacks is null.
    [[nodiscard]] Variant get(const Variant& key) const;
    void set(const Variant& key, const Variant& value);

private:
    /// As in a single-precision Godot. Zeros are null.
    mutable std::array<std::uint64_t, 3> storage_{};
};

} // namespace crushform::godot
