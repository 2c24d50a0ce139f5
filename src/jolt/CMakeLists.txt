if(NOT TARGET Jolt::Jolt)
    find_package(Jolt REQUIRED)
endif()

# A packaged Jolt is built in one configuration, but its target adds the profiler and the debug renderer under others,
# which then fail to link. A Jolt that is built with the game is left as it is.
get_target_property(jolt_is_packaged Jolt::Jolt IMPORTED)
if(jolt_is_packaged)
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "CONFIG|DISABLE_CUSTOM")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
    set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL ON)
endif()

crushform_library(jolt)
crushform_precompile(crushform_jolt ${CRUSHFORM_JOLT_HEADERS})
target_link_libraries(crushform_jolt PUBLIC crushform::core Jolt::Jolt)
# Jolt has no run-time type information, so nothing that derives from its classes can.
target_compile_options(crushform_jolt PUBLIC $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)
