#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"

// Unreal's header tool wants this one last.
#include "WingbeatBake.generated.h"

class UMaterialInterface;
class UStaticMesh;
class UTexture2D;

/// One bone's track in one clip.
USTRUCT(BlueprintType)
struct WINGBEAT_API FWingbeatSocket {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, Category = Wingbeat)
    FString Name;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    FString Blend;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    int32 Frames = 0;
    /// Seven for each row: the position and the rotation.
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<float> Rows;

    /// As wb_socket(). `Share` is of the clip, from 0 to 1.
    FTransform Sample(float Share) const;
};

USTRUCT(BlueprintType)
struct WINGBEAT_API FWingbeatPart {
    GENERATED_BODY()

    /// The volume or the cards, with its material.
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TObjectPtr<UStaticMesh> Blur = nullptr;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<int32> Meshes;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Cycle = 0;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Speed = 0;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Sweep = 0;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Handover = 0;
};

USTRUCT(BlueprintType)
struct WINGBEAT_API FWingbeatClip {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, Category = Wingbeat)
    FString Name;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Duration = 0;
    /// The period of its first part, or else its own.
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    float Beat = 0;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    FVector BoundsMin = FVector::ZeroVector;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    FVector BoundsMax = FVector::ZeroVector;
    /// One for each mesh.
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<TObjectPtr<UMaterialInterface>> Materials;
    /// Six for each mesh: those of wb_clip().
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<FLinearColor> Numbers;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<FWingbeatPart> Parts;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<FWingbeatSocket> Sockets;
};

/// What an actor needs of a bake. wingbeat_actor.py fills it at each import.
UCLASS(BlueprintType)
class WINGBEAT_API UWingbeatBake : public UDataAsset {
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<TObjectPtr<UStaticMesh>> Meshes;
    UPROPERTY(EditAnywhere, Category = Wingbeat)
    TArray<FWingbeatClip> Clips;

    /// For the import: the CRC-32 of the texels that the editor holds. It is -1 in a game.
    UFUNCTION(BlueprintCallable, Category = "Wingbeat|Import")
    static int64 SourceChecksum(UTexture2D* Texture);
};
