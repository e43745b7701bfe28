using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wingbeat
{
    /// <summary>Imports a bake whenever one of its files arrives or changes.</summary>
    sealed class WingbeatAutoImport : AssetPostprocessor
    {
        [Serializable] sealed class Header { public string format = ""; }

        static readonly HashSet<string> Waiting = new HashSet<string>();

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            // The import's own changes to the textures come here too.
            if (WingbeatImport.Running)
                return;
            // Packages may be read-only, and bring their prefabs with them.
            foreach (string path in imported.Where(each => each.StartsWith("Assets/")))
            {
                string manifest = Path.GetDirectoryName(path).Replace('\\', '/') + "/bake.json";
                // Later, since the import waits for others, which cannot start during this one.
                if (File.Exists(path) && File.Exists(manifest) && Waiting.Add(manifest))
                    EditorApplication.delayCall += () => Import(manifest);
            }
        }

        static void Import(string manifest)
        {
            Waiting.Remove(manifest);
            try
            {
                if (File.Exists(manifest) && IsBake(manifest))
                    WingbeatImport.Run(manifest);
            }
            catch (Exception failure) // The other bakes that are waiting still get their turn.
            {
                Debug.LogException(failure);
            }
        }

        // Another tool may have a file of the same name.
        static bool IsBake(string manifest)
        {
            try
            {
                return JsonUtility.FromJson<Header>(File.ReadAllText(manifest))?.format == "wingbeat";
            }
            catch (ArgumentException)
            {
                return false;
            }
        }
    }
}
