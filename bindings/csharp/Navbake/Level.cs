using System;
using System.Threading;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// A level to bake: floors of flat shapes, or scenery of meshes. It is checked as a whole when it is used.
    /// </summary>
    public sealed unsafe class Level : NativeHandle
    {
        /// <summary>An empty level.</summary>
        public Level(Frame frame = Frame.Plan)
        {
            NavbakeLevel* made;
            Check(navbake_level_new((uint)frame, &made));
            SetHandle((IntPtr)made);
        }

        private Level(NavbakeLevel* made) => SetHandle((IntPtr)made);

        /// <summary>Reads level JSON. More can be added afterwards.</summary>
        /// <exception cref="LevelException">It is not a valid level.</exception>
        public static Level FromJson(string json)
        {
            byte[] bytes = Copies.Utf8(json, nameof(json));
            NavbakeLevel* made;
            fixed (byte* text = bytes) Check(navbake_level_from_json(text, (nuint)(bytes.Length - 1), &made));
            return new Level(made);
        }

        /// <summary>The level as JSON, which the navbake command can bake and draw.</summary>
        public string ToJson()
        {
            using var level = Read();
            NavbakeLevel* address = level;
            return Copies.OfText((room, capacity, size) => navbake_level_to_json(address, (byte*)room, capacity, size));
        }

        /// <summary>Adds a shape.</summary>
        public void Add(Shape shape)
        {
            using var level = Write();
            NavbakeLevel* address = level;
            NotNull(shape, nameof(shape)).Lend(lent => navbake_level_add_shape(address, lent));
        }

        /// <summary>Adds a mesh, which makes the level scenery.</summary>
        public void Add(TriangleMesh mesh)
        {
            using var level = Write();
            NavbakeLevel* address = level;
            NotNull(mesh, nameof(mesh)).Lend(lent => navbake_level_add_mesh(address, lent));
        }

        /// <summary>
        /// Adds the open cells of a grid, row by row, as ground. The corner is the least of the first cell.
        /// </summary>
        public void AddGrid(ReadOnlySpan<bool> isOpen, int columns, NavPoint corner = default, double cellSize = 1)
        {
            using var level = Write();
            nuint rows = Rows(isOpen.Length, columns);
            fixed (bool* cells = isOpen)
            {
                Check(navbake_level_add_grid(level, (byte*)cells, (nuint)columns, rows, corner.Raw, cellSize));
            }
        }

        /// <summary>
        /// Adds terrain from rows of heights that run along X, which makes the level scenery. The scale has the
        /// distances between samples on the plan's axes, and the factor for heights on the third. NaN makes a hole.
        /// </summary>
        public void AddTerrain(ReadOnlySpan<float> heights, int columns, NavPoint corner, NavPoint scale)
        {
            using var level = Write();
            nuint rows = Rows(heights.Length, columns);
            fixed (float* samples = heights)
            {
                Check(navbake_level_add_terrain(level, samples, (nuint)columns, rows, corner.Raw, scale.Raw));
            }
        }

        /// <summary>
        /// Sets the widest crack in scenery that is bridged, and whether its ordinary meshes are ground that was
        /// picked by hand, such as a navmesh.
        /// </summary>
        public void SetScenery(double weld = 0.01, bool isPicked = false)
        {
            using var level = Write();
            Check(navbake_level_set_scenery(level, weld, isPicked));
        }

        /// <summary>Bakes it. The baking threads report the share that is done, one at a time.</summary>
        /// <exception cref="LevelException">It is invalid, or cannot be baked with these options.</exception>
        public Baked Bake(
            BakeOptions? options = null, IProgress<double>? progress = null, CancellationToken cancellation = default)
        {
            using var level = Read();
            using var choices = new NativeOptions(options);
            using var lease = choices.Read();
            using var listener = new BakeListener(progress, cancellation);
            NavbakeBaked* made;
            var status = navbake_bake_with_progress(level, lease, BakeListener.Callback, listener.Context, &made);
            var baked = new Baked(made);
            listener.Fault?.Throw();
            Check(status);
            return baked;
        }

        private static nuint Rows(int items, int columns) => columns > 0 && items % columns == 0
            ? (nuint)(items / columns)
            : throw new ArgumentException($"{items} items do not make whole rows of {columns}", nameof(columns));

        internal Lease<NavbakeLevel> Read() => new(this, false);

        internal Lease<NavbakeLevel> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_level_free((NavbakeLevel*)address);
    }
}
