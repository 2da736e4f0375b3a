using System;
using System.Linq;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>The native library's copy of some options.</summary>
    internal sealed unsafe class NativeOptions : NativeHandle
    {
        public NativeOptions(BakeOptions? given)
        {
            NavbakeOptions* made;
            Check(navbake_options_new(&made));
            SetHandle((IntPtr)made);
            if (given is null) return;
            foreach (var (option, value) in Measures(given).Concat(Numbers(given)))
            {
                if (value is double number) Check(navbake_options_set(made, option, number));
            }
            SetAgents(made, given);
            if (given.Shard is var (index, count)) Check(navbake_options_set_shard(made, (uint)index, (uint)count));
            if (given.Network is string network)
            {
                fixed (byte* name = Copies.Utf8(network, nameof(network)))
                {
                    Check(navbake_options_set_network(made, name));
                }
            }
            if (given.Table is string table)
            {
                fixed (byte* name = Copies.Utf8(table, nameof(table))) Check(navbake_options_set_table(made, name));
            }
        }

        public Lease<NavbakeOptions> Read() => new(this, false);

        private protected override void Free(IntPtr address) => navbake_options_free((NavbakeOptions*)address);

        private static void SetAgents(NavbakeOptions* options, BakeOptions given)
        {
            if (given.Agents.Select(agent => agent.Name).Distinct().Count() < given.Agents.Count)
            {
                throw new ArgumentException("two agents have one name");
            }
            foreach (var (name, size) in given.Agents)
            {
                fixed (byte* text = Copies.Utf8(name, nameof(name)))
                {
                    // This adds the agent even if it has no measure of its own.
                    Check(navbake_options_set_for_agent(options, text, NAVBAKE_OPTION_RADIUS, given.Radius ?? 0));
                    foreach (var (option, value) in Measures(NotNull(size, nameof(size))))
                    {
                        if (value is double number) Check(navbake_options_set_for_agent(options, text, option, number));
                    }
                }
            }
        }

        private static (uint, double?)[] Measures(AgentSize size) => new (uint, double?)[]
        {
            (NAVBAKE_OPTION_RADIUS, size.Radius),
            (NAVBAKE_OPTION_HEIGHT, size.Height),
            (NAVBAKE_OPTION_CLIMB, size.Climb),
            (NAVBAKE_OPTION_MAX_SLOPE, size.MaxSlope),
            (NAVBAKE_OPTION_CROUCH, size.Crouch),
            (NAVBAKE_OPTION_STEEP, size.Steep),
            (NAVBAKE_OPTION_JUMP, size.Jump),
            (NAVBAKE_OPTION_DROP, size.Drop),
        };

        private static (uint, double?)[] Numbers(BakeOptions options) => new (uint, double?)[]
        {
            (NAVBAKE_OPTION_INDEX, options.HasIndex ? 1 : 0),
            (NAVBAKE_OPTION_EDITABLE, options.IsEditable ? 1 : 0),
            (NAVBAKE_OPTION_CROUCH_COST, options.CrouchCost),
            (NAVBAKE_OPTION_STEEP_COST, options.SteepCost),
            (NAVBAKE_OPTION_TILE_SIZE, options.TileSize),
            (NAVBAKE_OPTION_RESOLUTION, options.Resolution),
            (NAVBAKE_OPTION_SIMPLIFY, options.Simplify),
            (NAVBAKE_OPTION_MAX_SIZE, options.MaxSize),
            (NAVBAKE_OPTION_THREADS, options.Threads),
            (NAVBAKE_OPTION_SPACING, options.Spacing),
        };
    }
}
