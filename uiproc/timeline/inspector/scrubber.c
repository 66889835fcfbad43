// The scrubber: the entries side by side, as bars over a strip that names the phases.
#include "uiproc/timeline/inspector/parts.h"

enum { STRIP_HEIGHT = 14, KNOB_RADIUS = 4 };

static size_t bar_count(const inspector *in) {
    return in->timeline->count < SCRUBBER_BARS ? in->timeline->count : SCRUBBER_BARS;
}

static void count_entries(inspector *in) {
    const timeline *t = in->timeline;
    if (in->scrubber.counted > in->filter.found.count) {
        memset(in->scrubber.bars, 0, sizeof in->scrubber.bars);
        in->scrubber.counted = 0;
    }
    for (; in->scrubber.counted < in->filter.found.count; in->scrubber.counted++) {
        size_t index = in->filter.found.items[in->scrubber.counted];
        scrubber_bar *bar = &in->scrubber.bars[index * bar_count(in) / t->count];
        color kind = entry_color(t, index);
        bar->entries++;
        bar->changes += t->marks[index].changed;
        bar->commands += kind == COLOR_GOLD || kind == COLOR_ARCANE;
        bar->problems += t->marks[index].is_problem;
    }
}

static float x_of(const inspector *in, rect area, double entry) {
    return area.x + (float)(area.w * entry / (double)in->timeline->count);
}

// A bar is as tall as the share of its entries that changed something, and has its rarest kind's colour.
static void paint_bars(draw_list *list, rect area, const inspector *in) {
    size_t count = bar_count(in);
    float pitch = area.w / (float)count, width = fminf(fmaxf(pitch - 1, 1), 6);
    float share = (float)in->timeline->count / (float)count;
    for (size_t i = 0; i < count; i++) {
        scrubber_bar bar = in->scrubber.bars[i];
        if (!bar.entries) continue;
        float height = area.h * (0.2f + 0.45f * fminf((float)bar.changes / share, 1));
        if (bar.commands) height = area.h * 0.8f;
        if (bar.problems) height = area.h;
        color ink = bar.problems   ? COLOR_BAD
                    : bar.commands ? COLOR_GOLD
                    : bar.changes  ? color_fade(COLOR_INFO, 0.75f)
                                   : COLOR_GHOST;
        rect box = {area.x + ((float)i + 0.5f) * pitch - width / 2, area.y + area.h - height, width, height};
        draw_box(list, box, (box_style){.fill = ink, .radius = 1});
    }
}

static phase phase_under(const inspector *in, size_t bar) {
    return in->timeline->marks[((bar + 1) * in->timeline->count - 1) / bar_count(in)].phase;
}

static void paint_phases(draw_list *list, rect area, font_library *fonts, const inspector *in) {
    const font *small = font_get(fonts, FONT_MEDIUM, 10);
    size_t count = bar_count(in);
    float pitch = area.w / (float)count;
    for (size_t first = 0, end = 1; first < count; first = end) {
        phase shown = phase_under(in, first);
        for (end = first + 1; end < count && phase_under(in, end) == shown;) end++;
        rect box = {area.x + (float)first * pitch, area.y, (float)(end - first) * pitch - 1, area.h};
        draw_box(list, box,
                 (box_style){.fill = shown == PHASE_WORLD ? COLOR_HOVER : COLOR_RAISED, .radius = 3});
        const char *name = phase_text(shown);
        if (font_text_width(small, name, strlen(name)) + 2 * SPACE_XS < box.w)
            draw_text(list, rect_inset(box, SPACE_XS, 0),
                      (text_style){.font = small, .color = COLOR_DIM, .vertical = ALIGN_CENTER}, name);
    }
}

static void paint_range(draw_list *list, rect area, const inspector *in) {
    if (!in->range.first && in->range.last == in->timeline->count - 1) return;
    float left = x_of(in, area, (double)in->range.first), right = x_of(in, area, (double)in->range.last + 1);
    draw_box(list, (rect){left - 1, area.y, fmaxf(right - left, 1) + 2, area.h},
             (box_style){.fill = color_fade(COLOR_GOLD, 0.16f), .border = COLOR_GOLD_DEEP, .radius = 3});
}

static void paint(draw_list *list, rect area, font_library *fonts, const void *data) {
    const inspector *in = data;
    draw_box(list, area, (box_style){.fill = COLOR_WELL, .border = COLOR_LINE, .radius = RADIUS_CONTROL});
    rect inner = rect_inset(area, SPACE_XS, 3);
    paint_bars(list, (rect){inner.x, inner.y + 2, inner.w, inner.h - STRIP_HEIGHT - 4}, in);
    paint_phases(list, (rect){inner.x, inner.y + inner.h - STRIP_HEIGHT, inner.w, STRIP_HEIGHT}, fonts, in);
    paint_range(list, rect_inset(area, SPACE_XS, 0), in);
    float x = roundf(x_of(in, inner, (double)in->selected + 0.5));
    draw_rect(list, (rect){x - 1, area.y, 2, area.h}, COLOR_TEXT);
    draw_circle(list, (point){x, area.y}, KNOB_RADIUS, (box_style){.fill = COLOR_TEXT});
}

void scrubber_run(inspector *in) {
    element *scrubber = part_find(in, SCRUBBER);
    rect inner = rect_inset(widget_box(scrubber), SPACE_XS, 0);
    if (widget_is_held(scrubber) && inner.w > 0) {
        double count = (double)in->timeline->count;
        in->selected = (size_t)fmin(fmax((in->ui.pointer.x - inner.x) / inner.w * count, 0), count - 1);
        in->playing = false;
    }
    count_entries(in);
    widget_set_painter(scrubber, paint, in);
}
