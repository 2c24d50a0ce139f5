#pragma once

#include <crushform/damage.hpp>
#include <crushform/rigging.hpp>

#include <cstdint>
#include <vector>

namespace crushform::bench {

/// Dents the usual way, as a baseline: pushes the vertices near the striker, works out the mesh's normals again, and
/// fills a buffer for the GPU. It allocates nothing per hit, and the upload itself is not counted.
class VertexPush {
public:
    /// Takes the meshes that follow the lattice, as one.
    explicit VertexPush(const Vehicle& vehicle);

    /// Vertices at the striker's face move by `depth_m`, and those farther away by less and less.
    void dent(const Impact& impact, float depth_m);
    void repair();
    /// Whether the upload buffer differs from the undamaged mesh.
    [[nodiscard]] bool is_dented() const;

private:
    struct UploadVertex {
        Vec3 position;
        Vec3 normal;
    };

    void push(const Impact& impact, float depth_m);
    void sum_face_normals();
    void fill_upload_buffer();

    std::vector<Vec3> rest_;
    std::vector<std::uint32_t> indices_;
    std::vector<Vec3> positions_;
    /// Zero between hits.
    std::vector<Vec3> normal_sums_;
    std::vector<UploadVertex> upload_;
};

} // namespace crushform::bench
