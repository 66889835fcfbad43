// The Region, which says how all land looks: heights, sky, terrain types and their textures; and the Scenes
// from which trees and rocks are drawn.
#pragma once

#include "common/dat/types.h"

enum { DAT_REGION_ID = 0x13000000, DAT_HEIGHT_COUNT = 256 };
enum { DAT_ROAD_TYPE = 32 }; // the dat_ground of roads; terrain types are below it

// The light from one time of day on.
typedef struct {
    float day_fraction;
    float sun_brightness, sun_heading, sun_pitch; // the angles in degrees
    dat_argb sun;
    float ambient_brightness;
    dat_argb ambient;
    float fog_near, fog_far;
    dat_argb fog;
    uint32_t fog_mode;
} dat_light;

// A sun, moon or layer of cloud.
typedef struct {
    float begin_time, end_time, begin_angle, end_angle;
    float texture_velocity_u, texture_velocity_v;
    dat_id gfxobj, script;
    uint32_t properties;
} dat_sky_object;

// One kind of day.
typedef struct {
    float chance;
    const char *name;
    DAT_LIST(dat_sky_object) objects;
    DAT_LIST(dat_light) times;
} dat_day;

typedef struct {
    const char *name;
    dat_argb color;         // on the map
    dat_numbers scene_list; // for each scene slot, an index into `scene_lists`; it may be out of range
} dat_terrain_kind;

typedef struct {
    uint32_t code;  // the corners that it covers: bit 0 south-west, then counter-clockwise
    dat_id texture; // a SurfaceTexture
} dat_mask;

typedef DAT_LIST(dat_mask) dat_masks;

typedef struct {
    uint32_t type;
    dat_id texture;  // a SurfaceTexture
    uint32_t tiling; // repeats across a square
    uint32_t color_variation[6];
    uint32_t detail_tiling;
    dat_id detail_texture;
} dat_ground;

typedef struct {
    uint32_t number, version, parts;
    const char *name;
    float heights[DAT_HEIGHT_COUNT]; // all finite
    float day_seconds;
    DAT_LIST(dat_day) days;
    DAT_LIST(dat_ids) scene_lists;
    DAT_LIST(dat_terrain_kind) terrain_types;
    uint32_t tile_size;
    dat_masks corners, sides, roads;
    DAT_LIST(dat_ground) textures;
    dat_id map_picture; // or 0
} dat_region;

const dat_region *dat_get_region(dat_set *set, failure *why);

typedef struct {
    dat_id model; // a GfxObj or a Setup
    dat_frame base;
    float frequency, displace_x, displace_y, min_scale, max_scale, max_rotation, min_normal_z, max_normal_z;
    uint32_t align, orient;
    uint32_t server_object; // not 0: the server places it, and `model` may be 0
} dat_scene_item;

typedef DAT_LIST(dat_scene_item) dat_scene;

const dat_scene *dat_get_scene(dat_set *set, dat_id id, failure *why);
