#pragma once

#include "convert.hpp"

#include <crushform/network.hpp>
#include <crushform/world.hpp>

#include <cmath>
#include <functional>
#include <map>
#include <utility>

/// The one native class, `CrushformCore`. The add-on's scripts do all that concerns the scene tree.
namespace crushform::godot {

struct Core {
    Core();

    World world;
    std::map<int, std::shared_ptr<const Rig>> rigs;
    std::optional<Server> server;
    std::optional<Client> client;
    /// The texels of each atlas slot and layer in use. A slot is a texture of its own, so that an upload is small.
    std::map<std::pair<int, AtlasLayer>, std::vector<std::byte>> slots;

    /// Throws unless the body's rig has that item, since the world would abort.
    template <typename Def>
    int checked(BodyId body, std::vector<Def> RigDef::* list, int index) const {
        if (index < 0 || index >= std::ssize(world.rig(body).def().*list)) {
            throw std::runtime_error{"the vehicle has no item " + std::to_string(index) + " of that kind"};
        }
        return index;
    }
};

inline void require_from_zero(float value, const char* what) {
    if (!(std::isfinite(value) && value >= 0)) {
        throw std::runtime_error{std::string{what} + " must be a number from 0 up"};
    }
}

struct Method {
    std::string name;
    std::vector<Type> parameters;
    /// Unset if it returns nothing.
    std::optional<Type> result;
    std::function<Variant(Core&, const Variant* const*)> call;
};

class Methods {
public:
    /// `function` is a lambda that takes the core and then its arguments. It never gets a stale body.
    template <typename Function>
    void add(const char* name, Function function) {
        add_pointer(name, +function);
    }

    std::vector<Method> list;

private:
    template <typename T>
    static T argument(const Core& core, const Variant& given) {
        T value = from_godot<T>(given);
        if constexpr (std::is_same_v<T, BodyId>) {
            if (!core.world.contains(value)) {
                throw std::runtime_error{"the vehicle is not rigged, or has been freed"};
            }
        }
        return value;
    }

    template <typename Returned, typename... Parameters, std::size_t... Index>
    static Variant invoke(Returned (*function)(Core&, Parameters...), Core& core,
                          [[maybe_unused]] const Variant* const* given, std::index_sequence<Index...> /*indices*/) {
        if constexpr (std::is_void_v<Returned>) {
            function(core, argument<std::decay_t<Parameters>>(core, *given[Index])...);
            return {};
        } else {
            return to_godot(function(core, argument<std::decay_t<Parameters>>(core, *given[Index])...));
        }
    }

    template <typename Returned, typename... Parameters>
    void add_pointer(const char* name, Returned (*function)(Core&, Parameters...)) {
        Method method{name, {Convert<std::decay_t<Parameters>>::type...}};
        if constexpr (!std::is_void_v<Returned>) {
            method.result = Convert<Returned>::type;
        }
        method.call = [function](Core& core, const Variant* const* given) {
            return invoke(function, core, given, std::index_sequence_for<Parameters...>{});
        };
        list.push_back(std::move(method));
    }
};

void add_rigging_methods(Methods& methods);
void add_damage_methods(Methods& methods);
void add_physics_methods(Methods& methods);
void add_drawing_methods(Methods& methods);
void add_network_methods(Methods& methods);
void add_settings_methods(Methods& methods);

/// Lists the settings under Project Settings.
void declare_settings();

} // namespace crushform::godot
