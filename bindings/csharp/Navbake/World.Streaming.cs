using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    public sealed unsafe partial class World
    {
        /// <summary>A flat world with no edge and no tile loaded. The options must give the tile size.</summary>
        public static World Endless(BakeOptions options)
        {
            using var choices = new NativeOptions(options);
            using var lease = choices.Read();
            NavbakeWorld* made;
            Check(navbake_world_endless(lease, &made));
            return new World(made);
        }

        /// <summary>A world of a level, with no tile loaded and nothing baked yet.</summary>
        public static World Unloaded(Level level, BakeOptions? options = null)
        {
            using var shapes = NotNull(level, nameof(level)).Read();
            using var choices = new NativeOptions(options);
            using var lease = choices.Read();
            NavbakeWorld* made;
            Check(navbake_world_unloaded(shapes, lease, &made));
            return new World(made);
        }

        /// <summary>
        /// The tile that holds a point. Its least corner is its column and its row times the tile size.
        /// </summary>
        public (long Column, long Row) TileAt(NavPoint point)
        {
            using var world = Read();
            NavbakeTile result;
            Check(navbake_world_tile_at(world, point.Raw, &result));
            return (result.column, result.row);
        }

        /// <summary>The tiles that are loaded, in order.</summary>
        public (long Column, long Row)[] Tiles()
        {
            using var world = Read();
            NavbakeWorld* address = world;
            var tiles = Copies.Of<NavbakeTile>((room, capacity, count) =>
                navbake_world_tiles(address, (NavbakeTile*)room, capacity, count));
            return Array.ConvertAll(tiles, tile => (tile.column, tile.row));
        }

        /// <summary>Bakes a tile with the shapes of a level, or with none from the world's own.</summary>
        public void LoadTile((long Column, long Row) tile, Level? level = null)
        {
            using var world = Write();
            using var shapes = level is null ? default : level.Read();
            Check(navbake_world_load_tile(world, Key(tile), shapes));
        }

        /// <summary>Loads all the tiles of a file of the same level and options, such as a shard.</summary>
        public void LoadTiles(Nav nav)
        {
            using var world = Write();
            using var level = NotNull(nav, nameof(nav)).Read();
            Check(navbake_world_load_tiles(world, level));
        }

        /// <summary>Takes a tile out of memory. Edits there apply again when it is loaded.</summary>
        public void UnloadTile((long Column, long Row) tile)
        {
            using var world = Write();
            Check(navbake_world_unload_tile(world, Key(tile)));
        }

        /// <summary>
        /// Moves the origin near to a point, since tiles must lie within 256 tiles of it. The points that you give
        /// and get stay the level's own.
        /// </summary>
        public void MoveOrigin(NavPoint point)
        {
            using var world = Write();
            Check(navbake_world_move_origin(world, point.Raw));
        }

        private static NavbakeTile Key((long Column, long Row) tile) => new() { column = tile.Column, row = tile.Row };
    }
}
