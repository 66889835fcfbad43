// Inside uiproc/view: puts models into a scene, leaving out what cannot be seen and simplifying what is far.
// The scene's origin is the eye.
#pragma once

#include "uiproc/scene/composer.h"
#include "uiproc/view/assets.h"
#include "uiproc/view/camera.h"

// How much of the picture a device is asked for.
typedef struct {
    float range;           // metres
    float interior_range;  // within which the inside of a building is drawn from outdoors
    float coarseness;      // pixels of detail that a simpler mesh may lose
    float least_radius;    // pixels, of a model that is drawn
    float sharpness;       // of the ground: a square's picture has this many pixels a side, a metre away
    uint32_t largest_tile; // and at most this many
} view_quality;

typedef struct {
    composer *composer;
    const view_camera *camera;
    const view_quality *quality;
    rect all;           // the scene's pixels
    float focal_length; // of the pixels that it will cover, so that detail does not change with its size
    float range;        // where the fog is complete
    view_lamps *lamps;  // measured from the eye: those that light what is added indoors
} view_builder;

// The corner of a cell's landblock.
world_vec builder_origin(const view_builder *s, uint32_t cell);

// The pixels that a sphere may cover: none when it is out of sight.
rect builder_pixels(const view_builder *s, world_vec center, double radius);

typedef struct {
    world_vec origin; // of the prop's landblock
    bool indoors;
    const dat_pose *pose; // NULL for a prop at rest
    float glow;
} builder_options;

// False when it was left out.
bool builder_add(const view_builder *s, const view_prop *prop, const builder_options *options);
