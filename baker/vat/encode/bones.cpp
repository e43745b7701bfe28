#include "baker/vat/encode/bones.h"

#include "baker/sample/rotation.h"
#include "base/parallel.h"
#include "formats/codes.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

/// Every bone's transform about the skeleton's origin.
std::vector<glm::dmat4> bones_at(const Scene& scene, const Skeleton& skeleton, const Clip& clip, double time) {
    const JointPose pose = joint_pose(scene, clip.pose_at(time));
    const glm::dvec3 origin(skeleton.origin);
    std::vector<glm::dmat4> transforms;
    transforms.reserve(skeleton.bones.size());
    for (const Bone& bone : skeleton.bones) {
        glm::dmat4& transform =
            transforms.emplace_back(glm::translate(pose.joints[bone.joint] * bone.from_mesh, origin));
        transform[3] -= glm::dvec4(origin, 0);
    }
    return transforms;
}

glm::dvec4 as_vector(const glm::dquat& quaternion) {
    return {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
}

std::vector<glm::dvec4> dual_quaternion_rows(const Scene& scene, const Skeleton& skeleton, const Timeline& timeline,
                                             int rotation_steps) {
    const std::vector<double> times = row_times(timeline);
    const std::size_t bones = skeleton.bones.size();
    std::vector<glm::dvec4> texels(2 * bones * times.size());
    // Rows are made in parallel, each following its bones from where they start. Their signs are chained afterwards.
    std::vector<glm::dquat> starts(bones * times.size());
    parallel_for(times.size(), 16, [&](std::size_t row) {
        const int steps = row == 0 ? 0 : rotation_steps;
        std::vector<glm::dquat> real(bones);
        std::vector<glm::dmat4> transforms;
        for (int step = steps == 1 ? 1 : 0; step <= steps; ++step) {
            const bool is_first = transforms.empty();
            transforms =
                bones_at(scene, skeleton, *timeline.clip,
                         step == steps ? times[row] : std::lerp(times[row - 1], times[row], 1.0 * step / steps));
            for (std::size_t bone = 0; bone < bones; ++bone) {
                const glm::dquat next = rotation_of(transforms[bone]);
                real[bone] = !is_first && glm::dot(next, real[bone]) < 0 ? -next : next;
                if (is_first)
                    starts[row * bones + bone] = next;
            }
        }
        for (std::size_t bone = 0; bone < bones; ++bone) {
            // What little scale there is does least harm about the bone's middle.
            const glm::dvec3 middle(skeleton.bones[bone].box.centre() - skeleton.origin);
            const glm::dvec3 move = glm::dvec3(transforms[bone] * glm::dvec4(middle, 1)) - real[bone] * middle;
            texels[2 * (row * bones + bone)] = as_vector(real[bone]);
            texels[2 * (row * bones + bone) + 1] = as_vector(glm::dquat(0, move) * real[bone] * 0.5);
        }
    });
    for (std::size_t i = bones; i < starts.size(); ++i)
        if (glm::dot(as_vector(starts[i]), texels[2 * (i - bones)]) < 0) {
            texels[2 * i] *= -1;
            texels[2 * i + 1] *= -1;
        }
    return texels;
}

std::vector<glm::dvec4> matrix_rows(const Scene& scene, const Skeleton& skeleton, const Timeline& timeline) {
    const std::vector<double> times = row_times(timeline);
    std::vector<glm::dvec4> texels(3 * skeleton.bones.size() * times.size());
    parallel_for(times.size(), 16, [&](std::size_t row) {
        std::size_t at = 3 * row * skeleton.bones.size();
        for (const glm::dmat4& transform : bones_at(scene, skeleton, *timeline.clip, times[row]))
            for (int axis = 0; axis < 3; ++axis)
                texels[at++] = glm::transpose(transform)[axis];
    });
    return texels;
}

/// The codes of an influence's bone and of its share of `total`; zeros past the last.
glm::dvec2 pair_of(const Skeleton& skeleton, std::span<const Influence> all, std::size_t i, double total) {
    return i < all.size() ? glm::dvec2(skeleton.bone_of_joint[all[i].joint], largest_code * all[i].weight / total)
                          : glm::dvec2(0);
}

} // namespace

bool is_rigid(const Scene& scene, const Skeleton& skeleton, const Clip& clip, double metres) {
    const std::vector<double> times = telling_times(clip);
    std::atomic<bool> rigid = true;
    parallel_for(times.size(), 16, [&](std::size_t i) {
        if (!rigid)
            return;
        const std::vector<glm::dmat4> transforms = bones_at(scene, skeleton, clip, times[i]);
        for (std::size_t bone = 0; bone < transforms.size(); ++bone) {
            const glm::dmat3 stretch = glm::dmat3(transforms[bone]) - glm::mat3_cast(rotation_of(transforms[bone]));
            const glm::dvec3 extents(skeleton.bones[bone].box.size() / 2.0F);
            const glm::dvec3 lengths(glm::length(stretch[0]), glm::length(stretch[1]), glm::length(stretch[2]));
            // A flat bone may be mirrored through its own plane, which moves nothing but its normals.
            if (glm::dot(lengths, extents) > metres || glm::length(lengths) > 0.5)
                rigid = false;
        }
    });
    return rigid;
}

void encode_skins(const Scene& scene, const Skeleton& skeleton, std::span<const SourceVertex> slots,
                  std::uint32_t influences, std::vector<std::uint16_t>& halves) {
    for (std::uint32_t first = 0; first < influences; first += 2)
        for (const SourceVertex& slot : slots) {
            const std::span<const Influence> all = influences_of(scene.meshes[slot.mesh], slot.vertex);
            append_codes(halves, {pair_of(skeleton, all, first, 1), pair_of(skeleton, all, first + 1, 1)});
        }
}

void encode_resting_skins(const Scene& scene, const Skeleton& skeleton, std::span<const SourceVertex> slots,
                          std::span<const RestMove> moves, std::uint32_t influences,
                          std::vector<std::uint16_t>& halves) {
    for (const RestMove& move : moves)
        append_codes(halves, rest_codes(move));
    for (std::uint32_t first = 1; first < std::max(influences, 2U); first += 2)
        for (const SourceVertex& slot : slots) {
            std::span<const Influence> kept = influences_of(scene.meshes[slot.mesh], slot.vertex);
            kept = kept.first(std::min<std::size_t>(kept.size(), influences));
            double total = 0;
            for (const Influence& influence : kept)
                total += influence.weight;
            glm::dvec4 codes(pair_of(skeleton, kept, first, total), pair_of(skeleton, kept, first + 1, total));
            if (first == 1)
                codes.x += pair_base * pair_of(skeleton, kept, 0, total).x - resting_bones_offset;
            append_codes(halves, codes);
        }
}

Storage encode_bones(const Scene& scene, const Skeleton& skeleton, const Timeline& timeline, std::uint32_t texels,
                     int rotation_steps, std::vector<std::uint16_t>& halves) {
    const std::vector<glm::dvec4> rows = texels == 2 ? dual_quaternion_rows(scene, skeleton, timeline, rotation_steps)
                                                     : matrix_rows(scene, skeleton, timeline);
    const auto is_length = [&](std::size_t texel, int channel) { return texels == 2 ? texel % 2 == 1 : channel == 3; };
    std::array<double, 2> largest{};
    for (std::size_t texel = 0; texel < rows.size(); ++texel)
        for (int channel = 0; channel < 4; ++channel) {
            double& of_kind = largest[is_length(texel, channel) ? 0 : 1];
            of_kind = std::max(of_kind, std::abs(rows[texel][channel]));
        }

    const Storage storage{.origin = skeleton.origin,
                          .step = step_for(largest[0]),
                          .rotation_step = step_for(largest[1]),
                          .track = next_texel(halves),
                          .track_width = static_cast<std::uint32_t>(texels * skeleton.bones.size()),
                          .rotation_terms = texels};
    for (std::size_t texel = 0; texel < rows.size(); ++texel) {
        glm::dvec4 codes = rows[texel];
        for (int channel = 0; channel < 4; ++channel)
            codes[channel] /= is_length(texel, channel) ? storage.step : storage.rotation_step;
        append_codes(halves, codes);
    }
    return storage;
}

} // namespace wingbeat
