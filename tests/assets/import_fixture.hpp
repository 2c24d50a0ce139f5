#pragma once

#include "samples.hpp"
#include "support/scratch_folder.hpp"

#include <crushform/assets.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace crushform::test {

inline testing::AssertionResult near(const Vec3& actual, const Vec3& expected, float tolerance = 1e-4F) {
    if (glm::distance(actual, expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ')';
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    return testing::AssertionResult{text.find(part) != std::string::npos} << "the text is: " << text;
}

inline Bounds bounds_of(const Model& model) {
    Bounds bounds;
    for (const Mesh& mesh : model.meshes) {
        for (const Vec3& position : mesh.positions) {
            bounds.include(position);
        }
    }
    return bounds;
}

/// The sum of each triangle's area times the direction that it faces, and the sum of the areas alone.
struct Area {
    Vec3 directed{0.0F};
    float total = 0.0F;
};

inline Area area_of(const Mesh& mesh) {
    Area area;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions.at(mesh.indices.at(i + k)); };
        const Vec3 triangle = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) * 0.5F;
        area.directed += triangle;
        area.total += glm::length(triangle);
    }
    return area;
}

inline std::string properties_of(const Node& node) {
    std::string text;
    for (const auto& [key, value] : node.properties) {
        text.append(key).append("=").append(value).append(";");
    }
    return text;
}

class ImportFixture : public testing::Test {
protected:
    Result<ImportedModel> try_import(std::string_view bytes, const std::string& name = "car") {
        folder.write(name, bytes);
        return import_model(folder.path() / name);
    }

    /// Leaves the import's warnings in `warnings`, a line each.
    Model import(std::string_view bytes, const std::string& name = "car") {
        auto result = try_import(bytes, name);
        if (!result) {
            throw std::runtime_error{result.error().message};
        }
        warnings.clear();
        for (const std::string& warning : result->warnings) {
            warnings += warning + '\n';
        }
        return std::move(result->model);
    }

    /// Whether the file is refused in one line that names it, gives `cause`, and goes on to a remedy.
    testing::AssertionResult refused(std::string_view bytes, std::string_view cause) {
        const auto result = try_import(bytes);
        if (result) {
            return testing::AssertionFailure() << "the file was read";
        }
        const std::string& message = result.error().message;
        const bool is_clear = message.starts_with((folder.path() / "car").string() + ": ") &&
                              mentions(message, cause) && mentions(message, "; ") && !mentions(message, "\n");
        return testing::AssertionResult{is_clear} << "the error is: " << message;
    }

    ScratchFolder folder;
    std::string warnings;
};

} // namespace crushform::test
