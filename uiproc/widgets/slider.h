// Input to sliders and scrollbars.
#pragma once

#include "uiproc/widgets/element_state.h"

float slider_along(const element *e, point p); // the coordinate on the slider's axis
void slider_press(element *e, point at);
void slider_drag(element *e, point at);
void slider_nudge(element *e, float steps);
bool slider_key(element *e, int key); // true if it took the key
