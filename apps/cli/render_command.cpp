#include "assets/text.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/terminal.hpp"
#include "pictures/views.hpp"

#include <crushform/assets.hpp>

namespace crushform::cli {
namespace {

Status check_options(const RenderOptions& options) {
    if (assets::lowercase(assets::path_text(options.output.extension())) != ".png") {
        return assets::file_error(options.output, "pictures are written as PNG; give -o a name that ends in .png");
    }
    Status status = check_range("--size", options.width, 16, gl::max_view_size, "pixels");
    status = status ? check_range("--size", options.height, 16, gl::max_view_size, "pixels") : status;
    return status ? pictures::check_view_name(options.view) : status;
}

Result<Image> draw(const RenderOptions& options, const Settings& settings, const Vehicle& vehicle) {
    World world{settings};
    const auto body = world.add_body(vehicle.rig);
    if (!body) {
        return body.error();
    }
    if (Status loaded = load_damage(world, *body, options.load); !loaded) {
        return loaded.error();
    }
    // A step of no length starts the collider's build, and gives an automatic repair no time.
    world.step(0.0F);
    world.update_colliders();
    auto studio = pictures::Studio::create(world);
    if (!studio) {
        return studio.error();
    }
    return pictures::draw_view(*studio, {.vehicle = &vehicle, .body = *body},
                               {.name = options.view, .width = options.width, .height = options.height});
}

} // namespace

Status run_render(const RenderOptions& options) {
    if (Status checked = check_options(options); !checked) {
        return checked;
    }
    const auto settings = load_settings(options.settings);
    if (!settings) {
        return settings.error();
    }
    const auto vehicle = load_car(options.car);
    if (!vehicle) {
        return vehicle.error();
    }
    const auto image = draw(options, *settings, *vehicle);
    if (!image) {
        return image.error();
    }
    const auto png = encode_png(*image);
    if (!png) {
        return png.error();
    }
    Status written = write_file(options.output, *png);
    if (written) {
        print_line("wrote " + assets::path_text(options.output));
    }
    return written;
}

} // namespace crushform::cli
