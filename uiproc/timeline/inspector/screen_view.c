// The recording's own screen at the moment shown, painted at the size of its place in the inspector.
#include "common/base/text.h"
#include "uiproc/stage/elements.h"
#include "uiproc/timeline/inspector/parts.h"

static const float LEAST_CHANGES_HEIGHT = 180;

// By its name if no other element has it, and else as a text anywhere.
static json_t *expectation_of(stage *s, const json_t *listed) {
    const char *text = element_listed_text(listed, "text"), *name = element_listed_text(listed, "name");
    if (name[0] && elements_find_one(s, (element_choice){.name = name}, &(failure){""}))
        return json_pack("{ss ss}", "expect_element", name, "is", text);
    return json_pack("{ss}", "expect_text", text_clipped(&s->memory, text, STEP_TEXT_LIMIT));
}

// The listing runs from back to front.
static void expect_text_at_pointer(inspector *in) {
    stage *s = &in->timeline->stage;
    const json_t *listing = stage_elements(s), *found = NULL;
    point pixel = {s->pointer.x * s->scale, s->pointer.y * s->scale};
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const json_t *listed = json_array_get(listing, i);
        if (element_listed_text(listed, "text")[0] && rect_contains(element_listed_area(listed), pixel))
            found = listed;
    }
    if (!found) {
        part_notify(in, true, "There is no text there to expect.");
        return;
    }
    json_t *json = expectation_of(s, found);
    cut_toggle_expectation(&in->range, in->timeline->current, state_json_text(json, &in->memory),
                           state_json_text(json_object_get(found, "text"), &in->memory));
    json_decref(json);
}

void screen_view_give(inspector *in, const input_event *event) {
    stage *s = &in->timeline->stage;
    rect area = in->screen.area;
    if (!in->screen.image || in->timeline->current != in->selected) return;
    bool is_free = !widget_is_visible(part_find(in, SAVE_DIALOG)) && !widget_is_held(part_find(in, SCRUBBER));
    bool inside = is_free && event->kind != INPUT_MOUSE_LEAVE && rect_contains(area, event->at);
    bool had_pointer = in->screen.has_pointer;
    in->screen.has_pointer = inside || in->screen.is_held;
    if (!in->screen.has_pointer && !had_pointer) return;
    if (event->kind == INPUT_MOUSE_DOWN || event->kind == INPUT_MOUSE_UP || event->kind == INPUT_BLUR)
        in->screen.is_held = inside && event->kind == INPUT_MOUSE_DOWN;
    float units = (float)s->width / s->scale / area.w;
    s->pointer = (point){(event->at.x - area.x) * units, (event->at.y - area.y) * units};
    if (inside && event->kind == INPUT_MOUSE_DOWN && event->button == MOUSE_RIGHT)
        expect_text_at_pointer(in);
    else
        stage_give(s, in->screen.has_pointer ? *event : (input_event){.kind = INPUT_MOUSE_LEAVE});
    in->screen.is_stale = true;
}

static void paint(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)area;
    (void)fonts;
    const inspector *in = data;
    if (!in->screen.image) return;
    draw_picture(list, in->screen.area, in->screen.image, (image_style){0});
    draw_box(list, rect_inset(in->screen.area, -1, -1),
             (box_style){.border = COLOR_LINE_STRONG, .radius = 2});
}

// The changes take the height that the screen has no use for.
void screen_view_run(inspector *in) {
    element *view = part_find(in, MOMENT_VIEW), *enlarge = part_find(in, MOMENT_ENLARGE);
    element *changes = part_find(in, CHANGES_PANEL);
    if (widget_clicked(enlarge) || part_take_character(in, 'f')) in->screen.is_large = !in->screen.is_large;
    widget_set_selected(enlarge, in->screen.is_large);
    widget_set_visible(part_find(in, FIELDS_PANEL), !in->screen.is_large);
    widget_set_visible(changes, !in->screen.is_large);

    const stage *s = &in->timeline->stage;
    float needed = ceilf(widget_room(view).w * (float)s->height / (float)s->width);
    float room = widget_room(part_find(in, MOMENT_COLUMN)).h - SPACE_S;
    element_edit(changes)->height = fmaxf(fminf(room - needed, room / 2), LEAST_CHANGES_HEIGHT);
    widget_set_text(part_find(in, MOMENT_NOTE), in->screen.problem.text);
    widget_set_painter(view, paint, in);
}

static void paint_stage(inspector *in, picture *shot) {
    stage *s = &in->timeline->stage;
    draw_list smaller = *stage_screen(s)->list;
    smaller.scale *= (float)shot->width / (float)s->width;
    const char *dat_dir = replayer_state(s->replayer)->connection->dat_dir;
    free(in->screen.image);
    in->screen.image = NULL;
    if (painter_take_picture(&in->screen.painter, &smaller, dat_dir, shot, &in->screen.problem))
        in->screen.image = draw_image_new(shot->width, shot->height, shot->rgba);
    free(shot->rgba);
}

void screen_view_paint(inspector *in, float scale) {
    const timeline *t = in->timeline;
    rect room = rect_snap(rect_inset(widget_box(part_find(in, MOMENT_VIEW)), 1, 1), scale);
    float fit = fminf(room.w / (float)t->stage.width, room.h / (float)t->stage.height);
    float width = fmaxf(floorf((float)t->stage.width * fit), 1);
    float height = fmaxf(floorf(width * (float)t->stage.height / (float)t->stage.width), 1);
    in->screen.area = (rect){(room.x + floorf((room.w - width) / 2)) / scale,
                             (room.y + floorf((room.h - height) / 2)) / scale, width / scale, height / scale};
    picture shot = {.width = (uint32_t)width, .height = (uint32_t)height};
    const draw_image *old = in->screen.image;
    bool fits = old && old->width == shot.width && old->height == shot.height;
    if (in->screen.problem.text[0] || (fits && !in->screen.is_stale && in->screen.of_moment == t->shown))
        return;
    paint_stage(in, &shot);
    in->screen.of_moment = t->shown;
    in->screen.is_stale = false;
}
