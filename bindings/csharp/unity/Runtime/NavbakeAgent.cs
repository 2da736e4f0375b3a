using System;
using UnityEngine;

namespace Navbake.Unity
{
    /// <summary>Walks its object, whose pivot is at its feet, in a scene's crowd. It crosses links at once.</summary>
    public sealed class NavbakeAgent : MonoBehaviour
    {
        /// <summary>The scene that it walks in. Without one, it is the nearest above it.</summary>
        public NavbakeScene? scene;

        /// <summary>Its top speed when it joins the crowd.</summary>
        public float speed = 3.5f;

        /// <summary>What it walks to, if anything.</summary>
        public Transform? target;

        private Crowd? crowd;
        private ulong id;

        /// <summary>Its id in <see cref="NavbakeScene.Crowd"/>, which it joins when it is first used.</summary>
        public ulong Id => crowd is null ? Join() : id;

        /// <summary>What it is doing.</summary>
        public AgentState State => crowd?.Agent(id).State ?? AgentState.Idle;

        /// <summary>Sends it to a place, and clears its target.</summary>
        public void SetDestination(Vector3 destination)
        {
            target = null;
            ulong own = Id;
            crowd!.SetGoal(own, destination.ToNav());
        }

        private ulong Join()
        {
            if (scene == null) scene = GetComponentInParent<NavbakeScene>();
            if (scene == null) throw new InvalidOperationException($"{name} needs a NavbakeScene");
            id = scene.Crowd.Add(transform.position.ToNav(), new CrowdSettings(scene.Nav.AgentRadius(0), speed));
            crowd = scene.Crowd;
            return id;
        }

        private void Update()
        {
            ulong own = Id;
            if (crowd!.IsClosed) return;
            if (target != null) crowd.SetGoal(own, target.position.ToNav());
            if (State == AgentState.OnLink) crowd.FinishLink(own);
            var agent = crowd.Agent(own);
            transform.position = agent.Position.ToUnity();
            if (agent.State == AgentState.Moving) transform.forward = agent.Facing.ToUnity();
        }

        private void OnDisable()
        {
            // The scene may have been destroyed first.
            if (crowd is { IsClosed: false }) crowd.Remove(id);
            crowd = null;
        }
    }
}
