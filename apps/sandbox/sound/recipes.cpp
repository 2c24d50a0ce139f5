#include "sandbox/sound/recipes.hpp"

#include <array>

namespace crushform::sandbox {

const Recipe& recipe_of(Timbre timbre) {
    static constexpr std::array<Recipe, timbre_count> recipes{{
        // A thump, and sheet metal that snaps through at many places.
        {0.16F, {0.35F, 700, 0.6F, 0.6F}, {0.45F, 260, 140, 3200, 0.022F}, {0.6F, 58, 0.3F, 0.7F}},
        // A latch.
        {0.035F, {0.15F, 1800, 1.0F, 0.5F}, {0.2F, 90, 350, 1800, 0.02F}, {0.35F, 95, 0.2F, 1.5F}},
        // A panel that tears off and bounces.
        {0.3F, {0.12F, 1300, 1.5F, 0.3F}, {0.4F, 34, 220, 2000, 0.09F}, {0.2F, 110, 0.3F, 0.2F}},
        // A crack in glass.
        {0.03F, {0.25F, 4200, 0.9F, 0.7F}, {0.25F, 300, 2500, 8000, 0.01F}},
        // Glass that bursts, and its pieces.
        {0.28F, {0.25F, 5000, 0.8F, 0.25F}, {0.2F, 210, 2400, 11000, 0.035F}},
        // A bang, and escaping air.
        {0.4F, {0.2F, 3600, 1.2F, 1.0F}, {}, {0.7F, 130, 0.6F, 0.06F}},
        // Metal that sticks and slips.
        {0, {0.14F, 2300, 3.0F}, {0.1F, 700, 900, 5200, 0.012F}},
        // Four cylinders at 3,000 turns a minute.
        {0, {0.012F, 500, 0.7F}, {}, {0.09F, 100, 0.62F}},
        // A flat tire that slaps the road.
        {0, {0.04F, 160, 1.0F}, {0.2F, 26, 60, 170, 0.025F}},
        // Asphalt, gravel, dirt, mud, snow, water and grass.
        {0, {0.05F, 800, 0.9F}},
        {0, {0.04F, 1400, 0.6F}, {0.13F, 650, 1100, 6500, 0.0025F}},
        {0, {0.08F, 330, 0.7F}, {0.05F, 110, 500, 2200, 0.003F}},
        {0, {0.06F, 190, 1.0F}, {0.13F, 45, 160, 650, 0.02F}},
        {0, {0.025F, 600, 1.2F}, {0.07F, 900, 650, 1700, 0.004F}},
        {0, {0.1F, 3400, 0.5F}, {0.05F, 120, 600, 2400, 0.012F}},
        {0, {0.04F, 2100, 0.6F}, {0.025F, 250, 2500, 7000, 0.0015F}},
    }};
    return recipes.at(static_cast<std::size_t>(timbre));
}

} // namespace crushform::sandbox
