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

# With CRUSHFORM_BATCH, a target's sources are compiled up to eight of a folder at a time, which saves about a third
# of a full build. So two files of one folder must not use one private name. LARGE takes fifty at a time, whatever their
# folders, which suits a single build of core; no two of its files use one. Call it once the target has its sources.
function(crushform_batch target)
    if(NOT CRUSHFORM_BATCH)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    if(NOT MSVC)
        # One file's constant would seem to shadow another's parameter. clang-tidy still checks each file for shadowing.
        target_compile_options(${target} PRIVATE -Wno-shadow)
    endif()
    if(CRUSHFORM_BATCH STREQUAL "LARGE")
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 50)
        return()
    endif()
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        math(EXPR batch "(0${count_in_${folder}}) / 8")
        math(EXPR count_in_${folder} "0${count_in_${folder}} + 1")
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder}_${batch})
    endforeach()
endfunction()
