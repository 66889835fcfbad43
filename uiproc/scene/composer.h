// Gathers the pieces of a scene, puts them in drawing order, makes repeats into instances, and finds the
// pixels that differ from the scene before.
#pragma once

#include <cglm/cglm.h>

#include "common/base/vector.h"
#include "uiproc/scene/materials.h"

typedef struct {
    scene_batch batch; // the composer sets its instances
    scene_instance instance;
    float depth; // solid pieces are drawn nearest first and blended ones farthest first; equals, as added
} scene_piece;

typedef VECTOR(struct piece_mark) piece_marks;

// A zeroed composer is ready.
typedef struct {
    VECTOR(scene_piece) pieces;
    VECTOR(scene_batch) batches;
    VECTOR(scene_instance) instances;
    piece_marks marks, marks_before;
    scene scene;
} composer;

// All of a mesh in a material. The caller has yet to say where it is, with the next function and `pixels`.
scene_piece composer_piece(const scene_mesh *mesh, const material *m, bool wraps);
void composer_place(scene_piece *piece, mat4 to_scene);
void composer_place_at(scene_piece *piece, vec3 origin); // unturned and unscaled

void composer_add(composer *c, const scene_piece *piece);
void composer_restart(composer *c); // forgets what has been added since the last scene

// Ends the scene, which lasts until the next one ends. Its last four fields are the caller's to change.
scene *composer_finish(composer *c, const scene_setting *setting, uint32_t width, uint32_t height);
void composer_free(composer *c);
