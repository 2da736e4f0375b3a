// A C face for the Detour calls that a game makes for one path.

#include <cstdint>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

namespace {
// The largest node pool that Detour allows. No path has more polygons or corners than this.
const int POOL = 65535;
}

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(POOL);
    std::vector<float> corners = std::vector<float>(3 * POOL);
};

extern "C" Detour* detour_new(const uint16_t* vertices, int vertex_count, const uint16_t* polygons,
                              int polygon_count, const float* origin, float step) {
    std::vector<unsigned short> flags(polygon_count, 1);
    std::vector<unsigned char> areas(polygon_count, 0);
    dtNavMeshCreateParams params = {};
    params.verts = vertices;
    params.vertCount = vertex_count;
    params.polys = polygons;
    params.polyCount = polygon_count;
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = DT_VERTS_PER_POLYGON;
    params.bmin[0] = origin[0];
    params.bmin[2] = origin[1];
    params.bmax[0] = origin[0] + step * 65535;
    params.bmax[1] = 1;
    params.bmax[2] = origin[1] + step * 65535;
    params.cs = params.ch = step;
    params.walkableHeight = params.walkableClimb = 1;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return nullptr;
    Detour* detour = new Detour;
    if (dtStatusFailed(detour->mesh.init(data, size, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(detour->query.init(&detour->mesh, POOL))) {
        delete detour;
        return nullptr;
    }
    return detour;
}

extern "C" void detour_free(Detour* detour) { delete detour; }

// Returns the number of corners, or 0 if the goal was not reached.
extern "C" int detour_path(Detour* detour, const float* from, const float* to, float reach) {
    const float start[3] = {from[0], 0, from[1]}, goal[3] = {to[0], 0, to[1]};
    const float extents[3] = {reach, 1, reach};
    dtPolyRef first = 0, last = 0;
    float on_first[3], on_last[3];
    detour->query.findNearestPoly(start, extents, &detour->filter, &first, on_first);
    detour->query.findNearestPoly(goal, extents, &detour->filter, &last, on_last);
    if (!first || !last) return 0;

    int polygons = 0, corners = 0;
    detour->query.findPath(first, last, on_first, on_last, &detour->filter,
                           detour->corridor.data(), &polygons, POOL);
    if (polygons == 0 || detour->corridor[polygons - 1] != last) return 0;
    detour->query.findStraightPath(on_first, on_last, detour->corridor.data(), polygons,
                                   detour->corners.data(), nullptr, nullptr, &corners, POOL);
    return corners;
}

extern "C" const float* detour_corners(const Detour* detour) { return detour->corners.data(); }
