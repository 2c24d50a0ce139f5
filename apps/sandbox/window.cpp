#include "sandbox/window.hpp"

#include "gl/context/drivers.hpp"
#include "gl/device/objects.hpp"
#include "pictures/font.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace crushform::sandbox {
namespace {

constexpr std::string_view instead = "`crushform crash` needs no window, and writes pictures of a crash";

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

/// Left to itself, SDL would fall back to a driver whose windows nobody can see.
bool start_video(bool may_be_unseen) {
    if (is_set("SDL_VIDEODRIVER")) {
        return SDL_Init(SDL_INIT_VIDEO) == 0;
    }
    return std::ranges::any_of(
        std::array{std::pair{"x11", is_set("DISPLAY")}, std::pair{"wayland", is_set("WAYLAND_DISPLAY")},
                   std::pair{"offscreen", may_be_unseen}},
        [](const auto& driver) {
            return driver.second && SDL_SetHint(SDL_HINT_VIDEODRIVER, driver.first) && SDL_Init(SDL_INIT_VIDEO) == 0;
        });
}

void add_font() {
    const std::string_view file = pictures::font_file();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), 15.0F,
                                               &config);
}

} // namespace

Result<std::unique_ptr<Window>> Window::open(int width, int height, bool is_for_script) {
#ifdef __GLIBC__
    // Before the driver starts its threads. Each car is read on a new one, and glibc gives back little of what is
    // freed in any arena but the first.
    mallopt(M_ARENA_MAX, 1);
#endif
    // Through EGL, the system's own driver comes before the software one that came with the other libraries.
    gl::load_drivers();
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    std::unique_ptr<Window> window{new Window};
    if (!start_video(is_for_script)) {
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
    SDL_GL_SetSwapInterval(is_for_script ? 0 : 1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    add_font();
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

Status Window::end_interface() {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return gl::check_errors("drawing the panels");
}

Image Window::read_picture() const {
    Image image{.width = size().x, .height = size().y};
    const std::ptrdiff_t row = std::ptrdiff_t{image.width} * 4;
    std::vector<std::uint8_t> upward(row * image.height);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, upward.data());
    for (auto end = upward.end(); end != upward.begin(); end -= row) {
        image.rgba.insert(image.rgba.end(), end - row, end);
    }
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        image.rgba[alpha] = 255;
    }
    return image;
}

void Window::show() {
    SDL_GL_SwapWindow(window_);
}

} // namespace crushform::sandbox
