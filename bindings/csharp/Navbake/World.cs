using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// A level that the game edits or streams. A change happens whole, or throws and leaves it as it was. An edit
    /// drops the index: paths stay exact, but are searches until a reindex.
    /// </summary>
    public sealed unsafe partial class World : NativeHandle
    {
        /// <summary>Bakes a level into a world.</summary>
        public World(Level level, BakeOptions? options = null)
        {
            using var shapes = NotNull(level, nameof(level)).Read();
            using var choices = new NativeOptions(options);
            using var lease = choices.Read();
            NavbakeWorld* made;
            Check(navbake_world_new(shapes, lease, &made));
            SetHandle((IntPtr)made);
        }

        private World(NavbakeWorld* made) => SetHandle((IntPtr)made);

        /// <summary>
        /// The world in a saved one, an editable file or a shard. 0 threads are one for each processor.
        /// </summary>
        public static World FromNav(Nav nav, int threads = 0)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            NavbakeWorld* made;
            Check(navbake_world_from_nav(level, (uint)threads, &made));
            return new World(made);
        }

        /// <summary>
        /// The world as it is now, which never changes. After an edit, give a new one to overlays, and then to
        /// queries and crowds. Doors, links and areas may have new ids in it.
        /// </summary>
        public Nav Snapshot()
        {
            using var world = Read();
            NavbakeNav* result;
            Check(navbake_world_nav(world, &result));
            return new Nav(result);
        }

        /// <summary>The world as a .nav file, with its edits.</summary>
        public byte[] Save()
        {
            using var world = Read();
            NavbakeWorld* address = world;
            return Copies.Of<byte>((room, capacity, size) => navbake_world_save(address, room, capacity, size));
        }

        /// <summary>Adds a shape. Where a solid and ground overlap, or two areas, the later edit wins.</summary>
        public void Add(Shape shape)
        {
            using var world = Write();
            NavbakeWorld* address = world;
            NotNull(shape, nameof(shape)).Lend(lent => navbake_world_add_shape(address, lent));
        }

        /// <summary>Adds a mesh to a world of scenery.</summary>
        public void Add(TriangleMesh mesh)
        {
            using var world = Write();
            NavbakeWorld* address = world;
            NotNull(mesh, nameof(mesh)).Lend(lent => navbake_world_add_mesh(address, lent));
        }

        /// <summary>Opens or fills one cell of a grid. The edit's id is as in "cell 3,-2".</summary>
        public void SetCell(int column, int row, bool isOpen, double cellSize = 1)
        {
            using var world = Write();
            Check(navbake_world_set_cell(world, column, row, cellSize, isOpen));
        }

        /// <summary>Moves what an edit added, which then counts as the latest edit.</summary>
        public void Move(string id, NavPoint offset)
        {
            using var world = Write();
            fixed (byte* text = Copies.Utf8(id, nameof(id))) Check(navbake_world_move(world, text, offset.Raw));
        }

        /// <summary>Takes an edit back. The world is then as if that had never been made.</summary>
        public void Remove(string id)
        {
            using var world = Write();
            fixed (byte* text = Copies.Utf8(id, nameof(id))) Check(navbake_world_remove(world, text));
        }

        /// <summary>
        /// Makes all the edits of an action when it ends, and bakes each tile only once. If anything throws, none
        /// is made.
        /// </summary>
        public void Batch(Action edits)
        {
            NotNull(edits, nameof(edits));
            using (var world = Write()) Check(navbake_world_begin_batch(world));
            bool isWhole = false;
            try
            {
                edits();
                isWhole = true;
            }
            finally
            {
                using var world = Write();
                Check(navbake_world_end_batch(world, isWhole));
            }
        }

        /// <summary>Builds a new index and swaps it in, here and now. That takes about as long as a bake.</summary>
        public void Reindex()
        {
            using var world = Write();
            Check(navbake_world_reindex(world));
        }

        /// <summary>The work of indexing the world as it is now. This itself costs next to nothing.</summary>
        public Reindex BeginReindex()
        {
            using var world = Read();
            NavbakeReindex* result;
            Check(navbake_world_begin_reindex(world, &result));
            return new Reindex(result);
        }

        /// <summary>Swaps a finished index in, unless the world has changed since it was begun.</summary>
        public bool TrySwapIndex(Reindex reindex)
        {
            using var world = Write();
            using var work = NotNull(reindex, nameof(reindex)).Read();
            bool result;
            Check(navbake_world_swap_index(world, work, &result));
            return result;
        }

        internal Lease<NavbakeWorld> Read() => new(this, false);

        internal Lease<NavbakeWorld> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_world_free((NavbakeWorld*)address);
    }
}
