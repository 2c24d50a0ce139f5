#include "gl/context/drivers.hpp"

#include <crushform/gl.hpp>

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <iomanip>
#include <mutex>
#include <sstream>

namespace crushform::gl {
namespace {

constexpr const char* vendor_files_variable = "__EGL_VENDOR_LIBRARY_FILENAMES";

/// Makes EGL load our choice of drivers, unless the user has made one. It takes them only as a list of JSON files,
/// and only once, so the files are in memory and gone again afterward.
void hand_drivers_to_egl() {
    if (std::getenv(vendor_files_variable) != nullptr || std::getenv("__EGL_VENDOR_LIBRARY_DIRS") != nullptr) {
        return;
    }
    DriverPlaces places;
#ifdef CRUSHFORM_FALLBACK_EGL_DRIVER
    places.fallback = CRUSHFORM_FALLBACK_EGL_DRIVER;
#endif
    std::vector<int> files;
    std::string list;
    for (const std::string& driver : choose_drivers(places)) {
        std::ostringstream json;
        json << R"({"file_format_version": "1.0.0", "ICD": {"library_path": )" << std::quoted(driver) << "}}";
        const int file = memfd_create("egl-vendor", MFD_CLOEXEC);
        if (file >= 0) {
            files.push_back(file);
            if (write(file, json.view().data(), json.view().size()) > 0) {
                list += "/proc/self/fd/" + std::to_string(file) + ":";
            }
        }
    }
    if (!list.empty()) {
        setenv(vendor_files_variable, list.c_str(), 1);
        eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
        unsetenv(vendor_files_variable);
    }
    for (const int file : files) {
        close(file);
    }
}

/// Epoxy finds an extension's functions through a display, and there is none yet.
template <typename Function>
Function find_function(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool lists(const char* extensions, std::string_view name) {
    return extensions != nullptr && std::string_view{extensions}.find(name) != std::string_view::npos;
}

/// Every GPU, then whatever draws in software.
std::vector<EGLDisplay> find_displays() {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const auto get_display = find_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto query_devices = find_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto query_string = find_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    if (get_display == nullptr) {
        return {};
    }
    std::vector<EGLDisplay> displays;
    std::vector<EGLDisplay> software;
    if (lists(extensions, "EGL_EXT_platform_device") && query_devices != nullptr && query_string != nullptr) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
        for (EGLDeviceEXT device : std::span{devices}.first(count)) {
            const bool is_gpu = !lists(query_string(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
            (is_gpu ? displays : software).push_back(get_display(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
        displays.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    displays.insert(displays.end(), software.begin(), software.end());
    return displays;
}

/// Gives EGL_NO_CONTEXT if the display's driver cannot make one current.
EGLContext open_context(EGLDisplay display) {
    constexpr std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    constexpr std::array version{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted.data(), &config, 1, &configs) || configs == 0) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (context != EGL_NO_CONTEXT && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return EGL_NO_CONTEXT;
    }
    return context;
}

} // namespace

void load_drivers() {
    static std::once_flag once;
    if (epoxy_has_egl()) {
        std::call_once(once, hand_drivers_to_egl);
    }
}

struct HeadlessContext::State {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    std::string device_name;

    // The display is shared by all contexts of the process, so it stays initialized.
    ~State() {
        if (eglGetCurrentContext() == context) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(display, context);
    }
};

Result<HeadlessContext> HeadlessContext::create() {
    if (!epoxy_has_egl()) {
        return Error{"cannot draw: the EGL library (libEGL.so.1) is missing; install Mesa or your GPU's driver"};
    }
    load_drivers();
    for (EGLDisplay display : find_displays()) {
        if (EGLContext context = open_context(display); context != EGL_NO_CONTEXT) {
            auto state = std::make_unique<State>();
            state->display = display;
            state->context = context;
            state->device_name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
            return HeadlessContext{std::move(state)};
        }
    }
    return Error{"cannot draw: no EGL driver offers OpenGL 3.3 without a display; install Mesa or your GPU's driver"};
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&&) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&&) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

const std::string& HeadlessContext::device_name() const {
    return state_->device_name;
}

} // namespace crushform::gl
