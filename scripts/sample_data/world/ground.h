// How the land looks: the Region, with its masks, Scenes and daylight.
#pragma once

#include "scripts/sample_data/world/paints.h"

void ground_write_region(const paint_set *paints);
