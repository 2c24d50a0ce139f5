#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace crushform::assets {

/// Replaces each %XX, as in a URI. A percent sign that starts no such code stays.
std::string percent_decoded(std::string_view text);

/// Finds a plain file that a model names. Models move between machines, so the name may be percent-encoded, have
/// backslashes or the wrong case, or lead to a folder that is gone, in which case the usual places are tried.
std::optional<std::filesystem::path> find_reference(const std::filesystem::path& model, std::string_view reference);

} // namespace crushform::assets
