#include "WingbeatPlayhead.h"

#define WB_CPP
#include "../../../wingbeat_tiers.ush"

bool FWingbeatPlayhead::Advance(float Seconds) {
    const double Before = Phase;
    if (Duration > 0)
        Phase += static_cast<double>(Seconds) * Speed / Duration;
    if (Mode == EWingbeatMode::Once)
        return Speed > 0 ? Before < 1 && Phase >= 1 : Before > 0 && Phase <= 0;
    const bool bEnded = Speed > 0 ? FMath::FloorToDouble(Phase) > FMath::FloorToDouble(Before)
                                  : FMath::CeilToDouble(Phase) < FMath::CeilToDouble(Before);
    Phase -= 2 * FMath::FloorToDouble(Phase / 2); // There and back is two clips long.
    return bEnded;
}

float FWingbeatPlayhead::Share() const {
    if (Mode == EWingbeatMode::Once)
        return static_cast<float>(FMath::Clamp(Phase, 0.0, 1.0));
    if (Mode == EWingbeatMode::Loop)
        return static_cast<float>(Phase - FMath::FloorToDouble(Phase));
    return static_cast<float>(1 - FMath::Abs(1 - (Phase - 2 * FMath::FloorToDouble(Phase / 2))));
}

float FWingbeatPlayhead::Shutter(float Seconds) const {
    const double Overrun = Mode == EWingbeatMode::Once ? FMath::Max(-Phase, Phase - 1) * Duration : 0.0;
    return wb_moving_shutter(Seconds * FMath::Abs(Speed), static_cast<float>(Overrun));
}

FLinearColor FWingbeatPlayhead::Play(float Lead, float ShutterSeconds) const {
    return FLinearColor(static_cast<float>(Phase) + (Duration > 0 ? Lead * Speed / Duration : 0.0f), Speed,
                        static_cast<float>(Mode), ShutterSeconds);
}
