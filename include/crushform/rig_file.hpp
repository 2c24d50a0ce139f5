#pragma once

#include <crushform/result.hpp>
#include <crushform/rigging.hpp>

#include <filesystem>
#include <string>

/// Rig files, which name a model and correct the rigger's guesses about it. Part of crushform::assets.
namespace crushform {

/// Imports and rigs a model, or the model that a rig file (`.toml`) names. What `on_top` sets wins over the rig
/// file, and its lists are added to the file's. The importer's warnings come first among the vehicle's.
Result<Vehicle> load_vehicle(const std::filesystem::path& model_or_rig_file, const RigOverrides& on_top = {});

/// The text of a commented rig file that gives `vehicle` again. `loaded_from` is the path that `load_vehicle` was
/// given. The model's path is written relative to `destination`, the file that the text is meant for; if that is
/// empty, relative to the working directory. It is absolute if the two share no folder but the root.
Result<std::string> rig_file_text(const Vehicle& vehicle, const std::filesystem::path& loaded_from,
                                  const std::filesystem::path& destination = {});

} // namespace crushform
