# What crushform::assets needs. The build and the installed package both include this.
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(libjpeg-turbo 3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)
# Not every build of libwebp installs a CMake package.
find_path(WEBP_INCLUDE_DIR webp/decode.h REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
if(NOT TARGET crushform::webp)
    add_library(crushform::webp UNKNOWN IMPORTED)
    set_target_properties(crushform::webp PROPERTIES IMPORTED_LOCATION ${WEBP_LIBRARY})
endif()
