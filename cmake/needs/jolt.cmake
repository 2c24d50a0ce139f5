# What crushform::jolt needs. The build and the installed package both include this.
if(NOT TARGET Jolt::Jolt)
    find_package(Jolt REQUIRED GLOBAL)
endif()

# A packaged Jolt is built in one configuration, but its target adds the profiler and the debug renderer under others,
# which then fail to link. A Jolt that is built with the game is left as it is.
get_target_property(jolt_is_packaged Jolt::Jolt IMPORTED)
if(jolt_is_packaged)
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "CONFIG|DISABLE_CUSTOM")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
endif()
