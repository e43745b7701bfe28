#include "baker/scene/import.h"

#include "baker/scene/alembic/archive.h"
#include "baker/scene/alembic/import_alembic.h"
#include "baker/scene/assimp/import_assimp.h"
#include "baker/scene/cache/settle.h"
#include "baker/scene/fbx/import_fbx.h"
#include "baker/scene/fbx/records.h"
#include "baker/scene/fbx/separate_takes.h"
#include "baker/scene/gltf/import_gltf.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"
#include "baker/scene/side_files.h"
#include "baker/scene/text.h"
#include "baker/scene/usd/import_usd.h"
#include "baker/scene/visibility.h"

namespace wingbeat {
namespace {

enum class ModelFormat { fbx, gltf, alembic, usd, other };

/// The first bytes decide where they can, since files get renamed.
ModelFormat format_of(std::span<const std::uint8_t> file, const std::filesystem::path& path) {
    const std::string extension = lower_case(to_utf8(path.extension()));
    if (as_text(file).starts_with(alembic::ogawa_magic))
        return ModelFormat::alembic;
    if (fbx::is_fbx(file) || (extension == ".fbx" && !as_text(file).starts_with("glTF")))
        return ModelFormat::fbx;
    if (as_text(file).starts_with("glTF") || extension == ".gltf" || extension == ".glb" || extension == ".vrm")
        return ModelFormat::gltf;
    if (extension == ".usd" || extension == ".usda" || extension == ".usdc" || extension == ".usdz")
        return ModelFormat::usd;
    return extension == ".abc" ? ModelFormat::alembic : ModelFormat::other;
}

Bytes read_whole(const std::filesystem::path& path) {
    if (const auto size = std::filesystem::file_size(path); size > limits::file_bytes)
        fail(Fault::input, "it has {} bytes, and the limit is {}. Export less of the scene.", size, limits::file_bytes);
    return read_file(path);
}

/// Alembic and USD are streamed, and so have no limit on their size.
Scene import_by_format(ModelFormat format, const std::filesystem::path& model, Points points) {
    switch (format) {
    case ModelFormat::fbx:
        return import_fbx(read_whole(model), model, points);
    case ModelFormat::gltf:
        return import_gltf(read_whole(model), model, points);
    case ModelFormat::alembic:
        return import_alembic(model, points);
    case ModelFormat::usd:
        return import_usd(model, points);
    default:
        return import_assimp(read_whole(model), model, points);
    }
}

void add_clips_by_format(Scene& scene, ModelFormat format, const std::filesystem::path& animation) {
    const std::string label = to_utf8(animation.filename());
    if (format != ModelFormat::fbx && format != ModelFormat::gltf)
        fail(Fault::input,
             "clips in a separate file must be FBX or glTF. Export them as one of those, or along with the model.");
    const Bytes file = read_whole(animation);
    if (format == ModelFormat::fbx && scene.fbx_rig) {
        fbx::add_separate_takes(scene, file, label);
        return;
    }
    const AnimationFile motion =
        format == ModelFormat::fbx ? fbx::read_separate_takes(file) : import_gltf_motion(file, animation);
    add_separate_clips(scene, motion, label);
    for (const std::filesystem::path& buffer : motion.scene.sources.files)
        scene.sources.files.push_back((beside(animation).folder / buffer).lexically_proximate(scene.sources.folder));
}

bool is_finite(const glm::dmat4& matrix) {
    // The kernels work in floats.
    const auto in_range = [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); };
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 4; ++row)
            if (!in_range(matrix[column][row]))
                return false;
    return true;
}

void check_pose(const Scene& scene, const Pose& pose) {
    for (const Joint& joint : scene.joints)
        if (!is_finite(pose.nodes[joint.node] * joint.bind))
            fail(Fault::input, "the transform of '{}' is not a finite number. Repair it and export again.",
                 scene.nodes[joint.node].name);
    for (const float weight : pose.morph_weights)
        if (!std::isfinite(weight))
            fail(Fault::input, "a morph weight is not a finite number. Repair it and export again.");
}

void finish(Scene& scene) {
    if (scene.meshes.empty())
        fail_without_triangles();
    check_pose(scene, scene.rest);
    for (std::size_t index = 0; index < scene.clips.size(); ++index) {
        Clip& clip = scene.clips[index];
        check_pose(scene, clip.pose_at(0));
        if (clip.name.empty())
            clip.name = fmt::format("clip_{}", index);
    }
    drop_unused_pictures(scene);
}

/// Turns whatever goes wrong into a message that names the file.
void naming(const std::filesystem::path& path, const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        fail(error.fault, "cannot import '{}': {}", to_utf8(path), error.what());
    } catch (const std::bad_alloc&) {
        fail(Fault::limit, "cannot import '{}': out of memory. Export less of the scene.", to_utf8(path));
    } catch (const std::exception& error) {
        // The libraries throw these on values that they did not expect.
        fail(Fault::input, "cannot import '{}': the file is damaged ({}). Copy or export it again.", to_utf8(path),
             error.what());
    }
}

void read_named(const std::filesystem::path& path, const std::function<void(ModelFormat)>& read) {
    BinaryFile file(path);
    naming(path, [&] {
        constexpr std::uint64_t telling_bytes = 1 << 16;
        const Bytes start = file.read(0, std::min(file.size, telling_bytes));
        if (start.empty())
            fail(Fault::input, "the file is empty. Copy or export it again.");
        if (as_text(start).starts_with("version https://git-lfs"))
            fail(Fault::input, "it is a Git LFS pointer, not the model. Run 'git lfs pull'.");
        read(format_of(start, path));
    });
}

/// Exporters give these names to takes that the artist did not name. Blender puts the object's name first.
bool is_generic(std::string_view take) {
    std::string name = lower_case(std::string(take.substr(take.rfind('|') + 1)));
    name.erase(name.find_last_not_of("0123456789 ._") + 1);
    constexpr std::string_view generic[] = {"",      "take",      "mixamo.com", "unreal take",   "scene",
                                            "layer", "animation", "action",     "armatureaction"};
    return std::find(std::begin(generic), std::end(generic), name) != std::end(generic);
}

/// Names a clip after its file if its own name says nothing or is taken: bird@dive.fbx gives dive.
void name_added_clip(std::vector<Clip>& clips, std::size_t index, const std::filesystem::path& file) {
    const auto taken = [&](const std::string& name) {
        const auto earlier = std::span(clips).first(index);
        return std::any_of(earlier.begin(), earlier.end(), [&](const Clip& clip) { return clip.name == name; });
    };
    std::string& name = clips[index].name;
    if (!is_generic(name) && !taken(name))
        return;
    std::string stem = to_utf8(file.stem());
    if (!stem.ends_with('@'))
        stem.erase(0, stem.rfind('@') + 1);
    name = stem;
    for (int copy = 2; taken(name); ++copy)
        name = fmt::format("{}_{}", stem, copy);
}

} // namespace

Scene import_model(const std::filesystem::path& model, Points points) {
    Scene scene;
    read_named(model, [&](ModelFormat format) {
        scene = import_by_format(format, model, points);
        scene.sources.folder = beside(model).folder;
        finish(scene);
    });
    return scene;
}

void import_clips(Scene& scene, const std::filesystem::path& animation) {
    read_named(animation, [&](ModelFormat format) {
        const std::size_t first = scene.clips.size();
        add_clips_by_format(scene, format, animation);
        for (std::size_t index = first; index < scene.clips.size(); ++index) {
            check_pose(scene, scene.clips[index].pose_at(0));
            name_added_clip(scene.clips, index, animation);
        }
    });
}

void settle_scene(Scene& scene, const std::filesystem::path& model) {
    naming(model, [&] {
        settle_caches(scene, to_utf8(model.stem()));
        apply_visibility(scene);
    });
}

Scene import_scene(const std::filesystem::path& model) {
    Scene scene = import_model(model, Points::welded);
    settle_scene(scene, model);
    return scene;
}

} // namespace wingbeat
