// Each of these makes meshes and textures, and records them in a figure.
#pragma once

#include "scripts/sample_data/people/figure.h"

// A human head with its eyes, noses and mouths. A dead one has faces of its own.
void make_head(const studio *st, sex s, bool dead, figure *out);
void make_hair(const studio *st, sex s, figure *out);

void make_gear_knight(const studio *st, figure *out);
void make_olthoi(const studio *st, figure *soldier, figure *spitter);
