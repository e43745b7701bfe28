#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "WingbeatBake.h"
#include "WingbeatPlayhead.h"

// Unreal's header tool wants this one last.
#include "WingbeatActor.generated.h"

class UMaterialInstanceDynamic;
class UStaticMeshComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FWingbeatClipEnded, const FString&, ClipName);

/// Plays one instance of a bake. The import makes a Blueprint of it for each.
UCLASS(Blueprintable)
class WINGBEAT_API AWingbeatActor : public AActor {
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = Wingbeat, meta = (ExposeOnSpawn = true))
    TObjectPtr<UWingbeatBake> Bake = nullptr;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    int32 Clip = 0;
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    EWingbeatMode Mode = EWingbeatMode::Loop;
    /// Seconds of clip time a second.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    float Speed = 1;
    /// Beats a second, in place of the speed. At 0 the speed is used.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    float BeatRate = 0;
    /// The share of the clip that has played.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    double Phase = 0;
    /// In seconds. At 0 there is no smear and no blur.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Wingbeat)
    float Shutter = 0.0166667f;
    /// In each frame in which the clip reaches an end.
    UPROPERTY(BlueprintAssignable, Category = Wingbeat)
    FWingbeatClipEnded OnClipEnded;

    /// Starts a clip, while the one that is playing goes on and fades out. Gives whether there is such a clip.
    UFUNCTION(BlueprintCallable, Category = Wingbeat)
    bool Play(const FString& ClipName, float FadeSeconds = 0, EWingbeatMode How = EWingbeatMode::Loop);
    /// The component that follows a bone which was baked as a socket, or none.
    UFUNCTION(BlueprintPure, Category = Wingbeat)
    USceneComponent* Socket(const FString& SocketName) const;

    AWingbeatActor();
    void OnConstruction(const FTransform& Transform) override;
    void PreInitializeComponents() override;
    void Tick(float DeltaSeconds) override;

private:
    /// How one mesh is drawn this frame.
    struct FSmear {
        int32 Copies = 1;
        float Blur = 0;
        float Span = 0; // Of the copies, in seconds of the game's time.
    };

    // WingbeatActor.cpp
    bool HasClips() const;
    FWingbeatPlayhead Playhead() const;
    void Restart();
    void PlaceSockets(const FWingbeatPlayhead& Now);

    // WingbeatDrawing.cpp
    void Draw(const FWingbeatPlayhead& Now);
    void ShowParts(const FWingbeatPlayhead& Head, float Weight, TArray<FSmear>& Smears);
    void ShowMesh(int32 Mesh, const FSmear& Smear, const FWingbeatPlayhead& Now);
    UMaterialInstanceDynamic* Show(UStaticMesh* Mesh, int32 Copy, UMaterialInterface* Parent);
    float PixelsPerUnit(const FWingbeatClip& Baked) const;

    /// By the mesh and the copy. Each is made when it is first shown.
    TMap<TPair<UStaticMesh*, int32>, UStaticMeshComponent*> Renderers;
    TSet<UStaticMeshComponent*> Shown;
    /// Keeps those, and the sockets, from the garbage collector.
    UPROPERTY(Transient, DuplicateTransient)
    TArray<TObjectPtr<USceneComponent>> Made;
    TMap<FString, USceneComponent*> Sockets;

    FWingbeatPlayhead From;
    float FromWeight = 0, FromWeightBefore = 0, FadeLength = 0, LastDelta = 0;
    FVector LastPlace = FVector::ZeroVector, Drift = FVector::ZeroVector;
};
