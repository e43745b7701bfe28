#include "baker/bake/heat_map.h"

#include "baker/preview/develop.h"
#include "baker/preview/framing.h"
#include "baker/preview/sheet.h"
#include "base/units.h"

namespace wingbeat {

Image draw_heat_map(gpu::Device& device, const Bake& bake, const std::vector<ClipVerdict>& verdicts,
                    std::optional<glm::vec3> background) {
    std::vector<Image> pictures;
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
        const ClipVerdict& verdict = verdicts[index];
        const float limit = bake.clips[index].error.limit, red = limit > 0 ? limit : std::max(verdict.worst, 1e-9F);
        const Bake painted = paint_errors(bake, verdict, red);
        Stage stage = set_stage(device, painted);
        Shot shot{.clip = index, .time = verdict.time, .tier = Tier::sharp};
        shot.camera = frame_shot(stage, shot, {0.7F, 0.4F, 0.6F});
        pictures.push_back(develop(render(stage, shot), shot, background));
        caption(pictures.back(), fmt::format("clip {}: red is {}", index, format_length(red)));
    }
    return tile(pictures, static_cast<int>(std::ceil(std::sqrt(pictures.size()))));
}

} // namespace wingbeat
