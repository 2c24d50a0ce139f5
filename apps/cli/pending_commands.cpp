#include "cli/commands.hpp"

// A command's own file overrides its weak definition here. This file goes when the last of them has one.
namespace crushform::cli {

[[gnu::weak]] Status run_crash(const CrashOptions& /*options*/) {
    return Error{"crash is not built yet"};
}

} // namespace crushform::cli
