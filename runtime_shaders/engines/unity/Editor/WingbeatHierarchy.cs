using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Wingbeat
{
    /// <summary>A prefab that is edited in place, so that its instances, and whatever an artist added, hold.</summary>
    sealed class WingbeatHierarchy : IDisposable
    {
        public readonly GameObject root;
        public readonly bool isNew;
        readonly string path;
        readonly HashSet<Transform> used = new HashSet<Transform>();

        public WingbeatHierarchy(string prefabPath)
        {
            path = prefabPath;
            isNew = !File.Exists(path);
            root = isNew ? new GameObject("Bake") : PrefabUtility.LoadPrefabContents(path);
        }

        public static T Ensure<T>(GameObject owner) where T : Component
        {
            T found = owner.GetComponent<T>();
            return found ? found : owner.AddComponent<T>();
        }

        /// <summary>Asked again for the same name, it gives another child: two meshes may share theirs.</summary>
        public Transform Child(Transform parent, string name)
        {
            Transform child = ChildrenOf(parent).FirstOrDefault(each => each.name == name && !used.Contains(each));
            if (!child)
            {
                child = new GameObject(name).transform;
                child.SetParent(parent, false);
            }
            used.Add(child);
            return child;
        }

        public Renderer Renderer(string name, Mesh mesh, Material material)
        {
            GameObject child = Child(root.transform, name).gameObject;
            Ensure<MeshFilter>(child).sharedMesh = mesh;
            Renderer renderer = Ensure<MeshRenderer>(child);
            renderer.sharedMaterial = material;
            return renderer;
        }

        /// <summary>Drops the renderers that only an earlier import made.</summary>
        public GameObject Save()
        {
            foreach (Transform child in ChildrenOf(root.transform).Where(each => !used.Contains(each)).ToArray())
            {
                MeshFilter filter = child.GetComponent<MeshFilter>();
                string mesh = filter ? AssetDatabase.GetAssetPath(filter.sharedMesh) : "";
                if (mesh.StartsWith(path.Substring(0, path.LastIndexOf('/') + 1)))
                    Object.DestroyImmediate(child.gameObject);
            }
            AssetDatabase.SaveAssets();
            return PrefabUtility.SaveAsPrefabAsset(root, path);
        }

        public void Dispose()
        {
            if (isNew)
                Object.DestroyImmediate(root);
            else
                PrefabUtility.UnloadPrefabContents(root);
        }

        static IEnumerable<Transform> ChildrenOf(Transform parent)
        {
            return Enumerable.Range(0, parent.childCount).Select(parent.GetChild);
        }
    }
}
