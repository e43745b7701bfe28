#pragma once

// What the writers of other tools' layouts start from.

#include "formats/bake.h"

#include <glm/gtc/quaternion.hpp>

#include <functional>

namespace wingbeat {

/// The longest side of an exported texture: the most that every engine imports.
constexpr std::size_t largest_export = 8192;

/// Every vertex of every mesh, in order, in metres and glTF's axes.
struct Frame {
    std::vector<glm::vec3> positions;
    std::vector<glm::quat> rotations; ///< Each turns +X to the tangent and +Z to the normal.
};

inline glm::quat frame_rotation(glm::vec3 normal, glm::vec3 tangent) {
    const glm::vec3 bitangent = glm::normalize(glm::cross(normal, tangent));
    return glm::normalize(glm::quat_cast(glm::mat3(glm::cross(bitangent, normal), bitangent, normal)));
}

struct ExportSource {
    const Bake& bake;               ///< For its meshes, materials and the facts of its clips.
    std::string name;               ///< Fit for a file's name.
    std::span<const double> limits; ///< Metres, for each clip; 0 only reports the error.
    /// Frames count from 0 to the clip's `frames`, inclusive.
    std::function<Frame(std::size_t clip, std::uint32_t frame)> play;
};

/// A clip for decoders that blend each frame into the next, and the last into the first.
struct ExportClip {
    std::size_t index = 0; ///< In the bake.
    std::string name;
    bool loop = false;
    double fps = 0;
    std::uint32_t frames = 0; ///< To store.
    double error = 0;         ///< From the source, before the layout rounds anything.
    double limit = 0;         ///< On the error after it has.
    bool enforced = true;     ///< If not, the limit only guides choices.
};

std::size_t count_vertices(const Bake& bake);

/// Decides which frames to store. Warns, in the name of `layout`, of what such decoders cannot play as it was made.
ExportClip plan_export(const ExportSource& source, std::size_t clip, std::string_view layout,
                       std::vector<std::string>& warnings);

/// Appends the clip's frames.
void play_frames(const ExportSource& source, const ExportClip& clip, std::vector<Frame>& frames);

/// `text` with only letters, digits and "._-", and no dot first.
std::string file_name_from(std::string_view text);

Attachment text_attachment(const std::string& file, const std::string& text);

} // namespace wingbeat
