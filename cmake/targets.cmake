# The language level and warnings that every target of ours shares.
function(crushform_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        POSITION_INDEPENDENT_CODE ON
        COMPILE_WARNING_AS_ERROR ${CRUSHFORM_WARNINGS_AS_ERRORS})
    if(NOT MSVC)
        # Definitions are filled in by designated initializers, which leave out the fields that keep their defaults.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    endif()
endfunction()

# Makes crushform::NAME from every source file under the current folder.
function(crushform_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(crushform_${name} STATIC ${sources})
    add_library(crushform::${name} ALIAS crushform_${name})
    crushform_configure(crushform_${name})
    crushform_precompile(crushform_${name})
    crushform_batch(crushform_${name})
    target_include_directories(crushform_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Makes the program test_NAME from every source file in the current folder, linked to the remaining arguments.
function(crushform_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    crushform_configure(test_${name})
    list(LENGTH sources count)
    if(count GREATER 1)
        crushform_precompile(test_${name} <gtest/gtest.h> <random>)
        crushform_batch(test_${name})
    endif()
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gtest_main)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(NOT MSVC)
        # Optimizing a test's own code takes longer than it saves.
        target_compile_options(test_${name} PRIVATE -O0)
    endif()
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()
