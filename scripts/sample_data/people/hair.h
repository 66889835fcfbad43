// Hair styles for the human head.
#pragma once

#include "scripts/sample_data/people/figure.h"

// Writes each style's meshes, and records it as a choice in the figure.
void hair_write(const material_set *materials, sex s, figure *out);
