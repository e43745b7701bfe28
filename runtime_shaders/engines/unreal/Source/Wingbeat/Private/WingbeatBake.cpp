#include "WingbeatBake.h"

#include "Engine/Texture2D.h"
#include "Misc/Crc.h"

FTransform FWingbeatSocket::Sample(float Share) const {
    const float At = Share * Frames;
    const bool bSteps = Blend == TEXT("step"), bJumps = Blend == TEXT("jump");
    const int32 Frame = FMath::Clamp(static_cast<int32>(At + (bSteps || bJumps ? 0.001f : 0.0f)), 0, Frames);
    int32 First = bJumps ? 2 * Frame : Frame, Count = bSteps || Frame == Frames ? 1 : 2;
    float Along = FMath::Clamp(At - Frame, 0.0f, 1.0f);
    if (Blend == TEXT("cubic")) {
        First = FMath::Clamp(Frame - 1, 0, Frames - 3);
        Count = 4;
        Along = At - First;
    }
    double Sum[7] = {};
    for (int32 Row = 0; Row < Count; ++Row) {
        // Lagrange's weight, which for two rows is a linear blend.
        float Weight = 1;
        for (int32 Other = 0; Other < Count; ++Other)
            Weight *= Other == Row ? 1.0f : (Along - Other) / (Row - Other);
        for (int32 Column = 0; Column < 7; ++Column)
            Sum[Column] += Weight * Rows[7 * (First + Row) + Column];
    }
    return FTransform(FQuat(Sum[3], Sum[4], Sum[5], Sum[6]).GetNormalized(), FVector(Sum[0], Sum[1], Sum[2]));
}

int64 UWingbeatBake::SourceChecksum([[maybe_unused]] UTexture2D* Texture) {
#if WITH_EDITOR
    TArray64<uint8> Texels;
    if (Texture && Texture->Source.GetMipData(Texels, 0))
        return FCrc::MemCrc32(Texels.GetData(), static_cast<int32>(Texels.Num()));
#endif
    return -1;
}
