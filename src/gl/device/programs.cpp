#include "gl/device/programs.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace crushform::gl {

/// A file under shaders/, compiled into the library.
std::string_view embedded_file(std::string_view name);

namespace {

struct Recipe {
    const char* vertex;
    const char* fragment;
    const char* defines = "";
};

/// In the order of `Shader`.
constexpr std::array<Recipe, static_cast<std::size_t>(Shader::count)> recipes{{
    {"renderer/mesh.vert", "renderer/depth.frag", "#define POSITION_ONLY\n"},
    {"renderer/mesh.vert", "renderer/depth.frag", "#define POSITION_ONLY\n"},
    {"renderer/mesh.vert", "renderer/surface.frag"},
    {"renderer/mesh.vert", "renderer/surface.frag", "#define MASKED\n"},
    {"renderer/mesh.vert", "renderer/surface.frag", "#define TRANSLUCENT\n"},
    {"renderer/mesh.vert", "renderer/crush_map.frag"},
    {"renderer/viewport.vert", "renderer/floor_light.frag"},
    {"renderer/viewport.vert", "renderer/backdrop.frag"},
    {"renderer/viewport.vert", "renderer/resolve.frag"},
}};

/// In the order of `Unit`.
constexpr std::array<const char*, static_cast<std::size_t>(Unit::count)> samplers{
    "base_color_map", "metallic_roughness_map", "normal_map", "occlusion_map",   "emissive_map", "dent_atlas",
    "openness_map",   "key_shadow_map",         "depth_map",  "floor_light_map", "picture"};

/// One stage's text with its includes expanded, each once. Its lines are numbered by file, as listed in `files`.
struct Source {
    std::string offsets;
    std::string text;
    std::vector<std::string_view> files;

    void include(std::string_view name) {
        if (std::ranges::find(files, name) != files.end()) {
            return;
        }
        const std::string file_number = std::to_string(files.size());
        files.push_back(name);
        std::string_view rest = name == "crushform/offsets.glsl" ? offsets : embedded_file(name);
        text += "#line 1 " + file_number + "\n";
        for (int number = 1; !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
            constexpr std::string_view directive = "#include \"";
            if (line.starts_with(directive)) {
                include(line.substr(directive.size(), line.rfind('"') - directive.size()));
                text += "#line " + std::to_string(number + 1) + " " + file_number + "\n";
            } else {
                text.append(line) += '\n';
            }
        }
    }
};

std::string first_line(const char* log) {
    const std::string_view text{log};
    return std::string{text.substr(0, text.find('\n'))};
}

Status attach(const Object& program, GLenum stage, const char* file, const char* defines, const DataOffsets& offsets) {
    Source source{.offsets = "#define CF_DEFORM_DATA_OFFSET " + std::to_string(offsets.deform) +
                             "\n#define CF_GLASS_DATA_OFFSET " + std::to_string(offsets.glass) + "\n",
                  .text = std::string{"#version 330 core\n"} + defines};
    source.include(file);
    const GLuint shader = glCreateShader(stage);
    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program.name(), shader);
    glDeleteShader(shader);
    if (compiled == GL_TRUE) {
        return {};
    }
    std::string message = "the OpenGL driver refused a shader: " + first_line(log.data()) + "; its files are";
    for (std::size_t number = 0; number < source.files.size(); ++number) {
        message.append(" ").append(std::to_string(number)).append(":").append(source.files[number]);
    }
    return Error{message};
}

Status link(const Object& program, Shader shader, const DataOffsets& offsets) {
    const Recipe& recipe = recipes[static_cast<std::size_t>(shader)];
    for (const auto& [stage, file] :
         {std::pair{GL_VERTEX_SHADER, recipe.vertex}, {GL_FRAGMENT_SHADER, recipe.fragment}}) {
        if (Status attached = attach(program, stage, file, recipe.defines, offsets); !attached) {
            return attached;
        }
    }
    if (shader == Shader::positions) {
        const char* output = "world_position";
        glTransformFeedbackVaryings(program.name(), 1, &output, GL_INTERLEAVED_ATTRIBS);
    }
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) {
        return {};
    }
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
    return Error{std::string{"the OpenGL driver could not link "} + recipe.fragment + ": " + first_line(log.data())};
}

} // namespace

GLint Program::find(const char* name) {
    const auto [entry, is_new] = locations_.try_emplace(name);
    if (is_new) {
        entry->second = glGetUniformLocation(object_.name(), name);
    }
    return entry->second;
}

void Programs::set_offsets(const DataOffsets& offsets) {
    if (offsets != offsets_) {
        offsets_ = offsets;
        programs_ = {};
        status_ = {};
    }
}

Program& Programs::use(Shader shader) {
    std::optional<Program>& program = programs_[static_cast<std::size_t>(shader)];
    if (!program) {
        Object object{ObjectKind::program};
        if (Status linked = link(object, shader, offsets_); !linked) {
            status_ = std::move(linked);
        }
        program.emplace(std::move(object)).use();
        for (std::size_t unit = 0; unit < samplers.size(); ++unit) {
            program->set(samplers[unit], static_cast<int>(unit));
        }
    }
    program->use();
    return *program;
}

void Programs::fill_viewport() const {
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace crushform::gl
