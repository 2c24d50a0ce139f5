#pragma once

#include <crushform/look.hpp>

namespace crushform::shaders {

inline constexpr std::string_view include_directive = "#include \"";

/// Puts a file of the library into another language, word by word. It knows no types, so the library keeps to the part
/// of GLSL that shaders/crushform/README.md describes.
gl::ShaderFile translate(const gl::ShaderFile& file, gl::ShaderLanguage language);

} // namespace crushform::shaders
