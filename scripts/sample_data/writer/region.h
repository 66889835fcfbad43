// Writes the Region, which says how land looks, and the Scenes that scatter trees and rocks over it.
#pragma once

#include "scripts/sample_data/writer/archive.h"

typedef struct {
    uint32_t model;
    float x, y;      // from the vertex
    float scatter;   // how much farther it may lie, each way
    float frequency; // 0 to 1
    float min_scale, max_scale;
    float min_normal_z; // of the ground under it
} scene_item_spec;

uint32_t region_write_scene(archive *portal, const scene_item_spec *items, size_t count); // returns its id

enum { REGION_TERRAIN_TYPES = 32, REGION_SCENE_SLOTS = 4, REGION_MAX_MASKS = 4 };

typedef struct {
    const char *name;
    uint32_t map_color;                  // 0xRRGGBB
    uint32_t texture, tiling;            // a SurfaceTexture, and its repeats across a square
    uint32_t scenes[REGION_SCENE_SLOTS]; // a Scene for each slot, or 0
} terrain_spec;

// A list of these ends at a code of 0.
typedef struct {
    uint32_t code; // the corners that it covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west
    uint32_t texture;
} mask_spec;

typedef struct {
    float day_fraction;
    float sun_brightness, sun_heading, sun_pitch;
    uint32_t sun; // colours are 0xRRGGBB
    float ambient_brightness;
    uint32_t ambient;
    float fog_near, fog_far;
    uint32_t fog;
} daylight_spec;

// A height is twice its byte. Everything may be left zero.
typedef struct {
    const char *name;
    terrain_spec terrain[REGION_TERRAIN_TYPES]; // one with no texture is drawn as the first
    terrain_spec road;
    mask_spec corners[REGION_MAX_MASKS], sides[REGION_MAX_MASKS], roads[REGION_MAX_MASKS];
    const daylight_spec *lights; // through the day
    size_t light_count;
} region_spec;

void region_write(archive *portal, const region_spec *region);
