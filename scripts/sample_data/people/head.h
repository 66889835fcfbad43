// The human head, and the eyes, noses and mouths that can be chosen for it.
#pragma once

#include "scripts/sample_data/people/figure.h"

// Writes the meshes and textures, and records them in the figure. The Undead have faces of their own.
void head_write(const material_set *materials, sex s, bool dead, figure *out);
