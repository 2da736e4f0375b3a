using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Why a question has no answer. None of these is an error, so none is thrown.</summary>
    public enum Outcome
    {
        /// <summary>It has an answer.</summary>
        Ok = NavbakeStatus.Ok,
        /// <summary>Nothing fits the question.</summary>
        NotFound = NavbakeStatus.NotFound,
        /// <summary>No walkable point is within the snapping distance of the start.</summary>
        StartOffMesh = NavbakeStatus.StartOffMesh,
        /// <summary>No walkable point is within the snapping distance of the goal.</summary>
        GoalOffMesh = NavbakeStatus.GoalOffMesh,
        /// <summary>Both ends are walkable, but there is no way between them.</summary>
        Unreachable = NavbakeStatus.Unreachable,
        /// <summary>The query's budget ran out. Ask the same again, and the search goes on.</summary>
        Pending = NavbakeStatus.Pending,
        /// <summary>An end, or every way between the ends, is in a tile that is not loaded.</summary>
        NotLoaded = NavbakeStatus.NotLoaded,
    }

    /// <summary>The level is invalid, or cannot be baked with these options.</summary>
    public sealed class LevelException : Exception
    {
        internal LevelException(string message) : base(message) { }
    }

    /// <summary>Turns the C interface's statuses into exceptions.</summary>
    internal static unsafe class Statuses
    {
        public static void Check(NavbakeStatus status)
        {
            if (status != NavbakeStatus.Ok) Throw(status);
        }

        /// <summary>The same for a question that may have no answer.</summary>
        public static Outcome OutcomeOf(NavbakeStatus status)
        {
            if (status is not (NavbakeStatus.Ok or NavbakeStatus.NotFound or NavbakeStatus.StartOffMesh
                or NavbakeStatus.GoalOffMesh or NavbakeStatus.Unreachable or NavbakeStatus.Pending
                or NavbakeStatus.NotLoaded))
            {
                Throw(status);
            }
            return (Outcome)status;
        }

        public static T NotNull<T>(T? argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        private static void Throw(NavbakeStatus status)
        {
            string message = Marshal.PtrToStringUTF8((IntPtr)navbake_last_error());
            throw status switch
            {
                NavbakeStatus.BadArgument or NavbakeStatus.TooSmall => new ArgumentException(message),
                NavbakeStatus.BadFile => new InvalidDataException(message),
                NavbakeStatus.NotFound => new KeyNotFoundException(message),
                NavbakeStatus.BadLevel => new LevelException(message),
                NavbakeStatus.Cancelled => new OperationCanceledException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }
}
