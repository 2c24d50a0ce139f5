#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

/// crushform::assets reads and writes files. Every error names the file and the cause.
namespace crushform {

struct ImportedModel {
    Model model;
    /// What could not be used, such as a missing texture, one sentence each.
    std::vector<std::string> warnings;
};

/// Reads a glTF, GLB, FBX or OBJ file.
Result<ImportedModel> import_model(const std::filesystem::path& path);

/// An uncompressed GLB with float positions. Each mesh becomes one node of the mesh's name, with its vertices in
/// order.
Result<std::vector<std::byte>> encode_glb(const Model& model);

Result<std::vector<std::byte>> encode_png(const Image& image);

Result<std::vector<std::byte>> read_file(const std::filesystem::path& path);

/// Replaces the file in one step, so a failure leaves the old one as it was.
Status write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

} // namespace crushform
