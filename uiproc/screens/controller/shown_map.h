// A map in an element, as the map panel, the overlay and the Town page have.
#pragma once

#include "uiproc/map/map.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is ready.
typedef struct {
    map_ground *ground;
    char *folder; // of the game data
    map_contents contents;
} shown_map;

void shown_map_open(frame *f, shown_map *m);   // opens the ground, anew if the game data has changed
void shown_map_update(frame *f, shown_map *m); // the same, and lists the session's markers
void shown_map_release(void *data);            // fits a controller's `release`

// Has the element show the scene. With a `view`, that gives the camera, once the element's size is known.
// `surround` is the colour that rounds the corners off, or 0.
void shown_map_paint(frame *f, element *e, const map_scene *scene, const map_view *view, color surround);
