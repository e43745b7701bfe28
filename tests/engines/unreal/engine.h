// Stands in for all of Unreal's headers: what the plug-in uses, with just enough behaviour to run it.
// An actor's transform only translates, and nothing is ever freed.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY() using Super = AActor;
#define WINGBEAT_API
#define WITH_EDITOR 1
#define TEXT(text) text
#define IMPLEMENT_MODULE(kind, name) kind name##Module;
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(name, kind, argument)                                              \
    struct name {                                                                                                      \
        std::vector<std::string> heard;                                                                                \
        void Broadcast(kind argument) { heard.push_back(argument); }                                                   \
    }

using int32 = std::int32_t;
using int64 = std::int64_t;
using uint8 = std::uint8_t;
using TCHAR = char;
template <typename T>
using TObjectPtr = T*;
template <typename A, typename B>
using TPair = std::pair<A, B>;

struct FString : std::string {
    using std::string::string;
    bool Equals(const FString& other) const { return *this == other; }
};

template <typename T>
struct TArray : std::vector<T> {
    int32 Num() const { return static_cast<int32>(this->size()); }
    bool IsEmpty() const { return this->empty(); }
    const T* GetData() const { return this->data(); }
    void Add(T item) { this->push_back(item); }
    void SetNum(int32 count) { this->resize(count); }
    void Reset() { this->clear(); }
};
template <typename T>
using TArray64 = TArray<T>;

template <typename T>
struct TSet : std::set<T> {
    void Add(T item) { this->insert(item); }
    bool Contains(T item) const { return this->contains(item); }
    void Reset() { this->clear(); }
};

template <typename K, typename V>
struct TMap {
    struct Entry {
        K Key;
        V Value;
    };
    std::vector<Entry> entries;

    auto begin() const { return entries.begin(); }
    auto end() const { return entries.end(); }
    auto find(const K& key) const { return std::ranges::find(entries, key, &Entry::Key); }
    bool Contains(const K& key) const { return find(key) != end(); }
    V FindRef(const K& key) const { return Contains(key) ? find(key)->Value : V(); }
    V& FindOrAdd(const K& key) {
        return (Contains(key) ? entries[find(key) - begin()] : entries.emplace_back(key)).Value;
    }
    void Add(const K& key, V value) { FindOrAdd(key) = value; }
    void Reset() { entries.clear(); }
};

struct FVector : glm::dvec3 {
    static const FVector ZeroVector;
    FVector(glm::dvec3 from = {}) : glm::dvec3(from) {}
    FVector(double px, double py, double pz) : glm::dvec3(px, py, pz) {}
    FVector operator-(const FVector& other) const { return glm::dvec3(*this) - glm::dvec3(other); }
    FVector operator/(double divisor) const { return glm::dvec3(*this) / divisor; }
    static double Distance(glm::dvec3 a, glm::dvec3 b) { return glm::distance(a, b); }
};
inline const FVector FVector::ZeroVector{0, 0, 0};

struct FQuat {
    glm::dquat turn;
    FQuat(double x = 0, double y = 0, double z = 0, double w = 1) : turn(w, x, y, z) {}
    FQuat GetNormalized() const {
        const glm::dquat unit = glm::normalize(turn);
        return {unit.x, unit.y, unit.z, unit.w};
    }
};

struct FTransform {
    glm::dquat turn;
    glm::dvec3 place;
    FTransform(FQuat rotation = {}, FVector position = {}) : turn(rotation.turn), place(position) {}
    FVector TransformPosition(glm::dvec3 point) const { return place + turn * point; }
    FVector InverseTransformPosition(glm::dvec3 point) const { return point - place; }
    double GetMaximumAxisScale() const { return 1; }
    void BlendWith(const FTransform& other, double share) {
        place = glm::mix(place, other.place, share);
        turn = glm::slerp(turn, other.turn, share);
    }
};

struct FBox {
    glm::dvec3 low, high;
    FVector GetClosestPointTo(glm::dvec3 point) const { return glm::clamp(point, low, high); }
};

struct FLinearColor : glm::vec4 {
    FLinearColor(float pr = 0, float pg = 0, float pb = 0, float pa = 0) : glm::vec4(pr, pg, pb, pa) {}
    explicit FLinearColor(const FVector& from) : glm::vec4(glm::dvec3(from), 1) {}
};

namespace FMath {
inline constexpr auto Clamp = [](auto value, auto low, auto high) { return std::clamp(value, low, high); };
inline constexpr auto Max = [](auto a, auto b) { return std::max(a, b); };
inline constexpr auto Min = [](auto a, auto b) { return std::min(a, b); };
inline constexpr auto Abs = [](auto value) { return std::abs(value); };
inline constexpr auto Exp = [](float value) { return std::exp(value); };
inline constexpr auto Tan = [](float value) { return std::tan(value); };
inline constexpr auto DegreesToRadians = [](float value) { return glm::radians(value); };
inline constexpr auto FloorToDouble = [](double value) { return std::floor(value); };
inline constexpr auto CeilToDouble = [](double value) { return std::ceil(value); };
inline constexpr auto Lerp = [](glm::dvec3 a, glm::dvec3 b, double share) { return glm::mix(a, b, share); };
} // namespace FMath

enum { NAME_None, RF_Transient, TG_PostUpdateWork };
enum class ECollisionEnabled { NoCollision };
enum class ECameraProjectionMode { Perspective, Orthographic };

struct UObject {
    virtual ~UObject() = default;
    void SetFlags(int) {}
};
inline std::vector<UObject*> objects;

template <typename T>
T* NewObject(UObject*, int, int) {
    return static_cast<T*>(objects.emplace_back(new T));
}
template <typename T>
T* Cast(UObject* object) {
    return dynamic_cast<T*>(object);
}
inline bool IsValid(UObject* object) {
    return object;
}

struct UDataAsset : UObject {};
struct UTexture2D {
    struct {
        bool GetMipData(TArray64<uint8>&, int32) { return false; }
    } Source;
};
struct FCrc {
    static std::uint32_t MemCrc32(const void*, int32) { return 0; }
};
struct UMaterialInterface : UObject {};
struct UMaterialInstanceDynamic : UMaterialInterface {
    UMaterialInterface* Parent = nullptr;
    std::map<std::string, glm::vec4> values;
    void SetVectorParameterValue(const TCHAR* name, FLinearColor value) { values[name] = value; }
    static UMaterialInstanceDynamic* Create(UMaterialInterface* parent, UObject*) {
        auto* made = new UMaterialInstanceDynamic;
        made->Parent = parent;
        return made;
    }
};
struct UStaticMesh : UObject {
    UMaterialInterface material;
    UMaterialInterface* GetMaterial(int32) { return &material; }
};
struct USceneComponent : UObject {
    FTransform relative;
    bool registered = false, visible = true;
    void SetupAttachment(USceneComponent*) {}
    void RegisterComponent() { registered = true; }
    void DestroyComponent() { registered = false; }
    void SetVisibility(bool shown) { visible = shown; }
    void SetRelativeTransform(const FTransform& to) { relative = to; }
};
struct UStaticMeshComponent : USceneComponent {
    UStaticMesh* mesh = nullptr;
    UMaterialInterface* material = nullptr;
    void SetStaticMesh(UStaticMesh* to) { mesh = to; }
    void SetCollisionEnabled(ECollisionEnabled) {}
    UMaterialInterface* GetMaterial(int32) const { return material; }
    void SetMaterial(int32, UMaterialInterface* to) { material = to; }
};

struct AActor : UObject {
    struct {
        bool bCanEverTick;
        int TickGroup;
    } PrimaryActorTick{};
    USceneComponent* RootComponent = nullptr;
    FTransform to_world;

    template <typename T>
    T* CreateDefaultSubobject(const TCHAR*) {
        return new T;
    }
    FVector GetActorLocation() const { return to_world.place; }
    const FTransform& GetActorTransform() const { return to_world; }
    virtual void OnConstruction(const FTransform&) {}
    virtual void PreInitializeComponents() {}
    virtual void Tick(float) {}
};

struct FMinimalViewInfo {
    FVector Location{0, 0, 300};
    float FOV = 90, OrthoWidth = 512;
    ECameraProjectionMode ProjectionMode = ECameraProjectionMode::Perspective;
};
struct APlayerCameraManager {
    FMinimalViewInfo view;
    const FMinimalViewInfo& GetCameraCacheView() const { return view; }
};
struct APlayerController {
    APlayerCameraManager* PlayerCameraManager = new APlayerCameraManager;
    void GetViewportSize(int32& width, int32& height) const { width = height = 2000; }
};
struct UGameplayStatics {
    static inline APlayerController* player = nullptr;
    static APlayerController* GetPlayerController(const UObject*, int32) { return player; }
};

struct IModuleInterface {
    virtual void StartupModule() {}
};
using FDefaultModuleImpl = IModuleInterface;
struct IPluginManager {
    static IPluginManager Get() { return {}; }
    IPluginManager* FindPlugin(const TCHAR*) { return this; }
    FString GetBaseDir() { return "."; }
};
inline void AddShaderSourceDirectoryMapping(const FString&, const FString&) {}
