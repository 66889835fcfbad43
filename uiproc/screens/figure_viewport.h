// A character on a turntable, in a viewport that turns and zooms it.
#pragma once

#include "uiproc/draw/turntable.h"
#include "uiproc/screens/controller/frame.h"

// `seen` is as in figure_shot.
void figure_viewport_run(frame *f, element *viewport, turntable *table, const appearance *looks,
                         const object_looks *seen);
