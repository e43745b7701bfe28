#include "benchmark/sampling.h"

#include "baker/sample/sample.h"
#include "base/error.h"
#include "benchmark/models.h"

#include <glm/mat4x3.hpp>

#include <algorithm>
#include <chrono>
#include <future>

namespace wingbeat::benchmark {
namespace {

constexpr std::size_t poses_per_pass = 16, passes = 20, rounds = 7;

struct PlainVertex {
    glm::vec4 position;
    glm::vec3 normal;
    glm::uvec4 joints;
    glm::vec4 weights;
};

/// Linear blend skinning of a position and a normal, stored in 32 bytes as the kernel's samples are.
void skin_plainly(std::span<const PlainVertex> vertices, std::span<const glm::mat3x4> joints,
                  std::span<glm::vec4> results) {
    for (std::size_t pose = 0; pose < poses_per_pass; ++pose) {
        const glm::mat3x4* rows = &joints[pose * (joints.size() / poses_per_pass)];
        glm::vec4* result = &results[2 * pose * vertices.size()];
        for (const PlainVertex& vertex : vertices) {
            const glm::mat3x4 blend =
                vertex.weights.x * rows[vertex.joints.x] + vertex.weights.y * rows[vertex.joints.y] +
                vertex.weights.z * rows[vertex.joints.z] + vertex.weights.w * rows[vertex.joints.w];
            *result++ = {vertex.position * blend, 1};
            *result++ = {glm::normalize(glm::vec4(vertex.normal, 0) * blend), 0};
        }
    }
}

std::vector<PlainVertex> plain_vertices(const Scene& scene) {
    std::vector<PlainVertex> vertices;
    for (const Mesh& mesh : scene.meshes)
        for (std::size_t i = 0; i < mesh.geometry.positions.size(); ++i) {
            const Influence* four = &mesh.influences[4 * i];
            vertices.push_back({{mesh.geometry.positions[i], 1},
                                mesh.geometry.normals[i],
                                {four[0].joint, four[1].joint, four[2].joint, four[3].joint},
                                {four[0].weight, four[1].weight, four[2].weight, four[3].weight}});
        }
    return vertices;
}

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

void compare_sampling(const std::string& device_choice) {
    const Scene scene = wings(50000, 64, 1, 1);
    const auto pose_of = [&](std::size_t i) {
        return joint_pose(scene, scene.clips[0].pose_at(static_cast<double>(i) / poses_per_pass));
    };
    const std::vector<PlainVertex> vertices = plain_vertices(scene);
    std::vector<glm::mat3x4> joints;
    for (std::size_t pose = 0; pose < poses_per_pass; ++pose)
        for (const glm::dmat4& joint : pose_of(pose).joints)
            joints.emplace_back(glm::transpose(joint));
    std::vector<glm::vec4> results(2 * poses_per_pass * vertices.size());
    const auto run_half = [&](std::size_t half) {
        for (std::size_t pass = 0; pass < passes; ++pass)
            skin_plainly(std::span(vertices).subspan(half * vertices.size() / 2, vertices.size() / 2), joints,
                         std::span(results).subspan(half * results.size() / 2));
    };

    gpu::Device device({.choice = device_choice});
    const Job job{device, scene};
    const Rig rig = upload_rig(job, all_vertices(scene));
    const Poses poses = upload_poses(job, poses_per_pass, pose_of);
    const gpu::Buffer fence = gpu::filled_buffer(device, 16);
    Samples samples;
    std::vector<double> loop, kernel, ratios;
    for (std::size_t round = 0; round < rounds; ++round) {
        loop.push_back(seconds_of([&] {
            const std::future<void> other = std::async(std::launch::async, run_half, 1);
            run_half(0);
        }));
        kernel.push_back(seconds_of([&] {
            for (std::size_t pass = 0; pass < passes; ++pass) {
                samples = sample(job, rig, poses, Channels::with_tangent_frames);
                // Without the wait, every pass would get buffers of its own.
                gpu::read_back(device, fence);
            }
        }));
        ratios.push_back(loop.back() / kernel.back());
    }
    if (glm::distance(gpu::download<glm::vec4>(device, samples.positions).back(), results[results.size() - 2]) > 1e-5F)
        fail(Fault::device, "the kernel and the loop disagree.");

    const double millions = static_cast<double>(vertices.size() * poses_per_pass * passes) / 1e6;
    fmt::print("  the kernel on {}: {:.0f} million samples a second, storing {:.1f} GB\n  a C++ loop on two threads: "
               "{:.0f} million\n"
               "  the kernel is {:.2f} times as fast\n",
               device.name, millions / median(kernel), 0.032 * millions / median(kernel), millions / median(loop),
               median(ratios));
}

} // namespace wingbeat::benchmark
