// Models: a Setup names its parts, and each part is a GfxObj mesh.
#pragma once

#include "common/dat/types.h"

typedef DAT_LIST(dat_frame) dat_pose; // one frame a part, each in the object's own space

typedef struct {
    uint32_t id;
    dat_pose pose;
} dat_placement;

// Upright, whichever way its object is turned.
typedef struct {
    dat_vec3 base; // the centre of its bottom
    float radius, height;
} dat_cylinder;

typedef struct {
    uint32_t id;
    dat_frame frame;
    dat_argb color;
    float intensity, falloff; // the second is in metres
    float cone_angle;         // often uninitialised
} dat_setup_light;

typedef struct {
    uint32_t flags;
    dat_ids parts;                      // GfxObjs
    DAT_LIST(int32_t) parents;          // empty, or one a part; -1 is none
    DAT_LIST(dat_vec3) default_scales;  // empty, or one a part
    DAT_LIST(dat_placement) placements; // by ascending id
    DAT_LIST(dat_cylinder) cylspheres;  // what collides when no part has physics polygons
    DAT_LIST(dat_sphere) spheres;       // what collides failing those; the first two are a moving body
    dat_sphere sorting_sphere;
    float height, radius, step_up_height, step_down_height;
    DAT_LIST(dat_setup_light) lights;
    dat_id default_animation, default_motion_table;
} dat_setup;

const dat_setup *dat_get_setup(dat_set *set, dat_id id, failure *why);
const dat_setup *dat_read_setup(dat_set *set, dat_id id, arena *memory, failure *why); // not kept by the set

// The pose of the parts when nothing animates them: placement 101, else placement 0, else NULL.
const dat_pose *dat_setup_rest_pose(const dat_setup *setup);

typedef struct {
    float u, v;
} dat_uv;

typedef struct {
    uint32_t id;
    dat_vec3 origin, normal;
    DAT_LIST(dat_uv) uvs;
} dat_vertex;

// A polygon's corner, already looked up: a UV that the file lacks is (0, 0).
typedef struct {
    const dat_vertex *vertex; // never NULL
    dat_uv pos_uv, neg_uv;    // neg_uv counts only with DAT_OWN_BACK
} dat_corner;

enum { DAT_POLYGON_LACKS_UVS = 4 }; // dat_polygon.flags; in a building's shell or a room, it marks an opening
enum { DAT_FRONT_ONLY, DAT_SAME_BACK, DAT_OWN_BACK };             // dat_polygon.sides
enum { DAT_POLYGON_WRAPS_FRONT = 1, DAT_POLYGON_WRAPS_BACK = 2 }; // dat_polygon.flags; else textures clamp

typedef struct {
    uint32_t id;
    uint32_t flags, sides;
    int32_t pos_surface, neg_surface; // indices into `surfaces`; -1 when unused or out of range
    DAT_LIST(dat_corner) corners;     // a fan, counter-clockwise from the front; may be fewer than three
} dat_polygon;

typedef DAT_LIST(dat_vertex) dat_vertices; // by ascending id
typedef DAT_LIST(dat_polygon) dat_polygons;

enum { DAT_GFXOBJ_HAS_PHYSICS = 1 }; // dat_gfxobj.flags

typedef struct {
    uint32_t flags;
    dat_ids surfaces;
    dat_vertices vertices;
    dat_polygons polygons;         // those that are drawn
    dat_polygons physics_polygons; // those that collide: convex, and facing the open air
    dat_sphere physics_sphere;     // around those, from the root of their tree
    dat_vec3 sort_center;
    dat_id degrade;
} dat_gfxobj;

const dat_gfxobj *dat_get_gfxobj(dat_set *set, dat_id id, failure *why);
const dat_gfxobj *dat_read_gfxobj(dat_set *set, dat_id id, arena *memory,
                                  failure *why); // not kept by the set

typedef struct {
    dat_id gfxobj; // 0: draw nothing
    uint32_t mode;
    float min_dist, ideal_dist, max_dist;
} dat_degrade_level;

typedef DAT_LIST(dat_degrade_level) dat_degrade; // nearest first

const dat_degrade *dat_get_degrade(dat_set *set, dat_id id, failure *why);

// The GfxObj to draw close up for the part `gfxobj`: that of its degrade level 0 (0 means draw nothing), or
// `gfxobj` itself when there is no such record or mesh.
dat_id dat_nearest_mesh(dat_set *set, dat_id gfxobj);
