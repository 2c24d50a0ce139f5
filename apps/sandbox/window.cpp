#include "sandbox/window.hpp"

#include "gl/context/drivers.hpp"

#include <epoxy/gl.h>

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

namespace crushform::sandbox {
namespace {

constexpr std::string_view instead = "`crushform crash` needs no window, and writes pictures of a crash";

/// With no display, SDL falls back to a driver whose windows nobody can see.
bool start_video() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return SDL_GetHint(SDL_HINT_VIDEODRIVER) != nullptr ||
           (driver != "offscreen" && driver != "dummy" && driver != "evdev");
}

} // namespace

Result<std::unique_ptr<Window>> Window::open(int width, int height) {
    // Through EGL, the system's own driver comes before the software one that came with the other libraries.
    gl::load_drivers();
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    std::unique_ptr<Window> window{new Window};
    if (!start_video()) {
        return Error{"there is no display to open a window on; " + std::string{instead}};
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    window->window_ = SDL_CreateWindow("Crushform", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context_ = window->window_ != nullptr ? SDL_GL_CreateContext(window->window_) : nullptr;
    if (window->context_ == nullptr) {
        return Error{"cannot open a window with OpenGL 3.3: " + std::string{SDL_GetError()} + "; " +
                     std::string{instead}};
    }
    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window->window_, window->context_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    window->has_interface_ = true;
    return window;
}

Window::~Window() {
    if (has_interface_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

glm::ivec2 Window::size() const {
    glm::ivec2 size{0};
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

std::string Window::device_name() const {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Window::begin_interface() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Window::end_interface() {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() {
    SDL_GL_SwapWindow(window_);
}

} // namespace crushform::sandbox
