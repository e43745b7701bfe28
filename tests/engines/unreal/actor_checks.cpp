// Plays the creature with the plug-in's actor. unreal_test.py writes plugin.inc, which is the plug-in's sources, and
// bake.inc, which fills a UWingbeatBake as the import did.

#include "plugin.inc"

#include <fstream>
#include <iostream>

namespace {

int failures = 0;

#define CHECK(condition) (void)((condition) || (++failures, std::cerr << __LINE__ << ": " #condition "\n"))

using Values = std::map<std::string, glm::vec4>;

bool is_near(double got, double wanted, double within = 1e-4) {
    return std::abs(got - wanted) <= within;
}

AWingbeatActor spawn() {
    objects.clear();
    AWingbeatActor actor;
    UWingbeatBake& bake = *(actor.Bake = new UWingbeatBake);
#include "bake.inc"
    actor.PreInitializeComponents();
    return actor;
}

/// The parameters of each copy of a mesh that is drawn.
std::vector<Values> shown(const UStaticMesh* mesh) {
    std::vector<Values> copies;
    for (UObject* object : objects)
        if (auto* each = Cast<UStaticMeshComponent>(object); each && each->mesh == mesh)
            if (each->visible && each->registered)
                copies.push_back(Cast<UMaterialInstanceDynamic>(each->material)->values);
    return copies;
}

void in_the_editor() {
    AWingbeatActor actor = spawn();
    actor.OnConstruction({});
    CHECK(shown(actor.Bake->Meshes[1]).size() == 1);
    AWingbeatActor empty;
    empty.PreInitializeComponents();
    empty.Tick(1);
    CHECK(!empty.Play("glide") && !actor.Play("Glide") && !actor.Socket("tail"));
}

void beat_rate() {
    AWingbeatActor actor = spawn();
    const UStaticMesh *body = actor.Bake->Meshes[0], *wing = actor.Bake->Meshes[1];
    actor.Tick(0.1F);
    std::vector<Values> copies = shown(wing);
    CHECK(copies.size() == 7 && shown(body).size() == 1);
    CHECK(is_near(copies.at(6)["Play"].x - copies[0]["Play"].x, actor.Shutter * 6 / 7));
    CHECK(copies[6]["Smear"] == glm::vec4(6, 7, 0, 1) && copies[6]["Clock"] == glm::vec4(0, 0, 0.1F, 1));
    actor.BeatRate = 100;
    actor.Tick(0.001F);
    CHECK(shown(wing).empty() && shown(actor.Bake->Clips[0].Parts[0].Blur).at(0)["Smear"].z == 1);
    CHECK(is_near(shown(body).at(0)["Play"].y, 100.0 / 5, 0.01));
    actor.Play("glide");
    actor.Tick(0);
    CHECK(is_near(shown(body).at(0)["Play"].y, 100 * 2));
}

void clip_ends() {
    AWingbeatActor actor = spawn();
    for (const EWingbeatMode mode : {EWingbeatMode::Loop, EWingbeatMode::Once, EWingbeatMode::PingPong})
        for (const float speed : {1.0F, -1.0F}) {
            actor.OnClipEnded.heard.clear();
            actor.Speed = speed;
            actor.Play("glide", 0, mode);
            for (int frame = 1; frame <= 20; ++frame) {
                actor.Tick(0.25F);
                CHECK(std::ranges::count(actor.OnClipEnded.heard, "glide") ==
                      std::min(frame / 8, mode == EWingbeatMode::Once ? 1 : 2));
            }
        }
}

void crossfade() {
    AWingbeatActor actor = spawn();
    const FWingbeatClip& former = actor.Bake->Clips[0];
    actor.BeatRate = 100;
    actor.Play("glide", 0.004F);
    actor.Tick(0.001F);
    Values body = shown(actor.Bake->Meshes[0]).at(0);
    CHECK(is_near(body["Crossfade"].x, 0.75) && body["Crossfade"].y == 1 && is_near(body["FromPlay"].x, 0.02));
    CHECK(body["From3"] == glm::vec4(former.Numbers[3]));
    CHECK(is_near(shown(former.Parts[0].Blur).at(0)["Smear"].z, 0.75));
    CHECK(is_near(shown(actor.Bake->Meshes[1]).at(0)["Smear"].z, 0.75));
    actor.Tick(0.004F);
    CHECK(shown(former.Parts[0].Blur).empty() && shown(actor.Bake->Meshes[1]).size() == 1);
}

void sockets() {
    AWingbeatActor actor = spawn();
    const FTransform& socket = actor.Socket("left 0")->relative;
    std::ifstream riders("riders.txt");
    for (glm::dvec3 truth; riders >> actor.Phase >> truth.x >> truth.y >> truth.z;) {
        actor.Tick(0);
        CHECK(FVector::Distance(socket.TransformPosition({30, 0, 10}), truth) < 0.3);
    }
    const glm::dvec3 before = socket.place;
    actor.Speed = 0;
    actor.Play("glide", 1);
    actor.Tick(0.25F);
    const glm::dvec3 between = socket.place;
    actor.Tick(1);
    CHECK(glm::distance(between, glm::mix(before, socket.place, 0.25)) < 0.01);
    CHECK(glm::distance(before, socket.place) > 10);
}

} // namespace

int main() {
    in_the_editor();
    UGameplayStatics::player = new APlayerController;
    beat_rate();
    clip_ends();
    crossfade();
    sockets();
    return failures > 0 ? 1 : 0;
}
