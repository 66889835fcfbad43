// Inside uiproc/view: the light, the fog and the sky.
#pragma once

#include "common/dat/region.h"
#include "uiproc/draw/scene.h"

// The Region's light at noon, with fog that is complete by `range` metres at the latest. Its matrix is unset.
scene_setting sky_daylight(const dat_region *region, float range);
scene_setting sky_dungeon_light(void);

float sky_fog_end(const scene_setting *setting); // metres

// A sphere for the SCENE_SKY pass, in the fog's colour up to the horizon. Release it with free().
scene_mesh *sky_dome(const scene_setting *setting, bool open_air);
