#pragma once

#include "assets/import/job.hpp"

namespace crushform::assets {

/// Reads the text of an OBJ file, and the MTL files that it names, into the job.
void read_obj(ImportJob& job, std::string_view text);

} // namespace crushform::assets
