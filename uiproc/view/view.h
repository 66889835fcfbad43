// The world in 3D. It has no Vulkan in it: it turns the game data, a camera and posed models into a scene.
//
// Each time its panel runs:
//
//     view_begin(v, area, now);
//     view_follow(v, feet, heading);  // or view_look
//     view_add_figure(v, &figure);    // for each thing that the server has placed
//     view_draw(v, list, area, 0);    // from its painter
//
// These only take notes. Loading, culling and sorting happen when the frame is painted.
#pragma once

#include "common/base/clock.h"
#include "common/rules/figure.h"
#include "common/world/world.h"
#include "uiproc/draw/list.h"
#include "uiproc/view/camera.h"
#include "uiproc/view/orbit.h"

typedef struct world_view world_view;

world_view *view_open(const char *dat_dir, failure *why); // NULL when the folder has no geometry
void view_close(world_view *v);                           // takes NULL

// For this thread's own questions. world_dats of it has the animations, which last as long as the view.
world *view_world(world_view *v);

// A Setup with its ObjDesc, ready to draw. Models share their meshes and textures.
typedef struct view_model view_model;

// NULL when nothing of it can be drawn. Missing art is logged once for each Setup.
view_model *view_model_new(world_view *v, const figure_desc *desc);
// Takes NULL. Free every model before closing the view, and none between adding it and the next view_begin.
void view_model_free(world_view *v, view_model *m);

// Around the model at rest, in its own coordinates and unscaled.
world_box view_model_bounds(const view_model *m);

// Starts a frame with no figures. `area` is where it will be drawn, in the draw list's units.
void view_begin(world_view *v, rect area, seconds now);

// How the player has turned and zoomed the camera that view_follow places.
camera_orbit *view_orbit_of(world_view *v);

// Puts the camera behind a body that faces `heading`, in degrees clockwise from north, and out of the walls.
void view_follow(world_view *v, world_position feet, double heading);

// Puts the camera at `eye`. False when `target` is the same point.
bool view_look(world_view *v, world_position eye, world_position target);

const view_camera *view_camera_of(const world_view *v); // as last placed

// When the camera next moves of its own accord; NEVER once it has come to rest.
seconds view_next_change(const world_view *v);

typedef struct {
    const view_model *model; // NULL adds nothing
    const dat_pose *pose;    // NULL is the Setup's rest pose. Not copied: a frame's memory will do
    uint32_t cell;
    dat_frame frame; // in the coordinates of that cell's landblock
    float scale;     // 0 means 1
    float glow;      // added to its light, 0 to 1: for what is hovered or selected
    bool has_shadow; // a soft one, on the floor at its origin
    bool is_door;    // it may close a house, and so shows from outdoors whatever its cell
} view_figure;

// One that is out of sight, or in a cell that cannot be seen, costs next to nothing.
void view_add_figure(world_view *v, const view_figure *figure);

// How far from the eye a ray of length 1 first meets a face of the figure; INFINITY if it misses.
double view_figure_hit(const world_view *v, const view_figure *figure, world_vec ray);

// The game draws portals with particles. This is a swirl in their place.
typedef struct {
    world_position at; // its foot
    float scale, glow; // as a figure's
    seconds time;      // it turns with this
} view_portal;

static const double VIEW_PORTAL_RADIUS = 1, VIEW_PORTAL_HEIGHT = 2.7; // metres

void view_add_portal(world_view *v, const view_portal *portal);

bool view_is_slow(const world_view *v); // its last picture was drawn by a software device

// Adds the picture to a list. `area` replaces that of view_begin, as layout may have changed it since.
void view_draw(world_view *v, draw_list *list, rect area, float corner_radius);
