#include "baker/blur/anchor.h"

#include "formats/halves.h"

namespace wingbeat {

DataTexture encode_anchor(const std::vector<Rigid>& track) {
    const std::size_t width = track.size();
    DataTexture texture{{}, static_cast<int>(width), 3, std::vector<std::uint16_t>(12 * width)};
    for (std::size_t i = 0; i < width; ++i) {
        const glm::vec4 position(glm::clamp(track[i].position, -65000.0, 65000.0), 0);
        const glm::dquat& rotation = track[i].rotation;
        write_halves(texture, i, position);
        write_halves(texture, width + i, 1024.0F * (position - read_halves(texture, i)));
        write_halves(texture, 2 * width + i, {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    return texture;
}

std::vector<Rigid> decode_anchor(const DataTexture& texture) {
    std::vector<Rigid> track(texture.width);
    for (std::size_t i = 0; i < track.size(); ++i) {
        const glm::dvec4 rest = read_halves(texture, track.size() + i),
                         turn = read_halves(texture, 2 * track.size() + i);
        track[i] = {glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
                    glm::dvec4(read_halves(texture, i)) + rest / 1024.0};
    }
    return track;
}

} // namespace wingbeat
