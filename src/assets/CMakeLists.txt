find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(libjpeg-turbo 3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)
# Not every build of libwebp installs a CMake package.
find_path(WEBP_INCLUDE_DIR webp/decode.h REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)

crushform_library(assets)
target_include_directories(crushform_assets SYSTEM PRIVATE ${WEBP_INCLUDE_DIR})
target_link_libraries(crushform_assets
    PUBLIC crushform::rigging
    PRIVATE
        assimp::assimp
        draco::draco
        libjpeg-turbo::turbojpeg
        ${crushform_meshoptimizer_target}
        nlohmann_json::nlohmann_json
        PNG::PNG
        tomlplusplus::tomlplusplus
        ${WEBP_LIBRARY})
