#pragma once

#include <crushform/model.hpp>
#include <crushform/result.hpp>

#include <memory>

struct WebPAnimEncoder;

namespace crushform::pictures {

/// An animated WebP that plays in a loop, compressed a frame at a time.
class Animation {
public:
    /// `quality` is WebP's, from 0 to 100.
    explicit Animation(int quality = 85) : quality_(quality) {}

    /// Every frame has the size of the first.
    Status add(const Image& frame, int duration_ms);
    Result<std::vector<std::byte>> finish();

private:
    struct Release {
        void operator()(WebPAnimEncoder* encoder) const;
    };

    std::unique_ptr<WebPAnimEncoder, Release> encoder_;
    int quality_;
    int time_ms_ = 0;
};

} // namespace crushform::pictures
