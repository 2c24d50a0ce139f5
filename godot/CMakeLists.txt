# The add-on's native library. Its one header comes from the Godot that the environment variable GODOT names at build
# time, so no target here is part of `all`.
set(header ${CMAKE_CURRENT_BINARY_DIR}/engine/gdextension_interface.h)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/engine)
add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/dump_header.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/engine
    COMMENT "Asking Godot for its C interface"
    VERBATIM)
add_custom_target(crushform_godot_header DEPENDS ${header})

file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
add_library(crushform_godot MODULE ${sources})
add_dependencies(crushform_godot crushform_godot_header)
crushform_configure(crushform_godot)
crushform_batch(crushform_godot)
target_include_directories(crushform_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine)
target_link_libraries(crushform_godot PRIVATE crushform::rigging)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set_target_properties(crushform_godot PROPERTIES
    EXCLUDE_FROM_ALL ON
    PREFIX ""
    OUTPUT_NAME crushform.${system}.x86_64
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Godot has its own zstd and meshoptimizer, and perhaps another C++ library.
    target_link_options(crushform_godot PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic LINKER:--no-undefined)
    find_package(Threads REQUIRED)
    target_link_libraries(crushform_godot PRIVATE Threads::Threads)
endif()

option(CRUSHFORM_GODOT_STANDALONE "Link the add-on's library for other people's machines, as `./run godot` does" OFF)
if(CRUSHFORM_GODOT_STANDALONE)
    target_link_options(crushform_godot PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--gc-sections)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # Conda's compilers add their own folder.
        file(GENERATE OUTPUT no_rpath.cmake CONTENT "file(RPATH_REMOVE FILE \"$<TARGET_FILE:crushform_godot>\")")
        add_custom_command(TARGET crushform_godot POST_BUILD COMMAND ${CMAKE_COMMAND} -P no_rpath.cmake VERBATIM)
    endif()
    foreach(name IN LISTS crushform_fetched)
        FetchContent_GetProperties(${name} SOURCE_DIR folder)
        file(GLOB licenses ${folder}/LICENSE* ${folder}/copying.txt)
        file(COPY ${licenses} DESTINATION licenses/${name})
    endforeach()
endif()
