find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webp_mux REQUIRED IMPORTED_TARGET libwebpmux libwebp)
# conda-forge's package of DejaVu Sans Mono holds the proportional face.
find_file(CRUSHFORM_FONT NAMES DejaVuSans.ttf DejaVuSansMono.ttf REQUIRED
    PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH ENV CONDA_PREFIX /usr/share
    PATH_SUFFIXES fonts fonts/truetype/dejavu fonts/dejavu fonts/dejavu-sans-fonts fonts/TTF
    DOC "The TrueType font that is compiled into the program for its pictures")
configure_file(${CRUSHFORM_FONT} font.ttf COPYONLY)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

crushform_library(pictures)
target_include_directories(crushform_pictures PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(crushform_pictures PUBLIC crushform::gl PRIVATE crushform::assets Freetype::Freetype PkgConfig::webp_mux)
crushform_embed(crushform_pictures NAMESPACE crushform::pictures
    BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${CMAKE_CURRENT_BINARY_DIR}/font.ttf)
