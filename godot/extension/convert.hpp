#pragma once

#include "variant.hpp"

#include <crushform/damage.hpp>
#include <crushform/result.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

/// Our values as Godot's, and back. Each `Convert` names Godot's type, and has `to` and `from`.
namespace crushform::godot {

template <typename T>
struct Convert;

template <typename T>
Variant to_godot(const T& value) {
    return Convert<T>::to(value);
}

template <typename T>
T from_godot(const Variant& value) {
    return Convert<T>::from(value);
}

/// For a type that Godot lays out as `Stored`.
template <typename T, Type Kind, typename Stored = T>
struct ConvertPlain {
    static constexpr Type type = Kind;
    static Variant to(const T& value) {
        const auto stored = static_cast<Stored>(value);
        return {type, &stored};
    }
    static T from(const Variant& value) { return static_cast<T>(*static_cast<const Stored*>(value.inside(type))); }
};

template <>
struct Convert<bool> : ConvertPlain<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <std::integral T>
struct Convert<T> : ConvertPlain<T, GDEXTENSION_VARIANT_TYPE_INT, std::int64_t> {};
template <>
struct Convert<Vec3> : ConvertPlain<Vec3, GDEXTENSION_VARIANT_TYPE_VECTOR3> {};
template <>
struct Convert<Vec4> : ConvertPlain<Vec4, GDEXTENSION_VARIANT_TYPE_VECTOR4> {};
template <>
struct Convert<Mat4> : ConvertPlain<Mat4, GDEXTENSION_VARIANT_TYPE_PROJECTION> {};

template <std::floating_point T>
struct Convert<T> : ConvertPlain<T, GDEXTENSION_VARIANT_TYPE_FLOAT, double> {
    static T from(const Variant& value) {
        return value.type() == GDEXTENSION_VARIANT_TYPE_INT ? static_cast<T>(from_godot<std::int64_t>(value))
                                                            : Convert::ConvertPlain::from(value);
    }
};

/// The number of an enum's values, which run from 0.
template <typename Enum>
inline constexpr int enum_size = 0;

template <typename T>
    requires std::is_enum_v<T>
struct Convert<T> : ConvertPlain<T, GDEXTENSION_VARIANT_TYPE_INT, std::int64_t> {
    static T from(const Variant& value) {
        const auto number = from_godot<std::int64_t>(value);
        if (number < 0 || number >= enum_size<T>) {
            throw std::runtime_error{std::to_string(number) + " is none of the enum's values"};
        }
        return static_cast<T>(number);
    }
};

template <>
struct Convert<Variant> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    static Variant to(const Variant& value) { return value; }
    static Variant from(const Variant& value) { return value; }
};

template <>
struct Convert<std::string> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_STRING;
    static Variant to(std::string_view value) { return value; }
    static std::string from(const Variant& value) { return value.text(); }
};

/// Empty for success.
template <>
struct Convert<Status> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_STRING;
    static Variant to(const Status& value) { return to_godot(value.error().message); }
};

template <>
struct Convert<BodyId> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_INT;
    static Variant to(BodyId body) { return to_godot(std::uint64_t{body.generation} << 32U | body.index); }
    static BodyId from(const Variant& value) {
        const auto bits = from_godot<std::uint64_t>(value);
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
    }
};

/// Godot stores a basis by rows.
template <>
struct Convert<glm::mat3> {
    using Rows = ConvertPlain<glm::mat3, GDEXTENSION_VARIANT_TYPE_BASIS>;
    static constexpr Type type = Rows::type;
    static Variant to(const glm::mat3& value) { return Rows::to(glm::transpose(value)); }
    static glm::mat3 from(const Variant& value) { return glm::transpose(Rows::from(value)); }
};

template <>
struct Convert<Pose> {
    struct Transform {
        glm::mat3 rows;
        Vec3 origin;
    };
    using Plain = ConvertPlain<Transform, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D>;
    static constexpr Type type = Plain::type;
    static Variant to(const Pose& pose) {
        return Plain::to({glm::transpose(glm::mat3_cast(pose.rotation)), pose.position});
    }
    static Pose from(const Variant& value) {
        const Transform transform = Plain::from(value);
        return {transform.origin, glm::normalize(glm::quat_cast(glm::transpose(transform.rows)))};
    }
};

template <>
struct Convert<Bounds> {
    using Plain = ConvertPlain<std::array<Vec3, 2>, GDEXTENSION_VARIANT_TYPE_AABB>;
    static constexpr Type type = Plain::type;
    static Variant to(const Bounds& box) { return box.empty() ? Variant{type} : Plain::to({box.min, box.size()}); }
    static Bounds from(const Variant& value) {
        const auto [corner, size] = Plain::from(value);
        return {glm::min(corner, corner + size), glm::max(corner, corner + size)};
    }
};

/// Null for none.
template <typename T>
struct Convert<std::optional<T>> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    static Variant to(const std::optional<T>& value) { return value ? to_godot(*value) : Variant{}; }
    static std::optional<T> from(const Variant& value) {
        return value.type() == type ? std::nullopt : std::optional{from_godot<T>(value)};
    }
};

template <typename T>
struct Convert<std::vector<T>> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_ARRAY;
    static Variant to(std::span<const T> values) {
        Variant array{type};
        array.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            array.set(to_godot(i), to_godot(values[i]));
        }
        return array;
    }
    static std::vector<T> from(const Variant& array) {
        std::vector<T> values(array.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = from_godot<T>(array.get(to_godot(i)));
        }
        return values;
    }
};

template <typename T, Type Kind>
struct ConvertPacked {
    static constexpr Type type = Kind;
    static Variant to(std::span<const T> values) {
        Variant array{type};
        if (!values.empty()) {
            array.resize(values.size());
            std::memcpy(array.elements(type), values.data(), values.size_bytes());
        }
        return array;
    }
    static std::vector<T> from(const Variant& array) {
        const std::size_t count = array.size();
        const auto* first = count > 0 ? static_cast<const T*>(array.elements(type)) : nullptr;
        return {first, first + count};
    }
};

template <>
struct Convert<std::vector<std::byte>> : ConvertPacked<std::byte, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY> {};
template <>
struct Convert<std::vector<std::uint32_t>> : ConvertPacked<std::uint32_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY> {
};
template <>
struct Convert<std::vector<float>> : ConvertPacked<float, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY> {};
template <>
struct Convert<std::vector<Vec2>> : ConvertPacked<Vec2, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY> {};
template <>
struct Convert<std::vector<Vec3>> : ConvertPacked<Vec3, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY> {};
template <>
struct Convert<std::vector<Vec4>> : ConvertPacked<Vec4, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY> {};

/// These two only go to Godot.
template <typename T>
struct Convert<std::span<const T>> : Convert<std::vector<T>> {};
template <typename T, std::size_t Count>
struct Convert<std::array<T, Count>> : Convert<std::vector<T>> {};

/// A struct is a dictionary. One function, `fields(Fields&, T&)`, lists its members for both ways.
class Fields {
public:
    Fields() : dictionary_(GDEXTENSION_VARIANT_TYPE_DICTIONARY) {}
    explicit Fields(Variant source) : dictionary_(std::move(source)), reads_(true) {
        std::ignore = dictionary_.inside(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    }

    /// A member that the dictionary lacks keeps its default.
    template <typename T>
    Fields& operator()(const char* key, T& member) {
        if (!reads_) {
            return put(key, member);
        }
        if (const Variant value = dictionary_.get(key); value.type() != GDEXTENSION_VARIANT_TYPE_NIL) {
            try {
                member = from_godot<T>(value);
            } catch (const std::runtime_error& error) {
                throw std::runtime_error{std::string{key} + ": " + error.what()};
            }
        }
        return *this;
    }

    /// For what only goes to Godot.
    template <typename T>
    Fields& put(const char* key, const T& value) {
        if (!reads_) {
            dictionary_.set(key, to_godot(value));
        }
        return *this;
    }

    [[nodiscard]] const Variant& dictionary() const { return dictionary_; }

private:
    Variant dictionary_;
    bool reads_ = false;
};

template <>
struct Convert<Fields> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    static Variant to(const Fields& value) { return value.dictionary(); }
};

template <typename T>
struct Convert {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    static Variant to(T value) {
        Fields each;
        fields(each, value);
        return each.dictionary();
    }
    static T from(const Variant& dictionary) {
        Fields each{dictionary};
        T value{};
        fields(each, value);
        return value;
    }
};

} // namespace crushform::godot
