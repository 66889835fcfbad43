// The nearby panel's radar.
#pragma once

#include "common/rules/surroundings.h"
#include "uiproc/screens/controller/frame.h"

// Draws `nearby`, which is nearest first. Returns the object whose blip was clicked, or 0.
uint32_t radar_run(frame *f, element *radar, seen_objects nearby);
