// From a character's appearance to its meshes, textures, palette and idle animation.
#pragma once

#include "common/dat/animation.h"
#include "common/dat/chargen.h"
#include "common/dat/material.h"
#include "proto/bus/messages.h"

// The colours that a garment comes in for this gender, as palette template keys in the order of the swatches.
dat_numbers figure_garment_colors(dat_set *set, const dat_gender *gender, const dat_gear *gear,
                                  arena *memory);

// The palette entry that a swatch shows.
typedef enum { SWATCH_SKIN = 176, SWATCH_HAIR = 208, SWATCH_EYES = 259, SWATCH_GARMENT = 1312 } swatch_entry;

// These give an opaque colour, or 0 when the art is missing. A PalSet's swatch is the mean of its palettes';
// for one shade of it, pass figure_shade's palette to figure_palette_swatch.
dat_argb figure_palette_swatch(dat_set *set, dat_id palette, swatch_entry entry);
dat_argb figure_palset_swatch(dat_set *set, dat_id palset, swatch_entry entry);

dat_id figure_shade(dat_set *set, dat_id palset, double shade); // a Palette, or 0
dat_id figure_template_palset(dat_set *set, const dat_gear *gear,
                              uint32_t key); // the PalSet of its swatch, or 0

typedef struct {
    dat_id setup; // 0 when the data has no such heritage or gender
    dat_objdesc objdesc;
} figure_desc;

// The next two fail when art is missing or damaged, naming the first such file, and still fill `out` with all
// that they could make. Its lists live in `memory`. A choice that is out of range is skipped.
bool figure_describe(dat_set *set, const appearance *looks, arena *memory, figure_desc *out, failure *why);

enum { FIGURE_UNUSED_PART = 0x010001EC }; // the mesh in a Setup's spare slots, which is never drawn

typedef struct {
    dat_id gfxobj;
    dat_id mesh;      // the one to draw close up; 0 for none
    dat_ids textures; // for each surface of the mesh, after swaps; 0 for a solid or missing one
    bool recolored;   // its indexed images take the figure's palette, rather than their own
} figure_part;

typedef struct {
    const dat_setup *setup; // NULL when it is missing
    DAT_LIST(figure_part) parts;
    dat_palette palette;
} figure_body;

bool figure_assemble(dat_set *set, const figure_desc *desc, arena *memory, figure_body *out, failure *why);

// The clips that a character plays while it waits, the last of them for ever. Empty when there are none.
dat_motion figure_idle(dat_set *set, const appearance *looks, arena *memory);

// `tick` counts thirtieths of a second. NULL when the motion is empty.
const dat_pose *figure_pose_at(dat_set *set, const dat_motion *motion, uint32_t tick);

// The pose held while the camera is zoomed in; NULL when the data has none.
const dat_pose *figure_rest_pose(dat_set *set, const appearance *looks);

// Where a body's palette has the colours of each.
extern const dat_color_range FIGURE_SKIN, FIGURE_HAIR, FIGURE_EYES;

// What a garment does to this Setup, or to the one that it is a variant of; or NULL. `table` may be NULL.
const dat_clothing_base *figure_clothing_base(const dat_clothing *table, dat_id setup);
