#include "gl/passes/view_pass.hpp"
#include "gl/scene/shard_model.hpp"

#include <crushform/gl.hpp>

#include <algorithm>

namespace crushform::gl {
namespace {

Status check_offsets(const DataOffsets& offsets) {
    constexpr int deform_floats = std::tuple_size_v<DeformData>;
    constexpr int glass_floats = std::tuple_size_v<GlassData>;
    for (const auto& [key, offset, floats] : {std::tuple{"atlas.deform_data_offset", offsets.deform, deform_floats},
                                              {"atlas.glass_data_offset", offsets.glass, glass_floats}}) {
        if (offset < 0 || offset > instance_floats - floats) {
            return Error{std::string{key} + " must be from 0 to " + std::to_string(instance_floats - floats)};
        }
    }
    if (offsets.deform < offsets.glass + glass_floats && offsets.glass < offsets.deform + deform_floats) {
        return Error{"the blocks at atlas.deform_data_offset and atlas.glass_data_offset overlap"};
    }
    return {};
}

/// From rows that run upward with premultiplied alpha, as OpenGL has them, to an `Image`'s.
void straighten(Image& image) {
    const std::ptrdiff_t row = std::ptrdiff_t{image.width} * 4;
    for (int y = 0; y < image.height / 2; ++y) {
        const auto top = image.rgba.begin() + y * row;
        std::swap_ranges(top, top + row, image.rgba.end() - (y + 1) * row);
    }
    for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
        const int alpha = image.rgba[pixel + 3];
        if (alpha != 0 && alpha != 255) {
            for (std::uint8_t& channel : std::span{image.rgba}.subspan(pixel, 3)) {
                channel = static_cast<std::uint8_t>(std::min(255, channel * 255 / alpha));
            }
        }
    }
}

/// Every node at rest.
Object make_atlas(glm::ivec2 size) {
    const std::vector<std::array<std::uint8_t, 4>> texels(static_cast<std::size_t>(size.x) * size.y,
                                                          {128, 128, 128, 0});
    return make_texture(size, GL_RGBA8, GL_NEAREST, texels.data());
}

bool fits(const AtlasPatch& patch, glm::ivec2 atlas) {
    return std::min({patch.x, patch.y, patch.width, patch.height}) >= 0 && patch.width <= atlas.x - patch.x &&
           patch.height <= atlas.y - patch.y &&
           patch.texels.size() == static_cast<std::size_t>(patch.width) * patch.height * 4;
}

} // namespace

struct Renderer::State {
    Programs programs;
    glm::ivec2 atlas_size{AtlasSettings{}.width, AtlasSettings{}.height};
    Object atlas = make_atlas(atlas_size);
    /// The scene shares them, so a model that is removed lasts until the next scene.
    std::map<std::uint32_t, std::shared_ptr<const DeviceModel>> models;
    std::uint32_t last_model = 0;
    std::vector<PlacedMesh> scene;
    bool has_scene = false;
    Shadows shadows;
    ViewPass view_pass;
    Target readback;

    void begin() const {
        reset_state();
        bind_texture(Unit::dent_atlas, atlas);
    }

    Status finish(const char* activity) const { return programs.status() ? check_errors(activity) : programs.status(); }

    Result<std::shared_ptr<const DeviceModel>> find(ModelId model) const {
        const auto entry = models.find(model.value);
        if (entry == models.end()) {
            return Error{"cannot draw a model that was removed or never added"};
        }
        return entry->second;
    }
};

Result<Renderer> Renderer::create() {
    if (epoxy_gl_version() < 33 || !epoxy_is_desktop_gl()) {
        return Error{"cannot draw: the renderer needs a current context of OpenGL 3.3 or later"};
    }
    reset_state();
    Renderer renderer{std::make_unique<State>()};
    if (Status made = check_errors("starting the renderer"); !made) {
        return made.error();
    }
    return renderer;
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<ModelId> Renderer::add_model(const Model& model, const ModelOptions& options) {
    if (Status checked = check_model(model, options); !checked) {
        return checked.error();
    }
    state_->begin();
    auto uploaded = std::make_shared<const DeviceModel>(model, options);
    if (Status done = check_errors("uploading a model"); !done) {
        return done.error();
    }
    state_->models[++state_->last_model] = std::move(uploaded);
    return ModelId{state_->last_model};
}

void Renderer::remove_model(ModelId model) {
    state_->models.erase(model.value);
}

Status Renderer::update_atlas(const AtlasSettings& settings, std::span<const AtlasPatch> patches) {
    const glm::ivec2 size{settings.width, settings.height};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_texture_size()) {
        return Error{"atlas.width and atlas.height must be from 1 to " + std::to_string(max_texture_size()) +
                     " with this OpenGL driver"};
    }
    const DataOffsets offsets{settings.deform_data_offset, settings.glass_data_offset};
    if (Status checked = check_offsets(offsets); !checked) {
        return checked;
    }
    if (!std::ranges::all_of(
            patches, [&](const AtlasPatch& patch) { return patch.layer != AtlasLayer::dents || fits(patch, size); })) {
        return Error{"a patch does not fit the atlas; pass the settings of the world that made it"};
    }
    state_->begin();
    state_->programs.set_offsets(offsets);
    if (size != state_->atlas_size) {
        state_->atlas_size = size;
        state_->atlas = make_atlas(size);
        bind_texture(Unit::dent_atlas, state_->atlas);
    }
    for (const AtlasPatch& patch : patches) {
        if (patch.layer != AtlasLayer::dents) {
            continue;
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, patch.x, patch.y, patch.width, patch.height, GL_RGBA, GL_UNSIGNED_BYTE,
                        patch.texels.data());
    }
    return check_errors("updating the atlas");
}

Status Renderer::set_scene(const Scene& scene) {
    std::vector<PlacedMesh> placed;
    Bounds everything{Vec3{0.0F}, Vec3{0.0F}};
    for (const Instance& instance : scene.instances) {
        const auto model = state_->find(instance.model);
        if (!model) {
            return model.error();
        }
        const std::vector<DeviceMesh>& meshes = (*model)->meshes;
        if (!instance.meshes.empty() && instance.meshes.size() != meshes.size()) {
            return Error{"an instance needs no mesh states, or one for each mesh of its model"};
        }
        const Openings openings{**model, instance.meshes};
        for (int index = 0; index < std::ssize(meshes); ++index) {
            const MeshState state = instance.meshes.empty() ? MeshState{} : instance.meshes[index];
            if (state.visible && meshes[index].index_count > 0) {
                const Bounds bounds = placed.emplace_back(*model, index, instance.pose, state).bounds;
                placed.back().openings = openings;
                everything = placed.size() == 1 ? bounds : everything;
                everything.include(bounds.min);
                everything.include(bounds.max);
            }
        }
    }
    state_->begin();
    if (!scene.shards.empty()) {
        const auto shards =
            std::make_shared<const DeviceModel>(shard_model(scene.shards), ModelOptions{.ambient_occlusion = false});
        placed.emplace_back(shards, 0, Pose{}, MeshState{});
    }
    state_->scene = std::move(placed);
    state_->has_scene = true;
    state_->shadows.cast(state_->scene, scene.shadow_bounds.empty() ? everything : scene.shadow_bounds,
                         state_->programs);
    return state_->finish("casting shadows");
}

Status Renderer::draw(const View& view, std::uint32_t framebuffer) {
    if (!state_->has_scene) {
        return Error{"there is nothing to draw; call set_scene first"};
    }
    state_->begin();
    const Status drawn = state_->view_pass.draw(view, state_->scene, state_->shadows, state_->programs, framebuffer);
    return drawn ? state_->finish("drawing") : drawn;
}

Result<Image> Renderer::render(const View& view) {
    if (Status checked = check_view(view); !checked) {
        return checked.error();
    }
    if (const glm::ivec2 size{view.width, view.height}; size != state_->readback.size) {
        state_->begin();
        state_->readback = Target{size, GL_RGBA8, false};
    }
    if (Status drawn = draw(view, state_->readback.framebuffer.name()); !drawn) {
        return drawn.error();
    }
    Image image{.width = view.width, .height = view.height};
    image.rgba.resize(static_cast<std::size_t>(view.width) * view.height * 4);
    glReadPixels(0, 0, view.width, view.height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    if (Status read = check_errors("reading a picture"); !read) {
        return read.error();
    }
    straighten(image);
    return image;
}

Result<std::vector<Vec3>> Renderer::read_positions(ModelId model, int mesh, const MeshState& state) {
    const auto found = state_->find(model);
    if (!found) {
        return found.error();
    }
    if (mesh < 0 || mesh >= std::ssize((*found)->meshes)) {
        return Error{"the model has no mesh " + std::to_string(mesh)};
    }
    const PlacedMesh placed{*found, mesh, Pose{}, state};
    std::vector<Vec3> positions(placed.mesh->vertex_count);
    if (positions.empty()) {
        return positions;
    }
    state_->begin();
    // Even a draw that is discarded needs a complete framebuffer.
    const Target unused{{1, 1}, GL_NONE, true};
    const Object buffer{ObjectKind::buffer};
    const auto bytes = static_cast<GLsizeiptr>(positions.size() * sizeof(Vec3));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.name());
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    placed.bind(state_->programs.use(Shader::positions), state_->programs.offsets());
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, placed.mesh->first_vertex, placed.mesh->vertex_count);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, positions.data());
    if (Status read = state_->finish("reading positions"); !read) {
        return read.error();
    }
    return positions;
}

} // namespace crushform::gl
