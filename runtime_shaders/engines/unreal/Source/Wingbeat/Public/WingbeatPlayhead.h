#pragma once

#include "CoreMinimal.h"

// Unreal's header tool wants this one last.
#include "WingbeatPlayhead.generated.h"

UENUM(BlueprintType)
enum class EWingbeatMode : uint8 { Loop, Once, PingPong };

/// Where one clip has got to. An actor has two of these during a crossfade.
struct FWingbeatPlayhead {
    int32 Clip = 0;
    EWingbeatMode Mode = EWingbeatMode::Loop;
    float Speed = 1, Duration = 0;
    double Phase = 0;

    /// Gives whether it has just reached or passed an end of the clip.
    bool Advance(float Seconds);
    /// How far along the clip it is, from 0 to 1, as wb_play() has it.
    float Share() const;
    /// From seconds of the game's time to seconds of the clip's.
    float Shutter(float Seconds) const;
    /// The materials' `Play`, for a copy that is `Lead` seconds of the game's time ahead.
    FLinearColor Play(float Lead, float ShutterSeconds) const;
};
