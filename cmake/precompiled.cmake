# Three quarters of a typical file's compile time goes on parsing other people's headers. With CRUSHFORM_PRECOMPILE
# each target parses them once. None of ours is among them, so editing one rebuilds no more than it otherwise would.

# Precompiles the standard library, glm and the remaining arguments for a target.
function(crushform_precompile target)
    if(CRUSHFORM_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE
            <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <memory_resource> <optional> <span>
            <string> <variant> <vector>
            <glm/common.hpp> <glm/ext/quaternion_float.hpp> <glm/geometric.hpp> <glm/mat4x4.hpp>
            ${ARGN})
    endif()
endfunction()

set(CRUSHFORM_JOLT_HEADERS <Jolt/Jolt.h> <Jolt/Physics/PhysicsSystem.h> <Jolt/Physics/Vehicle/VehicleConstraint.h>)

# Gives source files compiler options of their own, which a precompiled header would not match.
function(crushform_source_options)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "FILES;OPTIONS")
    if(NOT MSVC)
        set_source_files_properties(${arg_FILES} PROPERTIES COMPILE_OPTIONS "${arg_OPTIONS}" SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()
