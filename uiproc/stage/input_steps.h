// The steps that work the mouse, the keyboard and the window.
#pragma once

#include "uiproc/stage/stage.h"

bool input_step_take(stage *s, const step *given, failure *why);
