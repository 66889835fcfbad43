#include "uiproc/screens/figure_viewport.h"

#include "uiproc/skin/theme.h"

typedef struct {
    figure_shot shot;
    float radius;
} figure_view;

static void paint_figure(draw_list *list, rect area, font_library *fonts, const void *data) {
    const figure_view *view = data;
    typeface label = TYPE_BODY;
    draw_figure(list, area, &view->shot,
                (figure_style){.top = COLOR_RAISED,
                               .bottom = COLOR_WELL,
                               .radius = view->radius,
                               .label_font = font_get(fonts, label.weight, label.size),
                               .label_color = COLOR_DIM});
}

void figure_viewport_run(frame *f, element *viewport, turntable *table, const appearance *looks,
                         const object_looks *seen) {
    if (widget_dragged(viewport)) turntable_drag(table, widget_dragged(viewport), f->now);
    if (widget_wheeled(viewport)) turntable_wheel(table, widget_wheeled(viewport), f->now);
    figure_view *view = arena_take(f->memory, 1, sizeof *view);
    *view = (figure_view){turntable_shot(table, looks, f->now), element_edit(viewport)->look.box.radius};
    view->shot.seen = seen;
    widget_set_painter(viewport, paint_figure, view);
    frame_wake_at(
        f, fmax(turntable_next_change(table, f->now), f->unfocused ? f->now + UNFOCUSED_FRAME_PERIOD : 0));
}
