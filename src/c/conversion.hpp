#pragma once

#include "c/arena.hpp"

#include <crushform/crushform.h>
#include <crushform/world.hpp>

#include <cmath>

/// C values to core's and back. A struct needs one `twin(each, c, own)`, which pairs its fields and serves both ways.
namespace crushform::c {

template <typename T, typename... Others>
concept Is = (std::is_same_v<std::remove_const_t<T>, Others> || ...);

template <typename T>
concept MayBeUnset = requires(T value) { value.has_value(); };

static_assert(sizeof(CfVec2) == sizeof(Vec2) && sizeof(CfVec3) == sizeof(Vec3) && sizeof(CfVec4) == sizeof(Vec4));

// The last value of each enum that a caller can give.
constexpr int last_value(Zone) {
    return cf_zone_bottom;
}
constexpr int last_value(Priority) {
    return cf_priority_console;
}
constexpr int last_value(PartKind) {
    return cf_part_other;
}
constexpr int last_value(PaneKind) {
    return cf_pane_roof;
}
constexpr int last_value(LightKind) {
    return cf_light_other;
}
constexpr int last_value(ColliderKind) {
    return cf_collider_capsule;
}
constexpr int last_value(Simd) {
    return cf_simd_avx2;
}
constexpr int last_value(DirtChannel) {
    return cf_dirt_wet;
}

/// Reads what a caller gave, and keeps the first fault in it.
class Import {
public:
    template <typename C, typename T>
    Import& operator()(const C& c, T& own) {
        if constexpr (MayBeUnset<T>) {
            own.reset();
            if (c != CF_UNSET) {
                (*this)(c, own.emplace());
            }
        } else if constexpr (std::is_floating_point_v<C>) {
            require(!refuses_nans || std::isfinite(c), "is or holds a NaN or an infinity");
            own = c;
        } else if constexpr (Is<C, const char*>) {
            own = c != nullptr ? c : "";
        } else if constexpr (Is<C, bool>) {
            own = is_set(c);
        } else if constexpr (std::is_enum_v<T>) {
            own = static_cast<T>(choice(c, last_value(own)));
        } else if constexpr (Is<T, bool>) {
            own = choice(c, 1) != 0;
        } else if constexpr (std::is_integral_v<C>) {
            own = c;
        } else if constexpr (std::is_array_v<C>) {
            static_assert(std::extent_v<C> == std::tuple_size_v<T>);
            for (std::size_t i = 0; i < own.size(); ++i) {
                (*this)(c[i], own[i]);
            }
        } else if constexpr (Is<C, CfBody>) {
            const bool is_here = c.world.index == world.index && c.world.generation == world.generation;
            own = is_here ? BodyId{c.index, c.generation} : BodyId{};
        } else {
            check_reserved(c);
            twin(*this, c, own);
        }
        return *this;
    }

    template <typename C, typename T>
    Import& maybe(const bool& has, const C& c, std::optional<T>& own) {
        own.reset();
        return is_set(has) ? (*this)(c, own.emplace()) : *this;
    }

    template <typename C, typename T>
    Import& pointer(const C* c, std::optional<T>& own) {
        return c != nullptr ? (*this)(*c, own.emplace()) : *this;
    }

    template <typename C, typename List>
    Import& list(const C* c, std::size_t count, List& own) {
        own.clear();
        if (is_list(c, count)) {
            for (std::size_t i = 0; i < count && result == cf_ok; ++i) {
                (*this)(c[i], own.emplace_back());
            }
        }
        return *this;
    }

    bool is_list(const auto* c, std::size_t count) {
        // A negative count becomes a huge one.
        return require(c != nullptr || count == 0, "is or holds a null pointer with a count") &&
               require(count <= INT32_MAX, "has a count of over two billion");
    }

    void check_reserved(const auto& c) {
        if constexpr (requires { c.reserved; }) {
            require(std::ranges::count(c.reserved, 0U) == std::ssize(c.reserved),
                    "has reserved fields that are not zero; start it from its default, or use a newer library",
                    cf_error_version);
        }
    }

    bool require(bool holds, const char* cause, CfResult code = cf_error_argument) {
        if (!holds && result == cf_ok) {
            result = code;
            fault = cause;
        }
        return holds;
    }

    /// Off where core checks the numbers itself, and names or counts the bad ones.
    bool refuses_nans = true;
    /// A body of another world is read as none.
    CfWorld world{};
    CfResult result = cf_ok;
    const char* fault = "";

private:
    /// Other languages have other bytes for true.
    static bool is_set(const bool& flag) { return *reinterpret_cast<const unsigned char*>(&flag) != 0; }

    int choice(std::int32_t value, int last) {
        return require(value >= 0 && value <= last, "is or holds a value that its enum lacks") ? value : 0;
    }
};

/// Writes what a caller is given. Text and lists of numbers point into the original.
class Export {
public:
    template <typename C, typename T>
    Export& operator()(C& c, const T& own) {
        if constexpr (MayBeUnset<T>) {
            c = own ? static_cast<C>(*own) : static_cast<C>(CF_UNSET);
        } else if constexpr (Is<C, const char*>) {
            // Core's views are of whole strings and literals, so they end in a NUL.
            c = own.empty() ? "" : own.data();
        } else if constexpr (std::is_arithmetic_v<C>) {
            c = static_cast<C>(own);
        } else if constexpr (std::is_array_v<C>) {
            static_assert(std::extent_v<C> == std::tuple_size_v<T>);
            for (std::size_t i = 0; i < own.size(); ++i) {
                (*this)(c[i], own[i]);
            }
        } else if constexpr (Is<C, CfBody>) {
            c = own ? CfBody{world, own.index, own.generation} : CfBody{};
        } else {
            twin(*this, c, own);
        }
        return *this;
    }

    template <typename C, typename T>
    Export& maybe(bool& has, C& c, const std::optional<T>& own) {
        has = own.has_value();
        return (*this)(c, own.value_or(T{}));
    }

    template <typename C, typename T>
    Export& pointer(const C*& c, const std::optional<T>& own) {
        std::size_t count = 0;
        return list(c, count, own ? std::span{&*own, 1} : std::span<const T>{});
    }

    template <typename C, typename List>
    Export& list(const C*& c, std::size_t& count, const List& own) {
        count = own.size();
        if (count == 0) {
            c = nullptr;
        } else if constexpr (Is<C, void, std::uint8_t, std::uint32_t, float, CfVec2, CfVec3, CfVec4>) {
            c = reinterpret_cast<const C*>(own.data());
        } else {
            C* values = arena->make<C>(count);
            for (std::size_t i = 0; i < count; ++i) {
                (*this)(values[i], own[i]);
            }
            c = values;
        }
        return *this;
    }

    template <typename C, typename T>
    C to(const T& own) {
        C c{};
        (*this)(c, own);
        return c;
    }

    CfWorld world{};
    /// Needed for lists of anything but numbers.
    Arena* arena = nullptr;
};

/// The C form of core's own default.
template <typename C, typename T>
C default_of() {
    // Its text must outlast the call.
    static const T value{};
    return Export{}.to<C>(value);
}

} // namespace crushform::c
