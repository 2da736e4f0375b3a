using System;
using System.Collections.Generic;
using static Navbake.Tests.Expect;
using static Navbake.Tests.Scenes;

namespace Navbake.Tests
{
    internal static class AgentTests
    {
        public static void ANavigatorWaitsAtALink()
        {
            using var nav = Rooms();
            using var query = new Query(nav);
            using var navigator = new Navigator(nav, 100);
            navigator.SetDestination(East);
            navigator.Tick(query, West, 1);
            Equal((AgentState.OnLink, 7.0), (navigator.State, navigator.LastTick.Distance));
            var beyond = navigator.Link!.Value.To;
            navigator.FinishLink();
            Equal(East, navigator.Tick(query, beyond, 1));
            navigator.SetDestination(West);
            Equal(default, navigator.Steer(query, East, 1));
            Equal(Outcome.Unreachable, navigator.Outcome);
        }

        public static void AGathererTakesTheBestTour()
        {
            using var nav = Bake(Field(), new BakeOptions { Radius = 0.25 });
            using var query = new Query(nav);
            NavPoint[] coins = { new(7, 5), West, East, new(50, 5) };
            Equal(1, query.Tour(new(5, 5), coins, VisitOrder.Best, out double cost)[0]);
            Near(3 + 16, cost);
            using var gatherer = new Gatherer(new Navigator(nav, 100), coins, VisitOrder.Best);
            gatherer.Tick(query, new(5, 5), 1);
            Equal((AgentState.Arrived, 2, 3), (gatherer.State, gatherer.Collected()[2], gatherer.Unreachable()[0]));
        }

        public static void ACrowdTellsWhatHappensAndIsRestored()
        {
            using var nav = Rooms();
            using var first = new Crowd(nav);
            ulong id = first.Add(West, new CrowdSettings(0.5, 4) { Priority = 3 });
            first.SetGoal(id, East);
            Equal(new NavPoint(11, 5), NextEvent(first).Link?.To);

            using var crowd = Crowd.Restore(nav, null, first.Save());
            crowd.FinishLink(id);
            Equal((CrowdEventKind.Arrived, id), (NextEvent(crowd).Kind, crowd.Agents()[0].Id));
            Near(18, crowd.Agent(id).Position.X, 0.5);
            crowd.SetGoal(id, West);
            Equal(Outcome.Unreachable, NextEvent(crowd).Outcome);
            crowd.Remove(id);
            Throws<KeyNotFoundException>("removed", () => crowd.Agent(id));
            Throws<ArgumentException>("radius", () => crowd.Add(West, default));
        }

        private static CrowdEvent NextEvent(Crowd crowd)
        {
            CrowdEvent next = default;
            for (int tick = 0; tick < 300 && !crowd.TryNextEvent(out next); tick++) crowd.Tick(0.1);
            return next;
        }
    }
}
