#pragma once

#include <crushform/damage.hpp>
#include <crushform/rigging.hpp>

#include <cstdint>
#include <vector>

namespace crushform::bench {

/// Dents the usual way, as a baseline: pushes the vertices near the striker, works out the normals again, and fills a
/// buffer for the GPU. It skips a mesh whose bounds are out of reach, and redoes only those in which a vertex moved.
/// It allocates nothing per hit, and the upload itself is not counted.
class VertexPush {
public:
    /// Takes the meshes that follow the lattice.
    explicit VertexPush(const Vehicle& vehicle);

    /// Vertices at the striker's face move by `depth_m`, and those farther away by less and less.
    void dent(const Impact& impact, float depth_m);
    void repair();
    /// Whether a moved vertex has reached an upload buffer since the last repair.
    [[nodiscard]] bool is_dented() const;

private:
    struct UploadVertex {
        Vec3 position;
        Vec3 normal;
    };

    struct Panel {
        Bounds bounds;
        std::vector<Vec3> rest;
        std::vector<std::uint32_t> indices;
        std::vector<Vec3> positions;
        /// Zero between hits.
        std::vector<Vec3> normal_sums;
        std::vector<UploadVertex> upload;
        bool dented = false;

        void sum_face_normals();
        void fill_upload_buffer();
    };

    std::vector<Panel> panels_;
};

} // namespace crushform::bench
