#pragma once

#include "gl/device/objects.hpp"

#include <crushform/math.hpp>
#include <crushform/settings.hpp>

#include <glm/mat3x3.hpp>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

namespace crushform::gl {

/// A linked program. Setters need it to be in use, take names that outlive it, and ignore one that it lacks.
class Program {
public:
    explicit Program(Object object) : object_(std::move(object)) {}

    void use() const { glUseProgram(object_.name()); }
    void set(const char* name, int value) { glUniform1i(find(name), value); }
    void set(const char* name, float value) { glUniform1f(find(name), value); }
    void set(const char* name, const Vec3& value) { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const Vec4& value) { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) { glUniformMatrix3fv(find(name), 1, GL_FALSE, &value[0].x); }
    void set(const char* name, const Mat4& value) { glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x); }
    void set(const char* name, std::span<const float> values) {
        glUniform1fv(find(name), static_cast<GLsizei>(values.size()), values.data());
    }
    void set(const char* name, std::span<const Vec3> values) {
        glUniform3fv(find(name), static_cast<GLsizei>(values.size()), &values[0].x);
    }

private:
    GLint find(const char* name);

    Object object_;
    std::unordered_map<std::string_view, GLint> locations_;
};

enum class Shader { depth, positions, opaque, masked, translucent, crush_map, floor_light, backdrop, resolve, count };

/// Where each block starts among a mesh's floats of instance data.
struct DataOffsets {
    int deform = AtlasSettings{}.deform_data_offset;
    int glass = AtlasSettings{}.glass_data_offset;

    bool operator==(const DataOffsets&) const = default;
};

/// Builds each program from the embedded shaders when it is first used.
class Programs {
public:
    /// New offsets regenerate the include that holds them, and so every program.
    void set_offsets(const DataOffsets& offsets);
    [[nodiscard]] const DataOffsets& offsets() const { return offsets_; }

    /// A program that does not build draws nothing, and its error is kept in `status`.
    Program& use(Shader shader);
    [[nodiscard]] const Status& status() const { return status_; }

    /// Runs the program in use on every pixel of the viewport.
    void fill_viewport() const;

private:
    DataOffsets offsets_;
    std::array<std::optional<Program>, static_cast<std::size_t>(Shader::count)> programs_;
    Object no_vertices_{ObjectKind::vertex_array};
    Status status_;
};

} // namespace crushform::gl
