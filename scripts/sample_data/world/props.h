// Setups made from lists of forms: the props that stand in the world, and the things that a server places.
#pragma once

#include "scripts/sample_data/world/sculpt.h"

// Setup ids. Each faces +y.
enum {
    PROP_OAK = 0x0200E000,
    PROP_MAPLE,
    PROP_CHERRY,
    PROP_BIRCH,
    PROP_PINE,
    PROP_POPLAR,
    PROP_BUSH,
    PROP_ROSES,
    PROP_BOULDER,
    PROP_FENCE, // PROP_SECTION_LENGTH from its origin forward
    PROP_LAMP,
    PROP_BEANS,
    PROP_HAYSTACK,
    PROP_STALL,
    PROP_JETTY,
    PROP_BOAT,
    PROP_WINDMILL,
    PROP_TOWER,
    PROP_MENHIR,
    PROP_BARREL,
    PROP_CRATE,
    PROP_TABLE,
    PROP_BENCH,
    PROP_BED,
    PROP_HEARTH,
    PROP_SHELVES,
    PROP_RUG,
    PROP_TORCH, // these two hang on a wall behind their origin
    PROP_BANNER,
    PROP_BRAZIER,
    PROP_PILLAR, // 7 m tall
    PROP_TOMB,
    // These block nobody.
    PROP_GRASS,
    PROP_POPPIES,
    PROP_LUPINS,
    PROP_BUTTERCUPS,
    PROP_PAVING, // 9 m across
    PROP_PATH,   // PROP_SECTION_LENGTH from its origin forward, as is the next
    PROP_CARPET,
    PROP_BUNTING, // overhead, 12 m from its origin forward
    PROP_CRYSTALS,
    PROP_RUBBLE,
    PROP_TOADSTOOLS,
};

#define PROP_SECTION_LENGTH 3.0f

typedef struct {
    uint32_t id;
    const sculpt_form *forms;
    float girth; // if no form blocks: the radius of a cylinder that does, or 0
    struct {
        float height, reach;
        uint32_t color;
    } light;

    // A door or a lid: forms that turn about an axis through the hinge, from which they are measured.
    const sculpt_form *leaf;
    vec3s hinge, swing; // the swing's length is the angle when open, in degrees
    uint32_t motion_table;
} prop_design;

#define FORMS(...) ((const sculpt_form[]){__VA_ARGS__, {0}})

void props_write(const paint_set *paints, const prop_design *designs); // up to one with no id

extern const prop_design props_plants[], props_fixtures[], props_things[];
