// Inside uiproc/view: pictures of the ground, with its textures blended and its shadows cast beforehand, so
// that drawing it reads one texture.
#pragma once

#include "uiproc/view/chunks.h"

// The Region's textures and masks, each at the sizes that have been needed. A zeroed one is empty and ready.
typedef VECTOR(struct ground_texture *) ground_textures;

// `cell` is one of the landblock's squares, or the landblock's own id for all of it. `side` is a power of
// two, and at least 8. Release the picture with free().
draw_image *ground_paint(ground_textures *textures, view_assets *assets, const view_chunk *block,
                         uint32_t cell, uint32_t side);

void ground_textures_free(ground_textures *textures);
