#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <memory>

struct SDL_Window;

namespace crushform::sandbox {

/// A window with a current OpenGL 3.3 context and Dear ImGui. There is one at a time.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;
    /// The driver's name for what draws, such as "llvmpipe".
    [[nodiscard]] std::string device_name() const;

    /// Dear ImGui's calls go between these two, the second of which draws them over the picture.
    void begin_interface();
    void end_interface();
    void show();

private:
    Window() = default;

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    bool has_interface_ = false;
};

} // namespace crushform::sandbox
