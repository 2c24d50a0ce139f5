#pragma once

#include <string>

namespace crushform::cli {

/// The text of docs/settings.md.
std::string settings_page();

} // namespace crushform::cli
