#include "WingbeatActor.h"

#include "Components/SceneComponent.h"

AWingbeatActor::AWingbeatActor() {
    PrimaryActorTick.bCanEverTick = true;
    PrimaryActorTick.TickGroup = TG_PostUpdateWork; // After the camera has moved.
    RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void AWingbeatActor::OnConstruction(const FTransform& Transform) {
    Super::OnConstruction(Transform);
    Restart();
}

// A level saves none of the components. This comes before any actor's BeginPlay, which may ask for a socket.
void AWingbeatActor::PreInitializeComponents() {
    Super::PreInitializeComponents();
    if (Made.IsEmpty())
        Restart();
}

void AWingbeatActor::Tick(float DeltaSeconds) {
    Super::Tick(DeltaSeconds);
    if (!HasClips())
        return;
    constexpr float DriftSmoothing = 0.25f; // Seconds. Without it, ribbons snap when the actor stops.
    if (DeltaSeconds > 0)
        Drift = FMath::Lerp(Drift, (GetActorLocation() - LastPlace) / DeltaSeconds,
                            1 - FMath::Exp(-DeltaSeconds / DriftSmoothing));
    LastPlace = GetActorLocation();
    LastDelta = DeltaSeconds;

    FWingbeatPlayhead Now = Playhead();
    const bool bEnded = Now.Advance(DeltaSeconds);
    Phase = Now.Phase;
    FromWeightBefore = FromWeight;
    if (FromWeight > 0) {
        From.Advance(DeltaSeconds);
        FromWeight = FMath::Max(FromWeight - DeltaSeconds / FadeLength, 0.0f);
    }
    Draw(Now);
    PlaceSockets(Now);
    // Last, since a listener may start another clip.
    if (bEnded)
        OnClipEnded.Broadcast(Bake->Clips[Now.Clip].Name);
}

bool AWingbeatActor::Play(const FString& ClipName, float FadeSeconds, EWingbeatMode How) {
    for (int32 Found = 0; HasClips() && Found < Bake->Clips.Num(); ++Found) {
        if (!Bake->Clips[Found].Name.Equals(ClipName))
            continue;
        // Only two clips play at once, so a fade that is cut short leaves the one that shows more.
        if (FromWeight <= 0.5f)
            From = Playhead();
        FromWeight = FadeSeconds > 0 ? 1.0f : 0.0f;
        FadeLength = FadeSeconds;
        Clip = Found;
        Mode = How;
        Phase = Playhead().Speed < 0 ? 1 : 0;
        return true;
    }
    return false;
}

USceneComponent* AWingbeatActor::Socket(const FString& SocketName) const {
    return Sockets.FindRef(SocketName);
}

bool AWingbeatActor::HasClips() const {
    return Bake && !Bake->Clips.IsEmpty();
}

FWingbeatPlayhead AWingbeatActor::Playhead() const {
    FWingbeatPlayhead Head;
    Head.Clip = FMath::Clamp(Clip, 0, Bake->Clips.Num() - 1);
    const FWingbeatClip& Baked = Bake->Clips[Head.Clip];
    Head.Mode = Mode;
    Head.Speed = BeatRate != 0 && Baked.Beat > 0 ? BeatRate * Baked.Beat : Speed;
    Head.Duration = Baked.Duration;
    Head.Phase = Phase;
    return Head;
}

void AWingbeatActor::Restart() {
    for (USceneComponent* Component : Made)
        if (IsValid(Component))
            Component->DestroyComponent();
    Made.Reset();
    Renderers.Reset();
    Sockets.Reset();
    From = FWingbeatPlayhead();
    FromWeight = FromWeightBefore = 0;
    LastPlace = GetActorLocation();
    if (!HasClips())
        return;
    for (const FWingbeatClip& Baked : Bake->Clips)
        for (const FWingbeatSocket& Track : Baked.Sockets)
            if (!Sockets.Contains(Track.Name)) {
                USceneComponent* Component = NewObject<USceneComponent>(this, NAME_None, RF_Transient);
                Component->SetupAttachment(RootComponent);
                Component->RegisterComponent();
                Made.Add(Component);
                Sockets.Add(Track.Name, Component);
            }
    Draw(Playhead());
    PlaceSockets(Playhead());
}

void AWingbeatActor::PlaceSockets(const FWingbeatPlayhead& Now) {
    for (const FWingbeatSocket& Track : Bake->Clips[Now.Clip].Sockets) {
        FTransform Place = Track.Sample(Now.Share());
        for (const FWingbeatSocket& Former : Bake->Clips[From.Clip].Sockets)
            if (FromWeight > 0 && Former.Name == Track.Name)
                Place.BlendWith(Former.Sample(From.Share()), FromWeight);
        if (USceneComponent* Component = Socket(Track.Name))
            Component->SetRelativeTransform(Place);
    }
}
