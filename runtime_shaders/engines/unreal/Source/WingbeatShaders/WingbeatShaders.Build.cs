using UnrealBuildTool;

public class WingbeatShaders : ModuleRules
{
    public WingbeatShaders(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PrivateDependencyModuleNames.AddRange(new[] { "Core", "Projects", "RenderCore" });
    }
}
