#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crushform::gl {

/// Where a machine keeps its graphics drivers.
struct DriverPlaces {
    /// Hold a JSON file for each EGL driver.
    std::vector<std::filesystem::path> vendor_folders{"/etc/glvnd/egl_vendor.d", "/usr/share/glvnd/egl_vendor.d",
                                                      "/run/opengl-driver/share/glvnd/egl_vendor.d"};
    std::vector<std::filesystem::path> library_folders{"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu",
                                                       "/usr/lib64", "/usr/lib"};
    /// Holds a render node for each GPU that Mesa could drive.
    std::filesystem::path device_folder = "/dev/dri";
    /// The software driver that came with the program's other libraries, if any.
    std::filesystem::path fallback;
};

/// The EGL driver libraries to load: the system's, then the fallback. The system's Mesa has the fallback's file
/// name and would be hidden by it, so it is given by its full path, and only where it has a GPU to drive.
std::vector<std::string> choose_drivers(const DriverPlaces& places);

/// Makes EGL use those of this machine, unless the user has chosen. Call it before any other use of EGL.
void load_drivers();

} // namespace crushform::gl
