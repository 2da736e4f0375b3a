using System;
using System.Reflection;
using System.Runtime.InteropServices;
using Navbake.Unity;
using UnityEngine;
using static Navbake.Tests.Expect;
using static Navbake.Tests.Scenes;

namespace Navbake.Tests
{
    internal static class UnityTests
    {
        public static void AMirroredAndTurnedBoxIsSolidWhereItStands()
        {
            var scene = Slab();
            // The box from 8, 3 to 12, 8, sunk into the slab, with its own x along the scene's z.
            AddCube(scene.gameObject, new[,] { { 0, 0, 4, 8 }, { 0, 4, 0, -0.5f }, { 5, 0, 0, 3 } });
            scene.radius = 0;
            using var query = new Query(scene.Nav);
            Near(UnderTheBox, query.Cost(new(2, 0, 5), new(18, 0, 5)));
            True(!(query.Locate(new(10, 0, 5))?.Y < 1));
        }

        public static void AnAgentWalksToItsTargetPastMeshesThatAreLeftOut()
        {
            var scene = Slab();
            var wall = new[,] { { 1, 0, 0, 10 }, { 0, 3f, 0, 0 }, { 0, 0, 10, 0 } };
            var agent = new GameObject(scene.gameObject).AddComponent<NavbakeAgent>();
            AddCube(agent.gameObject, wall);
            AddCube(scene.gameObject, wall).gameObject.layer = 5;
            scene.layers = 1;
            agent.transform.position = new Vector3(2, 0, 5);
            agent.target = new Transform { position = new Vector3(18, 0, 2) };
            for (int frame = 0; frame < 200; frame++)
            {
                Send(scene, "Update");
                Send(agent, "Update");
            }
            Equal(AgentState.Arrived, agent.State);
            Near(18, agent.transform.position.x, 0.5);
            Near(2, agent.transform.position.z, 0.5);
            True(agent.transform.forward.x > 0.9);

            Send(agent, "OnDisable");
            Equal(0, scene.Crowd.Agents().Length);
            agent.SetDestination(new Vector3(2, 0, 5));
            Send(scene, "OnDestroy");
            Send(agent, "OnDisable");
        }

        public static void AMeshThatCannotBeReadNeedsAFile()
        {
            var scene = Slab();
            Send(scene, "BakeToFile");
            scene.GetComponentsInChildren<MeshFilter>()[0].sharedMesh.isReadable = false;
            Throws<InvalidOperationException>("Read/Write", () => scene.Bake());
            Near(16, Cost(scene.Nav, new(2, 0, 5), new(18, 0, 5)));
        }

        private static NavbakeScene Slab()
        {
            var root = new GameObject();
            AddCube(root, new[,] { { 20, 0, 0, 0 }, { 0, 1f, 0, -1 }, { 0, 0, 10, 0 } });
            return root.AddComponent<NavbakeScene>();
        }

        private static MeshFilter AddCube(GameObject parent, float[,] matrix)
        {
            var filter = new GameObject(parent).AddComponent<MeshFilter>();
            var vertices = MemoryMarshal.Cast<float, Vector3>(CubeVertices).ToArray();
            filter.sharedMesh = new Mesh { vertices = vertices, triangles = CubeIndices };
            filter.transform.localToWorldMatrix.Rows = matrix;
            return filter;
        }

        private static void Send(Component component, string message) =>
            component.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)!
                .Invoke(component, null);
    }
}
