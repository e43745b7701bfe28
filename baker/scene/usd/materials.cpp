#include "baker/scene/usd/materials.h"

#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"

#include <glm/gtc/type_ptr.hpp>
#include <pxr/usd/ar/asset.h>
#include <pxr/usd/ar/packageUtils.h>
#include <pxr/usd/ar/resolver.h>
#include <pxr/usd/usdShade/materialBindingAPI.h>
#include <pxr/usd/usdShade/shader.h>

namespace wingbeat::usd {
namespace {

/// The value or the shader's output that an input is joined to, however indirectly.
pxr::UsdAttribute source_of(const pxr::UsdShadeShader& shader, const char* name) {
    const pxr::UsdShadeInput input = shader ? shader.GetInput(pxr::TfToken(name)) : pxr::UsdShadeInput();
    const pxr::UsdShadeAttributeVector sources =
        input ? input.GetValueProducingAttributes() : pxr::UsdShadeAttributeVector();
    return sources.empty() ? pxr::UsdAttribute() : sources[0];
}

template <typename Value>
Value input_or(const pxr::UsdShadeShader& shader, const char* name, Value fallback) {
    pxr::VtValue value;
    if (const pxr::UsdAttribute source = source_of(shader, name))
        source.Get(&value, pxr::UsdTimeCode::EarliestTime());
    return value.Cast<Value>().GetWithDefault(fallback);
}

/// Invalid unless the input comes from a shader of that kind.
pxr::UsdShadeShader feeder(const pxr::UsdShadeShader& shader, const char* name, std::string_view kind) {
    const pxr::UsdAttribute source = source_of(shader, name);
    pxr::TfToken id;
    if (source && pxr::UsdShadeOutput::IsOutput(source) && source.GetPrim().IsA<pxr::UsdShadeShader>())
        pxr::UsdShadeShader(source.GetPrim()).GetShaderId(&id);
    return id.GetString() == kind ? pxr::UsdShadeShader(source.GetPrim()) : pxr::UsdShadeShader();
}

struct SurfaceReader {
    Scene& scene;
    Looks& looks;
    const std::vector<std::string>& uv_names;
    pxr::UsdShadeShader surface;

    int picture(const pxr::SdfAssetPath& file, bool is_colour) const {
        const std::string& found = file.GetResolvedPath();
        const auto [known, is_new] = looks.pictures.try_emplace(found + file.GetAssetPath());
        if (!is_new)
            return known->second;
        if (const auto packed = pxr::ArIsPackageRelativePath(found)
                                    ? pxr::ArGetResolver().OpenAsset(pxr::ArResolvedPath(found))
                                    : nullptr)
            return known->second = add_picture(scene, file.GetAssetPath(),
                                               as_bytes({packed->GetBuffer().get(), packed->GetSize()}), is_colour);
        // Another layer's path is relative to that layer.
        const std::string path =
            found.empty() ? file.GetAssetPath() : to_utf8(from_utf8(found).lexically_proximate(scene.sources.folder));
        const std::string_view written = path;
        return known->second = add_picture_file(scene, looks.model, {&written, 1}, is_colour);
    }

    TextureUse texture(const char* name, bool is_colour) const {
        const pxr::UsdShadeShader source = feeder(surface, name, "UsdUVTexture");
        if (!source)
            return {};
        const auto wrap = [&](const char* axis) {
            const std::string mode = input_or(source, axis, std::string());
            return mode == "clamp" || mode == "black" ? Wrap::clamp : mode == "mirror" ? Wrap::mirror : Wrap::repeat;
        };
        const pxr::UsdShadeShader placing = feeder(source, "st", "UsdTransform2d");
        const pxr::UsdShadeShader reader =
            feeder(placing ? placing : source, placing ? "in" : "st", "UsdPrimvarReader_float2");
        const auto set = std::ranges::find(uv_names, input_or(reader, "varname", std::string()));
        const pxr::GfVec2f scale = input_or(placing, "scale", pxr::GfVec2f(1)),
                           move = input_or(placing, "translation", pxr::GfVec2f(0));
        const float turn = glm::radians(input_or(placing, "rotation", 0.0F));
        // USD's V runs up.
        return {.picture = picture(input_or(source, "file", pxr::SdfAssetPath()), is_colour),
                .uv_set = set == uv_names.end() ? 0 : static_cast<int>(set - uv_names.begin()),
                .wrap_u = wrap("wrapS"),
                .wrap_v = wrap("wrapT"),
                .offset = {move[0] - std::sin(turn) * scale[1], 1 - std::cos(turn) * scale[1] - move[1]},
                .rotation = turn,
                .scale = {scale[0], scale[1]}};
    }

    /// A texture's own scale, or else the constant.
    glm::vec3 colour(const char* name, float fallback) const {
        const pxr::UsdShadeShader source = feeder(surface, name, "UsdUVTexture");
        return source ? glm::make_vec3(input_or(source, "scale", pxr::GfVec4f(1)).data())
                      : glm::make_vec3(input_or(surface, name, pxr::GfVec3f(fallback)).data());
    }

    bool reads_channel(const char* name, std::string_view channel) const {
        return feeder(surface, name, "UsdUVTexture") && source_of(surface, name).GetBaseName().GetString() == channel;
    }

    /// glTF has these in fixed channels of two pictures.
    void read_packed_maps(Material& material) const {
        if (reads_channel("roughness", "g") && reads_channel("metallic", "b") &&
            texture("roughness", false).picture == texture("metallic", false).picture) {
            material.metallic_roughness_texture = texture("roughness", false);
            material.metallic = material.roughness = 1;
        } else if (feeder(surface, "roughness", "UsdUVTexture") || feeder(surface, "metallic", "UsdUVTexture")) {
            warn(scene,
                 "The roughness and metal maps of '{}' are left out. Pack them into one picture's green and blue.",
                 material.name);
        }
        if (reads_channel("opacity", "a") && texture("opacity", true).picture == material.base_colour_texture.picture)
            material.alpha_mode = AlphaMode::blend;
        else if (feeder(surface, "opacity", "UsdUVTexture"))
            warn(scene, "The opacity map of '{}' is left out. Put it in the alpha of its colour map.", material.name);
    }

    void read(Material& material) const {
        material.base_colour = {colour("diffuseColor", 0.18F), input_or(surface, "opacity", 1.0F)};
        material.emissive = colour("emissiveColor", 0);
        material.metallic = input_or(surface, "metallic", 0.0F);
        material.roughness = input_or(surface, "roughness", 0.5F);
        material.base_colour_texture = texture("diffuseColor", true);
        material.emissive_texture = texture("emissiveColor", true);
        material.normal_texture = texture("normal", false);
        material.occlusion_texture = texture("occlusion", false);
        material.alpha_mode = material.base_colour.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
        read_packed_maps(material);
        if (const float threshold = input_or(surface, "opacityThreshold", 0.0F); threshold > 0) {
            material.alpha_mode = AlphaMode::mask;
            material.alpha_cutoff = threshold;
        }
    }
};

} // namespace

std::uint32_t bound_material(Scene& scene, Looks& looks, const pxr::UsdPrim& prim,
                             const std::vector<std::string>& uv_names) {
    const pxr::UsdShadeMaterial bound = pxr::UsdShadeMaterialBindingAPI(prim).ComputeBoundMaterial();
    const auto [known, is_new] =
        looks.materials.try_emplace({bound.GetPath(), uv_names}, static_cast<std::uint32_t>(scene.materials.size()));
    if (!is_new)
        return known->second;
    // Renderers draw both sides unless told otherwise, so exporters seldom say.
    Material material{.name = bound ? bound.GetPrim().GetName().GetString() : "default", .double_sided = true};
    if (const pxr::UsdShadeShader surface = bound ? bound.ComputeSurfaceSource() : pxr::UsdShadeShader())
        SurfaceReader{scene, looks, uv_names, surface}.read(material);
    else if (bound)
        warn(scene, "Material '{}' has no UsdPreviewSurface, and is left white. Export one with it.", material.name);
    scene.materials.push_back(std::move(material));
    return known->second;
}

} // namespace wingbeat::usd
