// Inside uiproc/view: what a view holds.
#pragma once

#include "uiproc/view/figure_shadow.h"
#include "uiproc/view/loader.h"
#include "uiproc/view/portal_swirl.h"
#include "uiproc/view/view.h"

struct view_model {
    bounded_model bounded;
    arena memory;
};

struct world_view {
    view_assets assets;
    bool has_unused_art;
    view_loader *loader;

    // The frame, as the panel has noted it.
    rect area;
    seconds now;
    camera_orbit orbit;
    view_follower follower;
    view_camera camera;
    VECTOR(view_figure) figures;
    VECTOR(view_portal) portals;

    // For composing it.
    composer composer;
    view_lamps lamps;
    scene_mesh *day_sky, *dungeon_sky;
    figure_shadow shadow;
    portal_swirl swirl;
    bool slow;
    view_camera camera_shown;
    seconds moving_until;
};
