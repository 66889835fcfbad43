// The animals of sites.h, which graze, wag and walk.
#pragma once

#include "scripts/sample_data/world/paints.h"

void animals_write(const paint_set *paints);
