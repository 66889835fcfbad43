// The view panel: the world in 3D, from behind the player.
#include "uiproc/panels/panel.h"
#include "uiproc/panels/view_actors.h"
#include "uiproc/skin/theme.h"

typedef struct {
    char *dat_dir;
    world_view *view; // NULL when the game data has no geometry
    view_actors *actors;
    failure why;
    bool orbit_unsent; // the player has moved the camera, and the state has not been told
} view_data;

static void release(void *data) {
    view_data *d = data;
    view_actors_free(d->actors);
    view_close(d->view);
    free(d->dat_dir);
    *d = (view_data){0};
}

static void open_view(view_data *d, const char *dat_dir) {
    if (d->dat_dir && strcmp(d->dat_dir, dat_dir) == 0) return;
    release(d);
    d->dat_dir = memory_copy_text(dat_dir);
    d->view = view_open(dat_dir, &d->why);
    if (d->view) d->actors = view_actors_new(d->view);
}

// The state is told once a drag is over.
static void run_camera(frame *f, view_data *d, const element *viewport) {
    camera_orbit *orbit = view_orbit_of(d->view);
    if (f->opened || (f->settled && !d->orbit_unsent)) *orbit = f->state->camera->orbit;
    point by = widget_dragged_by(viewport);
    float notches = widget_wheeled(viewport);
    d->orbit_unsent |= by.x != 0 || by.y != 0 || notches != 0;
    view_orbit_drag(orbit, by);
    view_orbit_zoom(orbit, notches);
    if (!d->orbit_unsent || widget_is_held(viewport)) return;
    frame_send(f, command_of(set_camera, .orbit = *orbit));
    d->orbit_unsent = false;
}

static void paint(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    view_draw(((const view_data *)data)->view, list, area, RADIUS_CONTROL);
}

static void run(frame *f, element *root, void *data) {
    view_data *d = data;
    open_view(d, f->state->connection->dat_dir);
    element *viewport = frame_find(f, root, VIEW_PICTURE);
    bool shows = d->view && f->state->player->place.cell;
    widget_set_visible(viewport, shows);
    present_empty_state(frame_find(f, root, VIEW_NONE), !shows,
                        d->view ? "Waiting to learn where you are."
                                : arena_format(f->memory, "The view needs the world's geometry. %s",
                                               present_sentence(f, d->why.text)));
    if (!shows) return;

    run_camera(f, d, viewport);
    widget_set_painter(viewport, paint, d);
    view_begin(d->view, widget_box(viewport), f->now);
    view_actors_run(d->actors, f, viewport, frame_find(f, root, VIEW_MARKS));
    frame_wake_at(f, view_next_change(d->view));
}

const panel_desc view_panel = {
    .controller = {.size = sizeof(view_data), .run = run, .release = release},
    .title = "View",
    .icon = ICON_EYE,
    .key = 'V',
    .column = 2,
    .order = 1,
    .width = 56,
    .height = 96,
    .closed_as_companion = true,
};
