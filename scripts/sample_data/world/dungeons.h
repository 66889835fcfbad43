// The places under the ground.
#pragma once

#include "scripts/sample_data/world/rooms.h"

extern const room_plan dungeons_elder_deep, dungeons_hub;
