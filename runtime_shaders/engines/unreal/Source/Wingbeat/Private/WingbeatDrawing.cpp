// Shows an actor's meshes: each part's tier, and the smear's copies.

#include "Camera/PlayerCameraManager.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/PlayerController.h"
#include "Kismet/GameplayStatics.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "WingbeatActor.h"

#define WB_CPP
#include "../../../wingbeat_tiers.ush"

void AWingbeatActor::Draw(const FWingbeatPlayhead& Now) {
    Shown.Reset();
    TArray<FSmear> Smears;
    Smears.SetNum(Bake->Meshes.Num());
    // A clip that fades into itself has only the one blur.
    const float Former = From.Clip == Now.Clip ? 0.0f : FromWeight;
    ShowParts(Now, 1 - Former, Smears);
    if (Former > 0)
        ShowParts(From, Former, Smears);
    for (int32 Mesh = 0; Mesh < Smears.Num(); ++Mesh)
        ShowMesh(Mesh, Smears[Mesh], Now);
    for (const auto& Each : Renderers)
        Each.Value->SetVisibility(Shown.Contains(Each.Value));
}

// Shows the clip's volumes or cards, and notes what that leaves to the meshes.
void AWingbeatActor::ShowParts(const FWingbeatPlayhead& Head, float Weight, TArray<FSmear>& Smears) {
    const FWingbeatClip& Baked = Bake->Clips[Head.Clip];
    const float Open = Head.Shutter(Shutter), Pixels = PixelsPerUnit(Baked);
    for (const FWingbeatPart& Part : Baked.Parts) {
        const WbTiers Tiers = wb_tiers(Open, Pixels, Part.Speed, Part.Sweep, Part.Handover);
        // What a crossfade leaves of a wing that is all blur is still moving fast.
        const int32 Wanted = Tiers.copies == 0 ? WB_MOST_COPIES : Tiers.copies;
        for (const int32 Mesh : Part.Meshes) {
            Smears[Mesh].Blur += Weight * Tiers.blur;
            if (Wanted > Smears[Mesh].Copies) {
                Smears[Mesh].Copies = Wanted;
                Smears[Mesh].Span = FMath::Min(Open, Part.Cycle) / FMath::Abs(Head.Speed);
            }
        }
        if (Weight * Tiers.blur <= 0 || !Part.Blur)
            continue;
        if (UMaterialInstanceDynamic* Material = Show(Part.Blur, 0, Part.Blur->GetMaterial(0))) {
            // The material takes a clip that has played once for still, so it gets the shutter that is left.
            Material->SetVectorParameterValue(TEXT("Play"), Head.Play(0, Open / FMath::Abs(Head.Speed)));
            Material->SetVectorParameterValue(TEXT("Smear"), FLinearColor(0, 1, Weight * Tiers.blur, 1));
        }
    }
}

void AWingbeatActor::ShowMesh(int32 Mesh, const FSmear& Smear, const FWingbeatPlayhead& Now) {
    const int32 Copies = Smear.Blur > 0.9999f ? 0 : Smear.Copies;
    for (int32 Copy = 0; Copy < Copies; ++Copy) {
        UMaterialInstanceDynamic* Material = Show(Bake->Meshes[Mesh], Copy, Bake->Clips[Now.Clip].Materials[Mesh]);
        if (!Material)
            continue;
        const float Lead = wb_smear_time(0, Smear.Span, Smear.Span, Copy, Copies, 0.5f);
        Material->SetVectorParameterValue(TEXT("Play"), Now.Play(Lead, Shutter));
        Material->SetVectorParameterValue(
            TEXT("Smear"), FLinearColor(static_cast<float>(Copy), static_cast<float>(Copies), Smear.Blur, 1));
        Material->SetVectorParameterValue(TEXT("Velocity"), FLinearColor(Drift));
        Material->SetVectorParameterValue(TEXT("Crossfade"), FLinearColor(FromWeight, FromWeightBefore, 0, 0));
        if (FromWeightBefore <= 0)
            continue;
        Material->SetVectorParameterValue(TEXT("FromPlay"), From.Play(Lead, Shutter));
        const TCHAR* const Names[] = {TEXT("From0"), TEXT("From1"), TEXT("From2"),
                                      TEXT("From3"), TEXT("From4"), TEXT("From5")};
        for (int32 Row = 0; Row < 6; ++Row)
            Material->SetVectorParameterValue(Names[Row], Bake->Clips[From.Clip].Numbers[6 * Mesh + Row]);
    }
}

// Gives the copy's own material, or none if the mesh or its parent has been deleted.
UMaterialInstanceDynamic* AWingbeatActor::Show(UStaticMesh* Mesh, int32 Copy, UMaterialInterface* Parent) {
    if (!Mesh || !Parent)
        return nullptr;
    UStaticMeshComponent*& Renderer = Renderers.FindOrAdd(TPair<UStaticMesh*, int32>(Mesh, Copy));
    if (!Renderer) {
        Renderer = NewObject<UStaticMeshComponent>(this, NAME_None, RF_Transient);
        Renderer->SetStaticMesh(Mesh);
        Renderer->SetCollisionEnabled(ECollisionEnabled::NoCollision);
        Renderer->SetupAttachment(RootComponent);
        Renderer->RegisterComponent();
        Made.Add(Renderer);
    }
    Shown.Add(Renderer);
    UMaterialInstanceDynamic* Material = Cast<UMaterialInstanceDynamic>(Renderer->GetMaterial(0));
    if (!Material || Material->Parent != Parent) {
        Material = UMaterialInstanceDynamic::Create(Parent, Renderer);
        Material->SetFlags(RF_Transient);
        Renderer->SetMaterial(0, Material);
    }
    // The clock stands at 0, so the phase alone gives the time, and the last frame's length gives the motion vectors.
    Material->SetVectorParameterValue(TEXT("Clock"), FLinearColor(0, 0, LastDelta, 1));
    return Material;
}

// At the nearest point of the clip's bounds. With no player, as in the editor, it is 0 and the mesh is sharp.
float AWingbeatActor::PixelsPerUnit(const FWingbeatClip& Baked) const {
    const APlayerController* Player = UGameplayStatics::GetPlayerController(this, 0);
    if (!Player || !Player->PlayerCameraManager)
        return 0;
    int32 Width = 0, Height = 0;
    Player->GetViewportSize(Width, Height);
    const FMinimalViewInfo& View = Player->PlayerCameraManager->GetCameraCacheView();
    const FTransform& Model = GetActorTransform();
    const float Across = Width * static_cast<float>(Model.GetMaximumAxisScale());
    if (View.ProjectionMode == ECameraProjectionMode::Orthographic)
        return wb_pixels_per_metre(Across / View.OrthoWidth, 1);
    const FVector Nearest =
        FBox(Baked.BoundsMin, Baked.BoundsMax).GetClosestPointTo(Model.InverseTransformPosition(View.Location));
    return wb_pixels_per_metre(0.5f * Across / FMath::Tan(FMath::DegreesToRadians(0.5f * View.FOV)),
                               static_cast<float>(FVector::Distance(View.Location, Model.TransformPosition(Nearest))));
}
