using System.Collections.Generic;

namespace Navbake
{
    /// <summary>What decides where an agent can stand, in the level's unit.</summary>
    public class AgentSize
    {
        /// <summary>How far its centre keeps from walls and ledges. The default is 0.</summary>
        public double? Radius { get; set; }

        /// <summary>The headroom that it needs on scenery. The default is 1.8.</summary>
        public double? Height { get; set; }

        /// <summary>
        /// The highest step that it takes. The default is 0.4 on raw scenery, and otherwise 0.01.
        /// </summary>
        public double? Climb { get; set; }

        /// <summary>The steepest ground that it walks on, in degrees. The default is 45 on raw scenery.</summary>
        public double? MaxSlope { get; set; }

        /// <summary>The headroom that it needs when it crouches. Lower ground is then the area "crouch".</summary>
        public double? Crouch { get; set; }

        /// <summary>The slope in degrees above which ground is the area "steep".</summary>
        public double? Steep { get; set; }

        /// <summary>The widest gap that it jumps. By default it does not.</summary>
        public double? Jump { get; set; }

        /// <summary>The greatest height that it drops from. By default it does not.</summary>
        public double? Drop { get; set; }
    }

    /// <summary>
    /// The choices of a bake. Its own measures are the one agent's, or those that named agents leave open.
    /// </summary>
    public sealed class BakeOptions : AgentSize
    {
        /// <summary>Named sizes of agent, in the order of their ids.</summary>
        public IList<(string Name, AgentSize Size)> Agents { get; } = new List<(string, AgentSize)>();

        /// <summary>
        /// Without an index the bake is far quicker and the file far smaller, but each path is a search.
        /// </summary>
        public bool HasIndex { get; set; } = true;

        /// <summary>Whether the file keeps the shapes, for <see cref="World.FromNav"/>.</summary>
        public bool IsEditable { get; set; }

        /// <summary>The cost of the area "crouch".</summary>
        public double? CrouchCost { get; set; }

        /// <summary>The cost of the area "steep".</summary>
        public double? SteepCost { get; set; }

        /// <summary>
        /// The width of square tiles to cut the level into, which is rounded up to a power of two.
        /// </summary>
        public double? TileSize { get; set; }

        /// <summary>The finest detail to hold. By default it is the finest that the level's size allows.</summary>
        public double? Resolution { get; set; }

        /// <summary>How far jagged borders may move into the free space, to straighten them.</summary>
        public double? Simplify { get; set; }

        /// <summary>The most bytes that the file may have. The default is 1 GiB.</summary>
        public long? MaxSize { get; set; }

        /// <summary>How many threads bake. The default is one for each processor.</summary>
        public int? Threads { get; set; }

        /// <summary>The distance between the nodes of a flood network.</summary>
        public double? Spacing { get; set; }

        /// <summary>The path network, such as "portals". The default, "corners", gives exact paths.</summary>
        public string? Network { get; set; }

        /// <summary>The table, in place of the baker's own choice: "dense", "compact" or "none".</summary>
        public string? Table { get; set; }

        /// <summary>One part of the tiles to bake alone, from 0, for <see cref="World.LoadTiles"/>.</summary>
        public (int Index, int Count)? Shard { get; set; }
    }
}
