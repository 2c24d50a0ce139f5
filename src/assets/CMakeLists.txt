include(${PROJECT_SOURCE_DIR}/cmake/needs/assets.cmake)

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
        crushform::webp)
