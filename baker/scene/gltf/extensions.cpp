#include "baker/scene/gltf/extensions.h"

#include "baker/scene/gltf/material_extensions.h"
#include "baker/scene/problems.h"

namespace wingbeat::gltf {
namespace {

constexpr std::string_view implemented_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",    "EXT_texture_webp",
    "KHR_animation_pointer",   "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",   "KHR_meshopt_compression",    "KHR_node_visibility",
    "KHR_texture_basisu",      "KHR_texture_transform",      variants_extension};

/// Lights and metadata, which a bake has no place for, and which change no mesh, material or motion.
constexpr std::string_view irrelevant_extensions[] = {"EXT_lights_ies", "EXT_lights_image_based", "KHR_lights_punctual",
                                                      "KHR_xmp", "KHR_xmp_json_ld"};

struct Unimplemented {
    std::string_view name;
    std::string_view loss;
    std::string_view fix;
};

constexpr Unimplemented unimplemented_extensions[] = {
    {"EXT_texture_avif", "its pictures are left out", "Export the textures as PNG, JPEG or WebP."},
    {"MSFT_texture_dds", "its pictures are left out", "Export the textures as PNG, JPEG or WebP."}};

bool is_handled(std::string_view name) {
    return is_kept_material_extension(name) || std::ranges::count(implemented_extensions, name) > 0 ||
           std::ranges::count(irrelevant_extensions, name) > 0;
}

Unimplemented advice_on(std::string_view name) {
    for (const Unimplemented& known : unimplemented_extensions)
        if (known.name == name)
            return known;
    return {name, "what it adds is left out", "Export the model again without that extension."};
}

} // namespace

void check_required_extensions(std::span<const std::string> required) {
    for (const std::string& name : required)
        if (!is_handled(name))
            fail(Fault::input, "it requires the extension {}, which Wingbeat does not implement. {}", name,
                 advice_on(name).fix);
}

void warn_of_extensions(Scene& scene, std::span<const std::string> used) {
    for (const std::string& name : used)
        if (!is_handled(name))
            warn(scene, "The extension {} is not implemented, so {}. {}", name, advice_on(name).loss,
                 advice_on(name).fix);
}

} // namespace wingbeat::gltf
