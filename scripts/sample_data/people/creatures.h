// The bodies that are not human. Each function writes meshes and records them in the figures.
#pragma once

#include "scripts/sample_data/people/figure.h"

void creatures_write_gear_knight(const material_set *materials, figure *out);
void creatures_write_olthoi(const material_set *materials, figure *soldier, figure *spitter);
