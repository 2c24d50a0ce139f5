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

/// What an editor changes while a car runs.
struct RigTuning {
    std::optional<Profile> profile;
    /// Each is found by `name`. Its measures from `pin` on count, and its nodes, kind, carrier and points do not.
    std::vector<PartOverride> parts;
};

/// Writes the values into a rig file. Only those that differ are touched, so comments, order, spelling, line ends and
/// encoding stay. The result is read back before it replaces the file; if anything is refused, the file is unchanged.
Status save_tuning(const std::filesystem::path& file, const RigTuning& tuning);

/// The model that a rig file names. Any other path is taken for a model, and returned.
Result<std::filesystem::path> model_path(const std::filesystem::path& model_or_rig_file);

} // namespace crushform
