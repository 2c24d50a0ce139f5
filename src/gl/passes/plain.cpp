#include "gl/passes/plain.hpp"

namespace crushform::gl {

void draw_plain(std::span<const PlacedMesh> meshes, bool translucent, const DataOffsets& offsets,
                const std::function<Program&(const Variant&)>& use) {
    glDepthMask(translucent ? GL_FALSE : GL_TRUE);
    if (translucent) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    glCullFace(GL_BACK);
    Shader in_use = Shader::count;
    Program* program = nullptr;
    for (const PlacedMesh& mesh : meshes) {
        if (!mesh.plain || (mesh.shader() != Shader::opaque) != translucent) {
            continue;
        }
        const bool is_body = mesh.state.deform || mesh.state.wheel || mesh.state.tire;
        const Shader shader = is_body ? (translucent ? Shader::plain_glass : Shader::plain_body)
                                      : (translucent ? Shader::plain_film : Shader::plain_scenery);
        if (program == nullptr || shader != in_use) {
            in_use = shader;
            program = &use({.shader = shader, .dirt = is_body ? std::optional{LookKind::body_dirt} : std::nullopt});
        }
        const bool is_closed = shader == Shader::plain_scenery && !mesh.material().double_sided;
        (is_closed ? glEnable : glDisable)(GL_CULL_FACE);
        mesh.bind(*program, offsets);
        mesh.bind_plain(*program);
        mesh.draw();
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO);
}

} // namespace crushform::gl
