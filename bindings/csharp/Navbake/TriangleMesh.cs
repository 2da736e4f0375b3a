using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>What a mesh means to an agent.</summary>
    public enum MeshRole : uint
    {
        /// <summary>Ground where it is flat enough, and in the way where it is too high to step on.</summary>
        Ordinary = NAVBAKE_ROLE_ORDINARY,
        /// <summary>Never ground, but stepped over where it is low enough.</summary>
        Unwalkable = NAVBAKE_ROLE_UNWALKABLE,
        /// <summary>Never ground, and in the way however low it is.</summary>
        Solid = NAVBAKE_ROLE_SOLID,
        /// <summary>In the way only while an overlay closes it. It needs a name.</summary>
        Door = NAVBAKE_ROLE_DOOR,
        /// <summary>Gives a cost to the ground inside it, or under it if it is a sheet. It needs a name.</summary>
        Area = NAVBAKE_ROLE_AREA,
    }

    /// <summary>An engine's triangles, for a <see cref="Level"/> or a <see cref="World"/> of scenery.</summary>
    public sealed unsafe class TriangleMesh
    {
        private readonly float[] vertices;
        private readonly int[] indices;
        private double[]? transform;

        /// <summary>
        /// Copies three coordinates for each vertex, and three indices of vertices for each triangle.
        /// </summary>
        public TriangleMesh(ReadOnlySpan<float> vertices, ReadOnlySpan<int> indices)
        {
            if (vertices.Length % 3 != 0) throw new ArgumentException("each needs three numbers", nameof(vertices));
            (this.vertices, this.indices) = (vertices.ToArray(), indices.ToArray());
        }

        internal delegate NavbakeStatus Reader(NavbakeMesh* mesh);

        /// <summary>Its name. In a world it needs one, which is the edit's id.</summary>
        public string? Name { get; set; }

        /// <summary>What it means to an agent.</summary>
        public MeshRole Role { get; set; }

        /// <summary>An area's cost for each unit of length.</summary>
        public double Cost { get; set; }

        /// <summary>Whether it lets sight through, as glass does.</summary>
        public bool IsSeeThrough { get; set; }

        /// <summary>
        /// Set this in Godot and MonoGame, whose triangles are wound the other way than in glTF and Unity. A closed
        /// shape that looks inward is a room, not a solid.
        /// </summary>
        public bool IsReversed { get; set; }

        /// <summary>
        /// Says where in the level the mesh's own origin and axes are. They may scale and mirror it.
        /// </summary>
        public void Place(NavPoint origin, NavPoint x, NavPoint y, NavPoint z) =>
            transform = new[] { x.X, y.X, z.X, origin.X, x.Y, y.Y, z.Y, origin.Y, x.Z, y.Z, z.Z, origin.Z };

        internal void Lend(Reader reader)
        {
            fixed (byte* name = Name is null ? null : Copies.Utf8(Name, nameof(Name)))
            fixed (float* coordinates = vertices)
            fixed (int* corners = indices)
            fixed (double* rows = transform)
            {
                var mesh = new NavbakeMesh
                {
                    vertices = coordinates,
                    vertex_count = (nuint)(vertices.Length / 3),
                    indices = (uint*)corners,
                    index_count = (nuint)indices.Length,
                    transform = rows,
                    name = name,
                    cost = Cost,
                    role = (uint)Role,
                    is_see_through = IsSeeThrough,
                    is_reversed = IsReversed,
                };
                Check(reader(&mesh));
            }
        }
    }
}
