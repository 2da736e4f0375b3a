// A C face for the Detour calls that a game makes for one path.

#include <algorithm>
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
    // Each query first clears its pool, so those about surroundings get a small one.
    dtNavMeshQuery nearby;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(POOL);
    std::vector<float> corners = std::vector<float>(3 * POOL);
};

extern "C" Detour* detour_new(const uint16_t* vertices, int vertex_count, const uint16_t* polygons,
                              const float* costs, int polygon_count, const float* origin, float step) {
    std::vector<float> kinds(costs, costs + polygon_count);
    std::sort(kinds.begin(), kinds.end());
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    if (kinds.size() > DT_MAX_AREAS) return nullptr;
    std::vector<unsigned short> flags(polygon_count, 1);
    std::vector<unsigned char> areas(polygon_count);
    for (int polygon = 0; polygon < polygon_count; polygon++) {
        areas[polygon] = std::find(kinds.begin(), kinds.end(), costs[polygon]) - kinds.begin();
    }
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
    params.bmax[1] = step * 65535;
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
    detour->nearby.init(&detour->mesh, 1024);
    // Detour's heuristic takes it that no cost is below 1.
    for (size_t kind = 0; kind < kinds.size(); kind++) {
        detour->filter.setAreaCost(kind, kinds[kind] / kinds[0]);
    }
    return detour;
}

extern "C" void detour_free(Detour* detour) { delete detour; }

// Returns the number of corners, or 0 if the goal was not reached.
extern "C" int detour_path(Detour* detour, const float* from, const float* to,
                           const float* heights, float reach) {
    const float start[3] = {from[0], heights[0], from[1]}, goal[3] = {to[0], heights[1], to[1]};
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

extern "C" uint32_t detour_locate(Detour* detour, const float* at, float reach) {
    const float centre[3] = {at[0], 0, at[1]}, extents[3] = {reach, 1, reach};
    dtPolyRef polygon = 0;
    detour->query.findNearestPoly(centre, extents, &detour->filter, &polygon, nullptr);
    return polygon;
}

extern "C" float detour_wall_distance(Detour* detour, uint32_t polygon, const float* at, float radius) {
    const float centre[3] = {at[0], 0, at[1]};
    float distance = radius, hit[3] = {}, normal[3];
    detour->nearby.findDistanceToWall(polygon, centre, radius, &detour->filter, &distance, hit, normal);
    return distance;
}

extern "C" int detour_polygons_around(Detour* detour, uint32_t polygon, const float* at, float radius) {
    const float centre[3] = {at[0], 0, at[1]};
    int count = 0;
    detour->nearby.findPolysAroundCircle(polygon, centre, radius, &detour->filter,
                                         detour->corridor.data(), nullptr, nullptr, &count, POOL);
    return count;
}
