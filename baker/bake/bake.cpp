#include "baker/bake/bake.h"

#include "baker/bake/budget.h"
#include "baker/bake/choose.h"
#include "baker/bake/draft.h"
#include "baker/bake/exports.h"
#include "baker/bake/finish.h"
#include "baker/bake/measure_blur.h"
#include "baker/bake/membership.h"
#include "baker/blur/blur.h"
#include "baker/flow/flowmap.h"
#include "baker/flow/motion.h"
#include "baker/sample/aside.h"
#include "baker/vat/encode/sockets.h"
#include "baker/vat/vat.h"
#include "base/error.h"
#include "base/units.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// The farthest that any vertex ends from where it starts.
float seam_gap(const Job& job, const Clip& clip) {
    const HostSamples ends = sample_to_host(job, all_vertices(job.scene), 2,
                                            [&](std::size_t i) { return clip.pose_at(i == 0 ? 0 : clip.duration); });
    float gap = 0;
    for (std::size_t vertex = 0; vertex < ends.vertices; ++vertex)
        gap = std::max(gap, glm::distance(ends.at(0, vertex), ends.at(1, vertex)));
    return gap;
}

struct Baker {
    Job whole;
    const BakeOptions& options;
    const Narrowed& narrowed;
    const Scene& scene = whole.scene;
    Bake bake;
    std::vector<std::string> warnings = scene.warnings;
    std::vector<std::vector<Beat>> beats;

    Job job(std::string_view action, std::size_t clip) const {
        return whole.at(fmt::format("{} {}", action, scene.clips[clip].name));
    }

    bool decide_loop(std::size_t index) {
        const ClipOptions& wanted = narrowed.clips[index];
        if (wanted.loop == LoopMode::off)
            return false;
        const Clip& clip = scene.clips[index];
        const float gap = whole.recall("seam", index, std::tie(), [&] { return seam_gap(whole, clip); });
        const bool closes = gap <= wanted.accuracy.max_error.metres(bake.clips[index].error.diagonal);
        if (wanted.loop == LoopMode::on && !closes)
            warnings.push_back(fmt::format("clip '{}' ends {} from where it starts, so it will jump as it loops. "
                                           "Make its last key match its first.",
                                           clip.name, format_length(gap)));
        return closes || wanted.loop == LoopMode::on;
    }

    std::vector<Beat> survey(std::size_t index) {
        const Clip& clip = scene.clips[index];
        // The names of the other clips tell a swimmer from a flier.
        std::vector<std::string> names(scene.clips.size());
        std::ranges::transform(scene.clips, names.begin(), &Clip::name);
        const std::vector<std::string>& parts = narrowed.clips[index].blur_parts;
        Survey found = whole.recall("survey", index, std::tuple(whole.paint(), names, parts),
                                    [&] { return find_beats(job("Finding the beat of", index), clip, parts); });
        std::ranges::move(doubts_of(found, clip.name), std::back_inserter(warnings));
        return std::move(found.beats);
    }

    Layout add_animation(const TriangleLabels& labels) {
        VatOptions wanted{.mode = options.mode,
                          .max_fetches = options.max_fetches,
                          .largest_texture = largest_side(options),
                          .motion = options.flow,
                          .draft = options.draft};
        for (const ClipOptions& clip : narrowed.clips)
            wanted.clips.push_back(clip.accuracy);
        Vat vat = bake_vat(whole, wanted, labels);
        std::ranges::move(vat.warnings, std::back_inserter(warnings));
        bake.encoding = vat.encoding;
        bake.candidates = std::move(vat.candidates);
        bake.pages = std::move(vat.pages);
        bake.clips = std::move(vat.clips);
        return std::move(vat.layout);
    }

    void add_sockets(std::size_t index, std::span<const std::uint32_t> nodes) {
        BakedClip& clip = bake.clips[index];
        const double diagonal = clip.error.diagonal, metres = narrowed.clips[index].accuracy.max_error.metres(diagonal);
        for (const std::uint32_t node : nodes) {
            clip.sockets.push_back(
                bake_socket(scene, scene.clips[index], node, metres, diagonal / 4, largest_side(options)));
            clip.sockets.back().texture.file = fmt::format("socket-{}-{}.exr", index, clip.sockets.size() - 1);
        }
    }

    void add_motion(const Layout& layout) {
        const std::vector<SourceVertex> vertices = all_vertices(scene);
        for (std::size_t page = 0; page < bake.pages.size(); ++page) {
            DataTexture& motion = bake.pages[page].motion.value();
            motion.halves.resize(motion.bytes() / 2);
            std::vector<Rig> slots;
            const Key key = key_of(layout.pages[page]);
            for (std::size_t index = 0; index < scene.clips.size(); ++index) {
                const BakedClip& clip = bake.clips[index];
                const Storage& storage = clip.storage[page];
                whole.recall_into("motion", index,
                                  std::tie(key, clip.loop, clip.period, clip.error.substeps, storage.motion_frames,
                                           storage.travel_frames),
                                  std::span(motion.halves)
                                      .subspan(std::size_t{4} * storage.motion,
                                               std::size_t{4} * (storage.motion_frames + 1) * bake.pages[page].slots),
                                  [&] {
                                      if (slots.empty())
                                          slots = upload_blocks(whole, pick(vertices, layout.pages[page]));
                                      encode_motion(job("Tracing the motion of", index), slots, scene.clips[index],
                                                    clip, storage, motion);
                                  });
            }
            whole.spool(motion);
        }
    }

    std::vector<Flowmap> draw_flowmaps(std::size_t index, const Layout& layout, std::uint32_t frames) const {
        if (layout.lookup_uv_set == 0) // No mesh has UVs.
            return {};
        const Job flow = job("Mapping the flow of", index);
        const Strokes strokes = measure_strokes(flow, {&scene.clips[index], frames});
        std::vector<Flowmap> flowmaps;
        for (std::uint32_t material = 0; material < scene.materials.size(); ++material)
            if (std::optional<DataTexture> texture =
                    draw_flowmap(flow, layout, material, strokes, largest_side(options)))
                flowmaps.push_back({material, std::move(*texture)});
        return flowmaps;
    }

    void add_flowmaps(std::size_t index, const Layout& layout, Key meshes) {
        BakedClip& clip = bake.clips[index];
        const float beats_stored = clip.period > 0 ? clip.duration / clip.period : 1;
        const std::uint32_t frames = clip.frames * static_cast<std::uint32_t>(beats_stored);
        clip.flowmaps = whole.recall("flow", index, std::tuple(meshes, frames, largest_side(options)),
                                     [&] { return draw_flowmaps(index, layout, frames); });
        for (Flowmap& flowmap : clip.flowmaps)
            flowmap.texture.file = fmt::format("flow-{}-{}.exr", index, flowmap.material);
    }

    void warn_of_missing_flowmaps() {
        std::vector<bool> mapped(scene.materials.size());
        for (const Flowmap& flowmap : bake.clips.front().flowmaps)
            mapped[flowmap.material] = true;
        std::string names;
        for (std::size_t material = 0; material < mapped.size(); ++material)
            if (!mapped[material])
                names += fmt::format("{}'{}'", names.empty() ? "" : ", ", scene.materials[material].name);
        if (!names.empty())
            warnings.push_back(fmt::format("no flowmap for material {}: there are no UVs to draw it in. Unwrap the "
                                           "mesh, or give --flow off.",
                                           names));
    }

    void add_flow(const Layout& layout) {
        const Key meshes = key_of(layout.meshes, layout.lookup_uv_set);
        for (std::size_t index = 0; index < scene.clips.size(); ++index)
            add_flowmaps(index, layout, meshes);
        add_motion(layout);
        warn_of_missing_flowmaps();
    }

    void add_blur(const Layout& layout, const Membership& membership, std::vector<std::vector<BlurPart>> parts) {
        for (std::size_t index = 0; index < parts.size(); ++index) {
            for (std::uint32_t mesh = 0; mesh < layout.labels.size(); ++mesh)
                if (const int part = membership.parts_of_label[layout.labels[mesh]][index]; part >= 0)
                    parts[index][part].meshes.push_back(mesh);
            bake.clips[index].blur = std::move(parts[index]);
        }
    }

    void run() {
        std::vector<std::uint32_t> sockets;
        for (const std::string& name : options.sockets)
            if (const std::uint32_t node = find_socket(scene, name); std::ranges::count(sockets, node) == 0)
                sockets.push_back(node);
        for (std::size_t index = 0; index < scene.clips.size(); ++index)
            beats.push_back(narrowed.clips[index].blur ? survey(index) : std::vector<Beat>());
        const Membership membership = label_triangles(scene, beats);
        const bool blurs = !std::ranges::all_of(beats, &std::vector<Beat>::empty);
        gpu::Device& for_blur = blurs ? helper_for(whole) : whole.device;

        // The blur is fitted beside the animation, and then measured beside the flow.
        Aside blur(whole, for_blur,
                   [&](const Job& aside) { return bake_blur(aside, beats, options.blur, largest_side(options)); });
        Layout layout = add_animation(membership.labels);
        for (std::size_t index = 0; index < scene.clips.size(); ++index) {
            bake.clips[index].loop = decide_loop(index);
            add_sockets(index, sockets);
        }
        add_blur(layout, membership, blur.wait());
        Aside measuring(whole, for_blur, [&](const Job& aside) {
            if (!options.draft)
                measure_blur(aside, beats, layout.meshes, bake.clips);
        });
        if (options.flow)
            add_flow(layout);
        measuring.wait();

        bake.lookup_uv_set = layout.lookup_uv_set;
        bake.meshes = std::move(layout.meshes);
        for (BakedMesh& mesh : bake.meshes)
            mesh.source = narrowed.meshes[mesh.source];
        bake.scale = static_cast<float>(options.scale);
        bake.materials = scene.materials;
        bake.pictures = scene.pictures;
        check_bytes(bake, options);
        bake.draft = options.draft;
    }
};

/// Other tools' layouts hold plain frames, so they come from a dense bake of their own.
std::vector<Attachment> export_layouts(Baker& baker) {
    const BakeOptions& options = baker.options;
    std::vector<Export> layouts = options.exports;
    std::erase(layouts, Export::png);
    if (layouts.empty())
        return {};
    constexpr double own_fraction = 0.8; // The rest of the error is for the layout's rounding.
    Narrowed narrowed = baker.narrowed;
    std::vector<double> limits;
    for (std::size_t index = 0; index < narrowed.clips.size(); ++index) {
        ClipOptions& clip = narrowed.clips[index];
        const BakedClip& baked = baker.bake.clips[index];
        clip.accuracy.max_error.value *= own_fraction;
        clip.loop = baked.loop ? LoopMode::on : LoopMode::off;
        clip.blur = false;
        limits.push_back(baked.error.limit);
    }
    const BakeOptions plain{.mode = Mode::dense, .flow = false};
    Baker dense{{baker.whole.device, baker.scene, baker.whole.progress}, plain, narrowed};
    dense.run();

    std::vector<Attachment> files;
    for (const Export layout : layouts)
        std::ranges::move(export_bake(baker.whole.device, dense.bake, layout, options.name, limits, baker.warnings,
                                      row_of(options.engine).houdini),
                          std::back_inserter(files));
    return files;
}

} // namespace

BakeResult start_bake(gpu::Device& device, Scene scene, const BakeOptions& options, const Progress& progress,
                      const Spool& spool, Memo* memo) {
    if (std::ranges::count(options.exports, Export::pivot_painter) > 0)
        fail(Fault::usage,
             "--export pivot-painter holds a plant's hierarchy, and no animation. Give it to 'wingbeat wind', "
             "with no --clip.");
    const Narrowed narrowed = narrow_scene(scene, options);
    // A memo cannot tell whether the samples of a cache have changed, so one that outlives this bake is no use then.
    Memo own;
    const SceneMemo keys = memo_for(memo && scene.caches.empty() ? *memo : own, scene);
    Baker baker{{device, scene, progress, spool_for(options, spool), &keys}, options, narrowed};
    baker.run();
    baker.bake.attachments = export_layouts(baker);
    return {std::move(baker.bake), std::move(baker.warnings)};
}

BakeResult bake_scene(gpu::Device& device, Scene scene, const BakeOptions& options, const Progress& progress,
                      const Spool& spool, Memo* memo) {
    const BakeOptions drafted = as_drafted(options);
    return finish_bake(device, start_bake(device, std::move(scene), drafted, progress, spool, memo), drafted, progress,
                       spool);
}

} // namespace wingbeat
