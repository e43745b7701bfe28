// A module of its own, since shader folders must be mapped before the engine's classes, which the actor needs, exist.

#include "Interfaces/IPluginManager.h"
#include "Modules/ModuleManager.h"
#include "ShaderCore.h"

class FWingbeatShadersModule : public IModuleInterface {
public:
    void StartupModule() override {
        AddShaderSourceDirectoryMapping(TEXT("/Plugin/Wingbeat"),
                                        IPluginManager::Get().FindPlugin(TEXT("Wingbeat"))->GetBaseDir());
    }
};

IMPLEMENT_MODULE(FWingbeatShadersModule, WingbeatShaders)
