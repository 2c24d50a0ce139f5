#include "rigging/subdivision.hpp"

#include "rigging/vertices.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace crushform::rigging {
namespace {

using Corners = std::array<std::uint32_t, 3>;

/// Adds vertices to a mesh, and gathers the triangles that are to replace its own.
class Splitter {
public:
    Splitter(Mesh& mesh, float max_edge, std::size_t budget, const EdgeMeasure& measure)
        : mesh_(mesh), measure_(measure), longest_squared_(max_edge * max_edge),
          most_indices_(mesh.indices.size() + 3 * budget) {}

    [[nodiscard]] bool over_budget() const { return indices_.size() > most_indices_; }
    std::vector<std::uint32_t> take_indices() { return std::move(indices_); }

    void split(Corners corners, bool may_zip) {
        // Edge i lies opposite corner i.
        const std::array lengths{squared(corners[1], corners[2]), squared(corners[2], corners[0]),
                                 squared(corners[0], corners[1])};
        const auto [shortest, longest] = std::ranges::minmax_element(lengths);
        if (*longest <= longest_squared_ || over_budget()) {
            indices_.insert(indices_.end(), corners.begin(), corners.end());
            return;
        }
        const bool is_needle = may_zip && *shortest < 0.5F * longest_squared_ && *longest > 4.0F * longest_squared_;
        std::ranges::rotate(corners, corners.begin() + ((is_needle ? shortest : longest) - lengths.begin()));
        if (is_needle) {
            zip(corners);
            return;
        }
        const std::uint32_t middle = middle_of(corners[1], corners[2]);
        split({corners[0], corners[1], middle}, may_zip);
        split({corners[0], middle, corners[2]}, may_zip);
    }

private:
    [[nodiscard]] float squared(std::uint32_t a, std::uint32_t b) const {
        const Vec3 edge = mesh_.positions[a] - mesh_.positions[b];
        return measure_ ? measure_(mesh_.positions[a], mesh_.positions[b]) : glm::dot(edge, edge);
    }

    std::uint32_t middle_of(std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] = middles_.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b), 0);
        if (is_new) {
            entry->second = append_vertex(mesh_, mesh_, a, b);
        }
        return entry->second;
    }

    /// Appends the points of an edge after its first.
    void walk(std::uint32_t from, std::uint32_t to, std::vector<std::uint32_t>& points) {
        if (squared(from, to) <= longest_squared_) {
            points.push_back(to);
            return;
        }
        const std::uint32_t middle = middle_of(from, to);
        walk(from, middle, points);
        walk(middle, to, points);
    }

    /// Joins the long sides of a needle, whose point is its first corner, rung by rung. Halving it over and over
    /// would triple its triangles each time.
    void zip(const Corners& corners) {
        std::vector<std::uint32_t> left;
        std::vector<std::uint32_t> right;
        walk(corners[0], corners[1], left);
        walk(corners[0], corners[2], right);
        split({corners[0], left[0], right[0]}, false);
        for (std::size_t l = 0, r = 0; l + 1 < left.size() || r + 1 < right.size();) {
            if (r + 1 == right.size() ||
                (l + 1 < left.size() && squared(left[l + 1], right[r]) < squared(left[l], right[r + 1]))) {
                split({left[l], left[l + 1], right[r]}, false);
                ++l;
            } else {
                split({left[l], right[r + 1], right[r]}, false);
                ++r;
            }
        }
    }

    Mesh& mesh_;
    const EdgeMeasure& measure_;
    float longest_squared_;
    std::size_t most_indices_;
    std::vector<std::uint32_t> indices_;
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

void drop_vertices_from(Mesh& mesh, std::size_t count) {
    const auto shorten = [&](auto& values) { values.resize(std::min(values.size(), count)); };
    shorten(mesh.positions);
    shorten(mesh.normals);
    shorten(mesh.uvs);
    shorten(mesh.second_uvs);
    shorten(mesh.colors);
}

} // namespace

bool subdivide(std::span<Mesh* const> meshes, float max_edge, std::size_t budget, const EdgeMeasure& measure) {
    std::vector<std::vector<std::uint32_t>> results;
    std::vector<std::size_t> vertex_counts;
    for (Mesh* mesh : meshes) {
        vertex_counts.push_back(mesh->positions.size());
        Splitter splitter{*mesh, max_edge, budget, measure};
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            splitter.split({mesh->indices[i], mesh->indices[i + 1], mesh->indices[i + 2]}, true);
        }
        if (splitter.over_budget()) {
            for (std::size_t i = 0; i < vertex_counts.size(); ++i) {
                drop_vertices_from(*meshes[i], vertex_counts[i]);
            }
            return false;
        }
        results.push_back(splitter.take_indices());
        budget -= (results.back().size() - mesh->indices.size()) / 3;
    }
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        meshes[i]->indices = std::move(results[i]);
    }
    return true;
}

} // namespace crushform::rigging
