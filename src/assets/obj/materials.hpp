#pragma once

#include "assets/import/job.hpp"

namespace crushform::assets {

/// Adds a material for each of `names`, in order, as the MTL files of the `mtllib` statements define it.
/// One that they lack keeps its name, which may still tell the rigger that it is glass.
void read_obj_materials(ImportJob& job, const std::vector<std::string>& libraries,
                        const std::vector<std::string>& names);

} // namespace crushform::assets
