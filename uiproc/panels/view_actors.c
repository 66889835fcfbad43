#include "uiproc/panels/view_actors.h"

#include "common/rules/place.h"

struct view_actors {
    world_view *view;
};

view_actors *view_actors_new(world_view *v) {
    view_actors *a = memory_allocate(1, sizeof *a);
    a->view = v;
    return a;
}

void view_actors_free(view_actors *a) { free(a); }

void view_actors_run(view_actors *a, frame *f, element *viewport, element *marks) {
    (void)viewport;
    (void)marks;
    const place *own = &f->state->player->place;
    view_follow(a->view, place_position(own), place_heading(own));
}
