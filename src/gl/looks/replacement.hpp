#pragma once

#include "gl/looks/includes.hpp"

#include <array>

namespace crushform::gl {

enum class LookKind { body_dirt, wheel_dirt, glass_crack };
inline constexpr std::array look_kinds{LookKind::body_dirt, LookKind::wheel_dirt, LookKind::glass_crack};

/// A user's function and the call that binds its parameters, to be included in a shader. Empty for the built-in look.
using Replacement = std::vector<Passage>;
/// In the order of `LookKind`.
using Replacements = std::array<Replacement, look_kinds.size()>;

/// Reads the files that the settings name, and binds each one's parameters by name.
Result<Replacements> read_replacements(const LookSettings& settings);

/// The name under which shaders/renderer/looks.glsl includes a replacement.
const char* include_name(LookKind kind);

/// A driver's message, with the user's names as they wrote them.
std::string without_prefixes(std::string message);

} // namespace crushform::gl
