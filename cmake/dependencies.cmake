# The libraries that core and rigging need. Each is the game's own target if it has one, else an installed package, else
# a pinned release from its makers. A fetched one is compiled here and not by its own CMake files, so that it brings no
# options, tests or install rules into the game's project, and can be installed with us.
include(FetchContent)
include(GNUInstallDirs)

# Sets crushform_NAME_target to the first of TARGETS that exists or that the package brings. Failing that, it makes the
# release's sources available, sets `fetched` to their folder, and names the target that the caller must make of them.
function(crushform_dependency name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "REPOSITORY;TAG;COMMIT" "PACKAGE;TARGETS")
    set(fetched "" PARENT_SCOPE)
    list(JOIN arg_PACKAGE " " package)
    set(crushform_${name}_package ${package} PARENT_SCOPE)
    if(NOT CRUSHFORM_FETCH STREQUAL "ALWAYS")
        foreach(origin game package)
            if(origin STREQUAL "package")
                find_package(${arg_PACKAGE} CONFIG QUIET)
            endif()
            foreach(target IN LISTS arg_TARGETS)
                if(TARGET ${target})
                    set(crushform_${name}_target ${target} PARENT_SCOPE)
                    return()
                endif()
            endforeach()
        endforeach()
    endif()
    if(CRUSHFORM_FETCH STREQUAL "NEVER")
        message(FATAL_ERROR "Cannot find ${package}; add it to CMAKE_PREFIX_PATH, or set CRUSHFORM_FETCH=MISSING")
    endif()

    string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} own_copy)
    if(NOT ${own_copy})
        message(STATUS "Crushform uses ${name} ${arg_TAG} from github.com/${arg_REPOSITORY}")
    endif()
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${arg_REPOSITORY}.git GIT_TAG ${arg_TAG}
        GIT_SHALLOW ON GIT_SUBMODULES "" SOURCE_SUBDIR not-its-own-build)
    FetchContent_MakeAvailable(${name})
    if(NOT ${own_copy})
        # Only a tag can be cloned without its history, and a tag can be moved.
        find_package(Git REQUIRED)
        execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse HEAD WORKING_DIRECTORY ${${name}_SOURCE_DIR}
            OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE)
        if(NOT commit STREQUAL arg_COMMIT)
            message(FATAL_ERROR "${name} ${arg_TAG} should be commit ${arg_COMMIT}, but is \"${commit}\"; "
                "install it, or name a copy that you trust with ${own_copy}")
        endif()
    endif()
    set(fetched ${${name}_SOURCE_DIR} PARENT_SCOPE)
    set(crushform_${name}_target crushform_${name} PARENT_SCOPE)
    set(crushform_fetched ${crushform_fetched} ${name} PARENT_SCOPE)
endfunction()

function(crushform_fetched_library name headers)
    add_library(crushform_${name} STATIC ${ARGN})
    target_include_directories(crushform_${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${headers}>)
    set_target_properties(crushform_${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 17)
endfunction()

if(NOT CRUSHFORM_FETCH MATCHES "^(MISSING|ALWAYS|NEVER)$")
    message(FATAL_ERROR "CRUSHFORM_FETCH cannot be \"${CRUSHFORM_FETCH}\"; use MISSING, ALWAYS or NEVER")
endif()
set(crushform_fetched "")

crushform_dependency(glm PACKAGE glm 1.0 TARGETS glm::glm-header-only
    REPOSITORY g-truc/glm TAG 1.0.3 COMMIT 8d1fd52e5ab5590e2c81768ace50c72bae28f2ed)
if(fetched)
    add_library(crushform_glm INTERFACE)
    target_include_directories(crushform_glm SYSTEM INTERFACE
        $<BUILD_INTERFACE:${fetched}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/crushform/bundled>)
endif()

crushform_dependency(highway PACKAGE hwy 1.4 TARGETS hwy::hwy hwy
    REPOSITORY google/highway TAG 1.4.0 COMMIT 2607d3b5b0113992fe84d3848859eae13b3b52c1)
if(fetched)
    # The rest of Highway is its timers, profiler and allocator.
    crushform_fetched_library(highway ${fetched} ${fetched}/hwy/abort.cc ${fetched}/hwy/targets.cc)
    target_compile_definitions(crushform_highway PUBLIC HWY_STATIC_DEFINE)
endif()

crushform_dependency(zstd PACKAGE zstd 1.5 TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static
    REPOSITORY facebook/zstd TAG v1.5.6 COMMIT 794ea1b0afca0f020f4e57b6732332231fb23c70)
if(fetched)
    file(GLOB sources ${fetched}/lib/common/*.c ${fetched}/lib/compress/*.c ${fetched}/lib/decompress/*.c)
    crushform_fetched_library(zstd ${fetched}/lib ${sources})
    target_compile_definitions(crushform_zstd PRIVATE ZSTD_DISABLE_ASM ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
endif()

if("rigging" IN_LIST crushform_components)
    crushform_dependency(meshoptimizer PACKAGE meshoptimizer 1.0 TARGETS meshoptimizer::meshoptimizer meshoptimizer
        REPOSITORY zeux/meshoptimizer TAG v1.0.1 COMMIT 5710056c84c066fa00c9e9a94258a0b390b96351)
    if(fetched)
        file(GLOB sources ${fetched}/src/*.cpp)
        crushform_fetched_library(meshoptimizer ${fetched}/src ${sources})
    endif()
endif()
