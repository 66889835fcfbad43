// What moves in the view panel: the player and the things that the server has placed.
#pragma once

#include "uiproc/screens/controller/frame.h"
#include "uiproc/view/view.h"

typedef struct view_actors view_actors;

view_actors *view_actors_new(world_view *v);
void view_actors_free(view_actors *a); // before its view is closed; takes NULL

// Places the camera with view_follow, and adds the figures. The panel has begun the frame, and has used the
// viewport's drags and wheel for the camera. `marks` lies over the picture, for a painter of names.
//
// A screenshot is the first run, so what it shows must not depend on f->now.
void view_actors_run(view_actors *a, frame *f, element *viewport, element *marks);
