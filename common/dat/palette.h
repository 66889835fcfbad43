// Palettes, and the PalSets that hold one palette for each shade of a colour.
#pragma once

#include "common/dat/types.h"

typedef DAT_LIST(dat_argb) dat_palette;

const dat_palette *dat_get_palette(dat_set *set, dat_id id, failure *why);

typedef struct {
    dat_ids palettes;
} dat_palset;

const dat_palset *dat_get_palset(dat_set *set, dat_id id, failure *why);

// The palette for a shade from 0 to 1. It is 0 for any other shade, or for an empty or NULL set.
dat_id dat_palset_shade(const dat_palset *palset, double shade);
