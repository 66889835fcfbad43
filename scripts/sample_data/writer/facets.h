// Convex polygons, of which models and rooms are made, and their encoding.
// Metres; +X is east or right, +Y north or forward, and +Z up.
#pragma once

#include <cglm/struct/vec3.h>

#include "common/base/bytes.h"
#include "common/base/vector.h"

static inline vec3s xyz(float x, float y, float z) { return (vec3s){{x, y, z}}; }

typedef struct {
    vec3s center;
    float radius;
} ball;

// An upright frame.
typedef struct {
    float x, y, z;
    float heading; // degrees clockwise from north
} placing;

vec3s placing_apply(placing frame, vec3s local);
void placing_encode(buffer *b, placing frame);

enum { FACET_MAX_CORNERS = 12, FACETS_MAX_SURFACES = 24 };

enum {
    FACET_DRAWN = 1,
    FACET_SOLID = 2,   // bodies collide with it
    FACET_OPENING = 4, // a room's portal, or a hole in a building's shell; takes no other role
    FACET_TWO_SIDED = 8,
};

typedef struct {
    vec3s at;
    vec3s normal; // zero: the facet's own
    float u, v;   // textures repeat
} facet_corner;

// The corners run counter-clockwise, seen from the open air.
typedef struct {
    uint32_t roles;
    uint32_t surface; // a Surface's id, for one that is drawn or an opening
    size_t count;
    facet_corner corners[FACET_MAX_CORNERS];
} facet;

typedef VECTOR(facet) facet_list;

typedef struct {
    vec3s normal;
    float d;
} facet_plane;

facet_plane facet_plane_of(const facet *f);
static inline float facet_plane_distance(facet_plane plane, vec3s point) {
    return glms_vec3_dot(plane.normal, point) + plane.d;
}

ball facets_bounds(const facet_list *list, uint32_t roles); // of those with any of `roles`
size_t facets_count(const facet_list *list, uint32_t roles);

// The Surfaces that the facets use, in the order that their encoded polygons number them.
typedef struct {
    uint32_t ids[FACETS_MAX_SURFACES];
    size_t count;
} facet_surfaces;

facet_surfaces facets_surfaces(const facet_list *list);

// The pieces that GfxObjs and Environments share. A polygon's key is its place among those of its set.
enum { FACETS_DRAWN_SET = FACET_DRAWN | FACET_OPENING, FACETS_PHYSICS_SET = FACET_SOLID };

void facets_encode_vertices(buffer *b, const facet_list *list);
void facets_encode_polygons(buffer *b, const facet_list *list, uint32_t set); // without their count
