#include "uiproc/screens/controller/shown_map.h"

#include "uiproc/skin/theme.h"

static const seconds LOOK_AGAIN_AFTER = 0.008; // for a picture that is being painted

void shown_map_open(frame *f, shown_map *m) {
    const char *folder = f->state->connection->dat_dir;
    if (m->ground && strcmp(m->folder, folder) == 0) return;
    map_ground_close(m->ground);
    free(m->folder);
    m->folder = memory_copy_text(folder);
    m->ground = map_ground_open(folder, f->host->paints_in_background);
}

void shown_map_update(frame *f, shown_map *m) {
    shown_map_open(f, m);
    map_contents_update(&m->contents, f->state, frame_contract_table(f), f->now);
}

void shown_map_release(void *data) {
    shown_map *m = data;
    map_ground_close(m->ground);
    map_contents_free(&m->contents);
    free(m->folder);
    *m = (shown_map){0};
}

typedef struct {
    frame frame;
    map_scene scene;
    const map_view *view;
    color surround;
} painting;

static void paint(draw_list *list, rect area, font_library *fonts, const void *data) {
    painting p = *(const painting *)data;
    if (p.view) p.scene.camera = map_camera_for(p.scene.ground, p.scene.contents, p.view, area);
    if (!map_draw(list, area, fonts, &p.scene)) frame_wake_at(&p.frame, p.frame.now + LOOK_AGAIN_AFTER);
    if (!p.surround) return;
    draw_push_clip(list, area);
    draw_box(
        list, rect_inset(area, -SPACE_XS, -SPACE_XS),
        (box_style){.radius = RADIUS_CONTROL + SPACE_XS, .border = p.surround, .border_width = SPACE_XS});
    draw_box(list, area, (box_style){.radius = RADIUS_CONTROL, .border = COLOR_LINE, .border_width = 1});
    draw_pop_clip(list);
}

void shown_map_paint(frame *f, element *e, const map_scene *scene, const map_view *view, color surround) {
    painting *p = arena_take(f->memory, 1, sizeof *p);
    *p = (painting){.frame = *f, .scene = *scene, .surround = surround};
    if (view) p->view = memcpy(arena_take(f->memory, 1, sizeof *view), view, sizeof *view);
    widget_set_painter(e, paint, p);
}
