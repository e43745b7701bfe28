#include "baker/preview/top_speed.h"

#include "base/error.h"
#include "formats/halves.h"

#include <algorithm>

namespace wingbeat {
namespace {

float longest_vector(const DataTexture& texture, std::size_t first, std::size_t count, int channels) {
    float longest = 0;
    for (std::size_t texel = first; texel < first + count; ++texel) {
        const glm::vec3 vector(read_halves(texture, texel));
        longest = std::max(longest, channels == 2 ? glm::length(glm::vec2(vector)) : glm::length(vector));
    }
    return longest;
}

} // namespace

float top_speed(const Bake& bake, const Shot& shot) {
    const BakedClip& clip = bake.clips[shot.clip];
    float top = 1e-6F;
    if (shot.show != Show::flow && shot.show != Show::velocity)
        return top;
    if (bake.ribbons || bake.wind)
        fail(Fault::usage, "wind and ribbons have no flow or velocity to show. Give --show colour or normal.");
    for (std::size_t index = 0; index < bake.pages.size(); ++index) {
        const Page& page = bake.pages[index];
        const Storage& storage = clip.storage[index];
        if (!page.motion)
            fail(Fault::usage, "this bake has no flow or velocity to show. Bake it again without --flow off.");
        if (shot.show == Show::velocity)
            top = std::max(top, longest_vector(*page.motion, storage.motion,
                                               std::size_t{storage.motion_frames + 1} * page.slots, 3));
    }
    if (shot.show == Show::flow) {
        if (clip.flowmaps.empty())
            fail(Fault::usage, "this clip has no flowmap, as the model has no UVs. Unwrap it, or use --show velocity.");
        for (const Flowmap& map : clip.flowmaps)
            top = std::max(top, longest_vector(map.texture, 0, map.texture.halves.size() / 4, 2));
    }
    return top;
}

} // namespace wingbeat
