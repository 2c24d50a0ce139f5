#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <memory>

struct SDL_Window;

namespace crushform::sandbox {

/// A window with a current OpenGL 3.3 context and Dear ImGui. There is one at a time.
class Window {
public:
    /// One for a script does not wait for the screen's refresh, and where there is no display it is drawn unseen.
    static Result<std::unique_ptr<Window>> open(int width, int height, bool is_for_script);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;
    /// The driver's name for what draws, such as "llvmpipe".
    [[nodiscard]] std::string device_name() const;

    /// Dear ImGui's calls go between these two, the second of which draws them over the picture.
    void begin_interface();
    /// It returns any error that OpenGL has raised.
    Status end_interface();
    /// What `show` is about to show.
    [[nodiscard]] Image read_picture() const;
    void show();

private:
    Window() = default;

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    bool has_interface_ = false;
};

} // namespace crushform::sandbox
