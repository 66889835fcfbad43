// The view panel: the world in 3D, from behind the player.
#include "uiproc/panels/panel.h"
#include "uiproc/panels/view_actors.h"

typedef struct {
    world_view *view; // NULL when the game data has no geometry
    view_actors *actors;
    failure why;
} view_data;

static void open_view(view_data *d, const char *dat_dir) {
    d->view = view_open(dat_dir, &d->why);
    if (d->view) d->actors = view_actors_new(d->view);
}

static void release(void *data) {
    view_data *d = data;
    view_actors_free(d->actors);
    view_close(d->view);
}

static void run(frame *f, element *root, void *data) {
    view_data *d = data;
    if (f->opened) open_view(d, f->state->connection->dat_dir);
    element *viewport = frame_find(f, root, VIEW_PICTURE);
    bool shows = d->view && f->state->player->place.cell;
    widget_set_visible(viewport, shows);
    present_empty_state(frame_find(f, root, VIEW_NONE), !shows,
                        d->view ? "Waiting to learn where you are." : present_sentence(f, d->why.text));
    if (!shows) return;

    view_orbit_drag(view_orbit_of(d->view), widget_dragged_by(viewport));
    view_orbit_zoom(view_orbit_of(d->view), widget_wheeled(viewport));
    view_begin(d->view, widget_box(viewport), f->now);
    view_actors_run(d->actors, f, viewport, frame_find(f, root, VIEW_MARKS));
    frame_wake_at(f, view_next_change(d->view));
}

const panel_desc view_panel = {
    .controller = {.size = sizeof(view_data), .run = run, .release = release},
    .title = "View",
    .icon = ICON_EYE,
    .key = 'V',
    IN_THE_MIDDLE,
    .order = 1,
    .height = 60,
    .starts_closed = true,
};
