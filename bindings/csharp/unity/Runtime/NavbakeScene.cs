using UnityEngine;

namespace Navbake.Unity
{
    /// <summary>Bakes the meshes under its object, and ticks the crowd of the agents that walk on them.</summary>
    // Agents read their positions after the tick.
    [DefaultExecutionOrder(-10)]
    public sealed class NavbakeScene : MonoBehaviour
    {
        /// <summary>A .nav file, renamed to .bytes. Without one, the scene is baked when it is first used.</summary>
        public TextAsset? file;

        /// <summary>The layers whose meshes are baked.</summary>
        public LayerMask layers = -1;

        /// <summary>The agents' measures, in metres and degrees.</summary>
        public float radius = 0.4f, height = 1.8f, climb = 0.4f, maxSlope = 45;

        private Nav? nav;
        private Overlay? overlay;
        private Crowd? crowd;

        /// <summary>The baked level, for your own queries.</summary>
        public Nav Nav => nav ??= Nav.Load(file != null ? file.bytes : Bake());

        /// <summary>The obstacles and doors that the agents see.</summary>
        public Overlay Overlay => overlay ??= new Overlay(Nav);

        /// <summary>The agents. Add the player as a body.</summary>
        public Crowd Crowd => crowd ??= new Crowd(Nav, Overlay);

        /// <summary>Bakes the meshes under this object, but for those of agents, into a .nav file's bytes.</summary>
        public byte[] Bake()
        {
            using var level = new Level(Frame.Model);
            foreach (var filter in GetComponentsInChildren<MeshFilter>())
            {
                bool isPicked = (layers.value & (1 << filter.gameObject.layer)) != 0;
                bool isAgent = filter.GetComponentInParent<NavbakeAgent>() != null;
                if (isPicked && !isAgent && filter.sharedMesh != null) level.Add(filter.ToNav());
            }
            var options = new BakeOptions { Radius = radius, Height = height, Climb = climb, MaxSlope = maxSlope };
            using var baked = level.Bake(options);
            foreach (string warning in baked.Warnings()) Debug.LogWarning(warning, this);
            return baked.Save();
        }

#if UNITY_EDITOR
        [ContextMenu("Bake to a file")]
        private void BakeToFile()
        {
            string path = UnityEditor.EditorUtility.SaveFilePanelInProject("Bake", name, "bytes", "");
            if (path.Length == 0) return;
            System.IO.File.WriteAllBytes(path, Bake());
            UnityEditor.AssetDatabase.ImportAsset(path);
            file = UnityEditor.AssetDatabase.LoadAssetAtPath<TextAsset>(path);
            UnityEditor.EditorUtility.SetDirty(this);
        }
#endif

        private void Update() => crowd?.Tick(Time.deltaTime);

        private void OnDestroy()
        {
            crowd?.Dispose();
            overlay?.Dispose();
            nav?.Dispose();
        }
    }
}
