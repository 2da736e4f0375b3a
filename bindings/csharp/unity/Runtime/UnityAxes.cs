using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Navbake.Unity
{
    /// <summary>
    /// Converts Unity's types. No number changes: <see cref="Frame.Model"/> has Y up, and being left-handed and
    /// winding triangles clockwise cancel out.
    /// </summary>
    public static class UnityAxes
    {
        /// <summary>The same point, for navbake.</summary>
        public static NavPoint ToNav(this Vector3 point) => new(point.x, point.y, point.z);

        /// <summary>The same point, for Unity.</summary>
        public static Vector3 ToUnity(this NavPoint point) => new((float)point.X, (float)point.Y, (float)point.Z);

        /// <summary>A mesh where it stands in the scene, for a level or an edit.</summary>
        public static TriangleMesh ToNav(this MeshFilter filter)
        {
            var (mesh, matrix) = (filter.sharedMesh, filter.transform.localToWorldMatrix);
            if (Application.isPlaying && !mesh.isReadable)
            {
                throw new InvalidOperationException(
                    $"the mesh of {filter.name} cannot be read in play; enable Read/Write, or bake to a file");
            }
            var triangles = new TriangleMesh(MemoryMarshal.Cast<Vector3, float>(mesh.vertices), mesh.triangles);
            triangles.Place(Column(3), Column(0), Column(1), Column(2));
            return triangles;

            NavPoint Column(int index) => new(matrix[0, index], matrix[1, index], matrix[2, index]);
        }
    }
}
