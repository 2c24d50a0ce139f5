#pragma once

#include <crushform/result.hpp>

#include <epoxy/gl.h>
#include <glm/vec2.hpp>

#include <utility>

namespace crushform::gl {

enum class ObjectKind { buffer, texture, framebuffer, vertex_array, program, sampler };

/// Owns one OpenGL object, or none.
class Object {
public:
    Object() = default;
    explicit Object(ObjectKind kind);
    Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object();

    [[nodiscard]] GLuint name() const { return name_; }

private:
    ObjectKind kind_ = ObjectKind::buffer;
    GLuint name_ = 0;
};

/// Each sampler of the shaders has a texture unit of its own. A material's five maps come first, and the atlases
/// are in the order of `AtlasLayer`.
enum class Unit {
    material,
    dent_atlas = 5,
    scratch_atlas,
    dirt_atlas,
    freshness_atlas,
    openness,
    key_shadow,
    depths,
    floor_light,
    picture,
    count
};

void bind_texture(Unit unit, const Object& texture, GLenum target = GL_TEXTURE_2D);

/// A clamped texture without mips, left bound to `Unit::picture`. `texels` is null or RGBA8.
Object make_texture(glm::ivec2 size, GLenum format, GLint filter, const void* texels = nullptr);

/// A framebuffer and its textures.
struct Target {
    Target() = default;
    /// `color_format` may be GL_NONE.
    Target(glm::ivec2 pixels, GLenum color_format, bool has_depth);
    /// RGBA8 and depth, with several samples to a pixel.
    static Target multisampled(glm::ivec2 pixels);

    /// Binds it, with a viewport that fills it.
    void bind() const;

    glm::ivec2 size{0};
    Object color;
    Object depth;
    Object framebuffer;
};

/// Undoes whatever a host may have left in the context that would change our uploads or drawing.
void reset_state();

/// The error that OpenGL has raised since `reset_state`, if any.
Status check_errors(const char* activity);

int max_texture_size();

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

} // namespace crushform::gl
