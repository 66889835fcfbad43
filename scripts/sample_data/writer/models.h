// Writes GfxObjs, Setups, MotionTables and Environments. Each function returns the file's id, and takes an id
// of 0 to mean a new one.
#pragma once

#include "scripts/sample_data/writer/archive.h"
#include "scripts/sample_data/writer/facets.h"

// It has physics if any facet is solid.
uint32_t models_write_gfxobj(archive *portal, uint32_t id, const facet_list *facets);

enum { SETUP_MAX_PARTS = 24 };
enum { ANIMATION_KIND = 0x03000000, MOVES_OBJECT = 1 }; // the latter is one of an Animation's flags
enum { READY_MOTION = 0x41000003, WALK_MOTION = 0x45000005, RUN_MOTION = 0x44000007 };
enum { TURN_MOTION = 0x6500000D, SIDESTEP_MOTION = 0x6500000F, DEAD_MOTION = 0x40000011 };

typedef struct {
    uint32_t mesh;
    placing rest;
    vec3s scale; // zero: as modelled
} setup_part;

// Unused parts, spheres and so on are zero. It collides by its parts' physics, else the cylinder, else the
// spheres.
typedef struct {
    uint32_t id;
    setup_part parts[SETUP_MAX_PARTS];
    struct {
        float radius, height;
    } cylinder; // standing on the origin
    ball spheres[2];
    float height, radius; // of the whole
    struct {
        vec3s at;
        uint32_t argb;
        float reach;
    } light;
    uint32_t motion_table;
} setup_spec;

uint32_t models_write_setup(archive *portal, const setup_spec *setup);

// A run of an animation's frames, played in the at-ease style.
typedef struct {
    uint32_t command;
    uint32_t from; // 0 for a cycle; else this leads from that command into `command`
    uint32_t animation, first_frame, last_frame;
    float rate; // frames a second; negative plays backwards
} motion_spec;

// The first motion is the cycle to rest in. No two lead from the same command.
uint32_t models_write_motion_table(archive *portal, uint32_t id, const motion_spec *motions, size_t count);

// Each shape is a convex room, whose facets face inward and whose openings are its portals.
uint32_t models_write_environment(archive *portal, uint32_t id, const facet_list *shapes, size_t count);

// The key of a shape's nth opening, by which a cell's portal names it.
uint16_t models_opening_key(const facet_list *shape, size_t n);
