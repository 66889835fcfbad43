// Measures and draws an element's text: one line or wrapped, with its icon.
#include "uiproc/widgets/text_layout.h"

#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/icon.h"
#include "uiproc/widgets/scroll.h"
#include "uiproc/widgets/selection.h"
#include "uiproc/widgets/text_spans.h"

enum { ICON_SIZE = 16, ICON_GAP = 7 };

// Spans with one key make one entry of a log, of which all lines but the first are indented.
static float indent_at(const element *e, const char *line_start) {
    const text_runs *runs = &e->text_layout.runs;
    if (e->desc.hanging_indent == 0 || !runs->count) return 0;
    size_t offset = (size_t)(line_start - e->text);
    size_t at = text_spans_run_at(&e->text_layout, offset);
    if (at == runs->count) return 0;
    bool starts_entry =
        offset == runs->items[at].start && (!at || runs->items[at - 1].key != runs->items[at].key);
    return starts_entry ? 0 : e->desc.hanging_indent;
}

// Text that comes from the look may change with the state, so its line breaks are not cached.
static void wrap(element *e, float width) {
    text_layout *layout = &e->text_layout;
    if (!e->text || layout->wrapped_in != e->font || layout->wrapped_at != width) {
        layout->lines.count = 0;
        layout->wrapped_to = 0;
    }
    layout->wrapped_in = e->font;
    layout->wrapped_at = width;
    const char *rest = widget_text(e) + layout->wrapped_to;
    text_line line;
    while (font_next_line(e->font, &rest, width - indent_at(e, rest), &line))
        vector_push(&layout->lines, line);
    layout->wrapped_to = (size_t)(rest - widget_text(e));
}

static float bare_width(element *e) {
    text_layout *layout = &e->text_layout;
    if (!e->font) return 0;
    if (e->text && layout->measured_in == e->font) return layout->width;
    layout->measured_in = e->font;
    layout->width = 0;
    text_line line;
    for (const char *rest = widget_text(e); font_next_line(e->font, &rest, INFINITY, &line);)
        layout->width = fmaxf(layout->width, ceilf(line.width));
    return layout->width;
}

static float icon_size(const element *e) { return fmaxf(ICON_SIZE, e->look.type.size); }

static float icon_room(const element *e) {
    bool beside_text = *widget_text(e) || e->desc.kind == ELEMENT_ENTRY;
    return e->desc.icon ? icon_size(e) + (beside_text ? ICON_GAP : 0) : 0;
}

static insets text_margin(const element *e) {
    insets margin = e->look.margin;
    margin.left += icon_room(e);
    return margin;
}

rect text_layout_area(const element *e) { return rect_inset_by(e->box, text_margin(e)); }

float text_layout_width(element *e) {
    insets margin = text_margin(e);
    return margin.left + bare_width(e) + margin.right;
}

float text_layout_height(element *e, float width) {
    insets margin = text_margin(e);
    size_t lines = 1;
    if (e->font && e->desc.wraps) {
        wrap(e, fmaxf(width - margin.left - margin.right, 0));
        if (e->text_layout.lines.count) lines = e->text_layout.lines.count;
    }
    return margin.top + (e->font ? ceilf((float)lines * font_line_height(e->font)) : 0) + margin.bottom;
}

void text_layout_update(element *e) {
    text_layout *layout = &e->text_layout;
    rect area = text_layout_area(e);
    float line_height = font_line_height(e->font);
    wrap(e, area.w);
    if (layout->keep_at_top) {
        size_t line = 0;
        while (line + 1 < layout->lines.count &&
               layout->lines.items[line + 1].start < e->text + layout->keep_at_top)
            line++;
        e->scroll.offset = (float)line * line_height + fmodf(e->scroll.offset, line_height);
        layout->keep_at_top = 0;
    }
    scroll_set_extent(e, layout->lines.count > 1 ? (float)layout->lines.count * line_height : 0, area.h);
}

bool text_layout_is_truncated(element *e) {
    return !e->desc.wraps && e->desc.kind != ELEMENT_ENTRY && *widget_text(e) &&
           bare_width(e) > text_layout_area(e).w + 1;
}

// The lines to draw, and where the first of them starts.
typedef struct {
    const text_line *lines;
    size_t count;
    text_line only;
    rect area;
    float top, line_height;
} block;

static void block_of(const element *e, block *b) {
    *b = (block){.lines = e->text_layout.lines.items,
                 .count = e->text_layout.lines.count,
                 .area = text_layout_area(e)};
    b->line_height = font_line_height(e->font);
    if (!e->desc.wraps) {
        const char *text = widget_text(e);
        b->only = (text_line){text, strlen(text), font_text_width(e->font, text, TEXT_WHOLE)};
        b->lines = &b->only;
        b->count = 1;
    }
    float spare = b->area.h - (float)b->count * b->line_height;
    b->top =
        b->area.y + (scroll_is_possible(e) ? -e->scroll.offset : placement_offset(e->look.vertical, spare));
}

static float line_left(const element *e, const block *b, const text_line *line) {
    return b->area.x + indent_at(e, line->start) +
           placement_offset(e->look.horizontal, fmaxf(b->area.w - line->width, 0));
}

static color ink_of(const element *e, const text_run *run) {
    if (run && run->link && e->look.link) return e->look.link;
    if (run && run->accent && e->look.accent) return e->look.accent;
    return run && run->ink ? run->ink : e->look.ink;
}

// Highlights the selected part of the line that runs from offset `from` to offset `to`.
static void paint_selection(draw_list *list, const element *e, size_t from, size_t to, point at) {
    size_t start = selection_start(e) > from ? selection_start(e) : from,
           end = selection_end(e) < to ? selection_end(e) : to;
    if (start >= end || !widget_has_focus(e)) return;
    float left = font_text_width(e->font, e->text + from, start - from),
          right = font_text_width(e->font, e->text + from, end - from);
    draw_rect(list, (rect){at.x + left, at.y, right - left, font_line_height(e->font)}, selection_color(e));
}

static void paint_line(draw_list *list, const element *e, const text_line *line, point at) {
    const char *text = widget_text(e);
    size_t from = (size_t)(line->start - text), end = from + line->length;
    paint_selection(list, e, from, end, at);
    while (from < end) {
        size_t index = text_spans_run_at(&e->text_layout, from);
        const text_run *run = index < e->text_layout.runs.count ? &e->text_layout.runs.items[index] : NULL;
        size_t to = run && run->end < end ? run->end : end;
        float width = font_text_width(e->font, text + from, to - from);
        text_style pen = {.font = e->font, .color = ink_of(e, run), .outline = e->look.outline};
        draw_text(list, (rect){at.x, at.y, width + 1, font_line_height(e->font)}, pen,
                  arena_text(&list->memory, text + from, to - from));
        at.x += width + font_kerning_at(e->font, text, to);
        from = to;
    }
}

static void paint_block(draw_list *list, const element *e) {
    block b;
    block_of(e, &b);
    bool clipped = scroll_is_possible(e) || b.only.width > b.area.w;
    if (clipped) draw_push_clip(list, b.area);
    for (size_t i = (size_t)(e->scroll.offset / b.line_height); i < b.count; i++) {
        float y = b.top + (float)i * b.line_height;
        if (i && y >= b.area.y + b.area.h) break;
        paint_line(list, e, &b.lines[i], (point){line_left(e, &b, &b.lines[i]), y});
    }
    if (clipped) draw_pop_clip(list);
}

static text_align as_align(placement where) {
    return where == PLACE_CENTER ? ALIGN_CENTER : where == PLACE_END ? ALIGN_END : ALIGN_START;
}

void text_layout_paint_icon(draw_list *list, const element *e, float text_left, color ink) {
    if (!e->desc.icon) return;
    rect area = text_layout_area(e);
    if (e->desc.wraps && e->font) area.h = font_line_height(e->font);
    float size = icon_size(e);
    draw_icon(list,
              (rect){text_left - icon_room(e), area.y + ceilf((area.h - size) / 2) + (*widget_text(e) != 0),
                     size, size},
              e->desc.icon, ink);
}

void text_layout_paint(draw_list *list, const element *e) {
    rect area = text_layout_area(e);
    if (!e->font || !*widget_text(e)) {
        text_layout_paint_icon(list, e, rect_center(e->box).x + icon_size(e) / 2, e->look.ink);
    } else if (e->desc.wraps || e->text_layout.runs.count) {
        text_layout_paint_icon(list, e, area.x, e->look.ink);
        paint_block(list, e);
    } else {
        text_style pen = {.font = e->font,
                          .color = e->look.ink,
                          .outline = e->look.outline,
                          .horizontal = as_align(e->look.horizontal),
                          .vertical = as_align(e->look.vertical)};
        rect drawn = draw_text(list, area, pen, widget_text(e));
        text_layout_paint_icon(list, e, drawn.x, e->look.ink);
    }
}

size_t text_layout_offset_at(const element *e, point at) {
    if (!e->font || !e->text) return 0;
    block b;
    block_of(e, &b);
    float row = floorf((at.y - b.top) / b.line_height);
    if (row < 0) return 0;
    if (row >= (float)b.count) return strlen(e->text);
    const text_line *line = &b.lines[(size_t)row];
    return (size_t)(line->start - e->text) +
           font_text_offset_at(e->font, line->start, line->length, at.x - line_left(e, &b, line));
}

const char *text_layout_link_at(const element *e, point at) {
    if (!e->font || !e->text_layout.runs.count) return NULL;
    block b;
    block_of(e, &b);
    float row = floorf((at.y - b.top) / b.line_height);
    if (!rect_contains(b.area, at) || row < 0 || row >= (float)b.count) return NULL;
    const text_line *line = &b.lines[(size_t)row];
    size_t from = (size_t)(line->start - e->text), end = from + line->length;
    float x = at.x - line_left(e, &b, line);
    for (size_t i = text_spans_run_at(&e->text_layout, from);
         x >= 0 && i < e->text_layout.runs.count && from < end; i++) {
        const text_run *run = &e->text_layout.runs.items[i];
        size_t to = run->end < end ? run->end : end;
        x -= font_text_width(e->font, e->text + from, to - from);
        x -= font_kerning_at(e->font, e->text, to);
        if (x < 0) return run->link;
        from = to;
    }
    return NULL;
}

const char *widget_clicked_link(const element *e) {
    if (!widget_clicked(e) || selection_start(e) != selection_end(e)) return NULL;
    return text_layout_link_at(e, e->result.at);
}
