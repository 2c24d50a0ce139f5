#include "pictures/animation.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

namespace crushform::pictures {
namespace {

Error failure(WebPAnimEncoder* encoder) {
    return {std::string{"cannot compress the video: "} +
            (encoder != nullptr ? WebPAnimEncoderGetError(encoder) : "it has no frames")};
}

} // namespace

void Animation::Release::operator()(WebPAnimEncoder* encoder) const {
    WebPAnimEncoderDelete(encoder);
}

Status Animation::add(const Image& frame, int duration_ms) {
    WebPAnimEncoderOptions options;
    if (!encoder_ && WebPAnimEncoderOptionsInit(&options) != 0) {
        // Every frame is whole: patches of one over the last leave ghosts in smooth gradients.
        options.kmax = 1;
        encoder_.reset(WebPAnimEncoderNew(frame.width, frame.height, &options));
    }
    WebPConfig config;
    WebPPicture picture;
    if (!encoder_ || WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
        return failure(encoder_.get());
    }
    config.quality = static_cast<float>(quality_);
    config.method = 2;
    picture.use_argb = 1;
    picture.width = frame.width;
    picture.height = frame.height;
    const bool added = WebPPictureImportRGBX(&picture, frame.rgba.data(), 4 * frame.width) != 0 &&
                       WebPAnimEncoderAdd(encoder_.get(), &picture, time_ms_, &config) != 0;
    WebPPictureFree(&picture);
    time_ms_ += duration_ms;
    return added ? Status{} : failure(encoder_.get());
}

Result<std::vector<std::byte>> Animation::finish() {
    WebPData data{};
    if (!encoder_ || WebPAnimEncoderAdd(encoder_.get(), nullptr, time_ms_, nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
        return failure(encoder_.get());
    }
    const auto* first = reinterpret_cast<const std::byte*>(data.bytes);
    std::vector<std::byte> bytes(first, first + data.size);
    WebPDataClear(&data);
    return bytes;
}

} // namespace crushform::pictures
