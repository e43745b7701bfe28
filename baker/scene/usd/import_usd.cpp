#include "baker/scene/usd/import_usd.h"

#include "baker/scene/clip_times.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"
#include "baker/scene/side_files.h"
#include "baker/scene/usd/meshes.h"
#include "baker/scene/visibility.h"

#include <pxr/base/tf/diagnosticMgr.h>
#include <pxr/usd/ar/packageUtils.h>
#include <pxr/usd/pcp/errors.h>
#include <pxr/usd/usdGeom/mesh.h>

#include <mutex>

namespace wingbeat {
namespace usd {
namespace {

/// Keeps what OpenUSD would print.
class Remarks : public pxr::TfDiagnosticMgr::Delegate {
public:
    Remarks() { pxr::TfDiagnosticMgr::GetInstance().AddDelegate(this); }
    ~Remarks() override { pxr::TfDiagnosticMgr::GetInstance().RemoveDelegate(this); }
    Remarks(const Remarks&) = delete;
    Remarks& operator=(const Remarks&) = delete;

    void IssueError(const pxr::TfError& error) override { keep(error); }
    void IssueWarning(const pxr::TfWarning& warning) override { keep(warning); }
    void IssueStatus(const pxr::TfStatus& /*status*/) override {}
    void IssueFatalError(const pxr::TfCallContext& /*context*/, const std::string& /*message*/) override {}

    std::string first;

private:
    void keep(const pxr::TfDiagnosticBase& remark) {
        const std::scoped_lock lock(mutex);
        if (first.empty())
            first = remark.GetCommentary().substr(0, std::min<std::size_t>(remark.GetCommentary().find('\n'), 300));
    }

    std::mutex mutex;
};

/// The time codes at which a prim, its joints or its weights are sampled.
std::vector<double> sample_codes(const RigPrim& prim) {
    std::vector<double> all, some;
    const auto keep = [&](bool found) {
        if (found && some.size() > 1)
            all.insert(all.end(), some.begin(), some.end());
        some.clear();
    };
    keep(prim.transform.GetTimeSamples(&some));
    if (const pxr::UsdGeomImageable imageable{prim.prim})
        keep(imageable.GetVisibilityAttr().GetTimeSamples(&some));
    if (const pxr::UsdGeomMesh mesh{prim.prim})
        keep(mesh.GetPointsAttr().GetTimeSamples(&some));
    if (prim.skeleton && prim.skeleton.GetAnimQuery()) {
        keep(prim.skeleton.GetAnimQuery().GetJointTransformTimeSamples(&some));
        keep(prim.skeleton.GetAnimQuery().GetBlendShapeWeightTimeSamples(&some));
    }
    return all;
}

/// It runs over the stage's range, or else over its samples.
Clip frame_clip(const Rig& rig, std::string name) {
    const pxr::UsdStage& stage = *rig.stage;
    const double rate = stage.GetTimeCodesPerSecond(), first = stage.GetStartTimeCode() / rate,
                 last = stage.GetEndTimeCode() / rate;
    if (!(rate > 0))
        fail_damaged("its time codes have no rate");
    Clip clip{.name = std::move(name), .frame_rate = rate};
    bool moves = false;
    for (const RigPrim& prim : rig.prims) {
        std::vector<double> times = sample_codes(prim);
        for (double& time : times)
            time /= rate;
        add_key_times(clip, times);
        moves = moves || !times.empty() || prim.transform.TransformMightBeTimeVarying();
    }
    if (moves && first < last) {
        std::erase_if(clip.key_times, [&](double time) { return time < first || time > last; });
        clip.key_times.insert(clip.key_times.end(), {first, last});
    }
    span_key_times(clip);
    return clip;
}

void note_visibility(const Scene& scene, const Rig& rig, Clip& clip) {
    VisibilitySwitches switches;
    for (const RigPrim& prim : rig.prims) {
        const pxr::UsdGeomImageable imageable(prim.prim);
        if (!imageable || !imageable.GetVisibilityAttr().HasAuthoredValue())
            continue;
        VisibilitySwitch& own = switches[prim.node];
        imageable.GetVisibilityAttr().GetTimeSamples(&own.times);
        for (double& time : own.times)
            time = time / clip.frame_rate - clip.timeline_start;
        own.at = [imageable, &clip](double time) {
            pxr::TfToken state;
            imageable.GetVisibilityAttr().Get(&state, (clip.timeline_start + time) * clip.frame_rate);
            return state == pxr::UsdGeomTokens->invisible ? Visibility::hidden : Visibility::as_parent;
        };
    }
    note_hidden_spans(clip, scene.nodes, switches);
}

void add_shown_meshes(Scene& scene, Rig& rig, const Clip& clip, const std::filesystem::path& model, Points points) {
    const std::vector<bool> never_shown = find_never_shown({&clip, 1}, scene.nodes.size());
    Looks looks{model};
    std::size_t corners = 0;
    for (const RigPrim& prim : rig.prims) {
        if (never_shown[prim.node])
            continue;
        if (prim.prim.IsA<pxr::UsdGeomMesh>())
            corners += add_usd_mesh(scene, rig, looks, prim, clip.timeline_start * clip.frame_rate, points);
        else if (prim.prim.IsA<pxr::UsdGeomGprim>())
            warn(scene, "{} prims are left out. Convert them to meshes.", prim.prim.GetTypeName().GetString());
        check_limit(corners, limits::corners / 3, "polygon corners");
    }
}

void note_layers(Scene& scene, const pxr::UsdStage& stage) {
    for (const pxr::SdfLayerHandle& layer : stage.GetUsedLayers())
        if (const std::string& path = layer->GetRealPath(); !path.empty())
            scene.sources.files.push_back(
                from_utf8(pxr::ArSplitPackageRelativePathOuter(path).first).lexically_proximate(scene.sources.folder));
    std::ranges::sort(scene.sources.files);
}

} // namespace
} // namespace usd

Scene import_usd(const std::filesystem::path& model, Points points) {
    usd::Remarks remarks;
    const pxr::UsdStageRefPtr stage = pxr::UsdStage::Open(to_utf8(std::filesystem::absolute(model)));
    if (!stage)
        fail_damaged(remarks.first);
    if (const pxr::PcpErrorVector errors = stage->GetCompositionErrors(); !errors.empty())
        fail(Fault::input, "its layers do not compose ({}). Copy all of its files, or export it flattened.",
             errors[0]->ToString());

    Scene scene{.frame_rate = stage->GetTimeCodesPerSecond(), .sources = {.folder = beside(model).folder}};
    const std::shared_ptr<usd::Rig> rig = usd::read_rig(scene, stage);
    Clip clip = usd::frame_clip(*rig, to_utf8(model.stem()));
    usd::note_visibility(scene, *rig, clip);
    usd::add_shown_meshes(scene, *rig, clip, model, points);
    clip.pose_at = [rig, start = clip.timeline_start, rate = clip.frame_rate](double time) {
        return usd::pose_rig(*rig, (start + time) * rate);
    };
    scene.rest = clip.pose_at(0);
    if (clip.duration > 0)
        scene.clips.push_back(std::move(clip));
    usd::note_layers(scene, *stage);
    if (!remarks.first.empty())
        warn(scene, "OpenUSD says: {}", remarks.first);
    return scene;
}

} // namespace wingbeat
