// The few members of Unity that the package uses, so that it is compiled and its logic run without Unity.

using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Matrix4x4
    {
        public float[,] Rows;

        public float this[int row, int column] => Rows[row, column];
    }

    public struct LayerMask
    {
        public int value;

        public static implicit operator LayerMask(int value) => new() { value = value };
    }

    public sealed class Transform
    {
        public Vector3 position, forward;
        public Matrix4x4 localToWorldMatrix;
    }

    public sealed class GameObject
    {
        public readonly List<Component> Components = new();
        public readonly Transform transform = new();
        public int layer;
        private readonly List<GameObject> children = new();

        public GameObject(GameObject? parent = null) => (Parent = parent)?.children.Add(this);

        public GameObject? Parent { get; }

        public IEnumerable<Component> Below => Components.Concat(children.SelectMany(child => child.Below));

        public IEnumerable<Component> Above => Components.Concat(Parent?.Above ?? Array.Empty<Component>());

        public T AddComponent<T>() where T : Component, new()
        {
            Components.Add(new T { gameObject = this });
            return (T)Components[^1];
        }
    }

    public class Component
    {
        public GameObject gameObject = null!;
        public string name = "thing";

        public Transform transform => gameObject.transform;

        public T[] GetComponentsInChildren<T>() => gameObject.Below.OfType<T>().ToArray();

        public T? GetComponentInParent<T>() => gameObject.Above.OfType<T>().FirstOrDefault();
    }

    public class MonoBehaviour : Component { }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh = null!;
    }

    public sealed class Mesh
    {
        public Vector3[] vertices = null!;
        public int[] triangles = null!;
        public bool isReadable = true;
    }

    public sealed class TextAsset
    {
        public byte[] bytes = null!;
    }

    public static class Application
    {
        public static bool isPlaying => true;
    }

    public static class Time
    {
        public static float deltaTime => 0.05f;
    }

    public static class Debug
    {
        public static void LogWarning(object message, Component context) => Console.WriteLine(message);
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrderAttribute : Attribute
    {
        public DefaultExecutionOrderAttribute(int order) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ContextMenuAttribute : Attribute
    {
        public ContextMenuAttribute(string item) { }
    }
}

namespace UnityEditor
{
    public static class EditorUtility
    {
        public static string SaveFilePanelInProject(string title, string name, string extension, string message) =>
            System.IO.Path.GetTempFileName();

        public static void SetDirty(object target) { }
    }

    public static class AssetDatabase
    {
        public static void ImportAsset(string path) { }

        public static T LoadAssetAtPath<T>(string path) where T : class
        {
            var asset = new UnityEngine.TextAsset { bytes = System.IO.File.ReadAllBytes(path) };
            System.IO.File.Delete(path);
            return (asset as T)!;
        }
    }
}
