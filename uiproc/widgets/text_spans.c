// Stores an element's text, plain or in coloured spans, and reuses its line breaks where it can.
#include "uiproc/widgets/text_spans.h"

#include <stdlib.h>

#include "uiproc/widgets/element_state.h"

static void drop_runs(text_layout *layout) {
    EACH (text_run, run, layout->runs) free(run->link);
    vector_free(&layout->runs);
}

void text_spans_free(text_layout *layout) {
    drop_runs(layout);
    vector_free(&layout->lines);
}

void text_spans_replace(element *e, char *text) {
    if (e->text && e->desc.secret) explicit_bzero(e->text, strlen(e->text));
    free(e->text);
    e->text = text;
    drop_runs(&e->text_layout);
    e->text_layout.wrapped_in = NULL;
    e->text_layout.measured_in = NULL;
    e->text_layout.lines.count = 0;
    e->selection.caret = 0;
    e->selection.anchor = 0;
    if (!e->desc.follows_end) e->scroll.offset = 0;
}

static size_t span_length(const text_span *s) {
    return !s->text ? 0 : s->length ? strnlen(s->text, s->length) : strlen(s->text);
}

static bool has_spans(const element *e, const text_span *spans, size_t count) {
    if (!e->text || count != e->text_layout.runs.count || (!count && *e->text)) return false;
    for (size_t i = 0; i < count; i++) {
        const text_run *run = &e->text_layout.runs.items[i];
        const text_span *s = &spans[i];
        size_t length = span_length(s);
        if (run->end - run->start != length ||
            (length && memcmp(e->text + run->start, s->text, length) != 0) || run->ink != s->ink ||
            run->accent != s->accent || run->key != s->key ||
            strcmp(run->link ? run->link : "", s->link ? s->link : "") != 0)
            return false;
    }
    return true;
}

size_t text_spans_run_at(const text_layout *layout, size_t offset) {
    size_t low = 0, high = layout->runs.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (layout->runs.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const text_run *run_with_key(const text_runs *runs, uint32_t key) {
    if (!key) return NULL;
    EACH (const text_run, run, *runs) {
        if (run->key == key) return run;
    }
    return NULL;
}

// The value for keep_at_top: where the text now at the top of the view will be in the new `runs`.
static size_t top_offset_in(const element *e, const text_runs *runs) {
    const text_layout *layout = &e->text_layout;
    if (!e->scroll.scrolled_back || !layout->lines.count || !e->font) return 0;
    size_t line = (size_t)fminf(e->scroll.offset / font_line_height(e->font), (float)layout->lines.count - 1);
    size_t top = (size_t)(layout->lines.items[line].start - e->text), at = text_spans_run_at(layout, top);
    uint32_t key = at < layout->runs.count ? layout->runs.items[at].key : 0;
    const text_run *was = run_with_key(&layout->runs, key), *now = run_with_key(runs, key);
    if (!was) return 0;
    return 1 + (now ? now->start + top - was->start : 0);
}

// A log's new text is its old one with whole lines gone from the start and others added. The lines that stay
// are moved to `text`, so that only the added ones need wrapping. Returns how much of `text` they cover.
static size_t reuse_lines(element *e, const char *text, size_t length, uint32_t first_key) {
    text_layout *layout = &e->text_layout;
    const text_run *first = run_with_key(&layout->runs, first_key);
    if (!first || !layout->wrapped_in || first->start >= layout->wrapped_to) return 0;
    const char *from = e->text + first->start;
    size_t kept = layout->wrapped_to - first->start, count = 0;
    bool whole_lines = (!first->start || from[-1] == '\n') && from[kept - 1] == '\n';
    if (!whole_lines || kept > length || memcmp(from, text, kept) != 0) return 0;
    EACH (const text_line, line, layout->lines) {
        if (line->start < from) continue;
        layout->lines.items[count] = (text_line){text + (line->start - from), line->length, line->width};
        count++;
    }
    layout->lines.count = count;
    return kept;
}

static size_t shifted_offset(size_t offset, size_t dropped, size_t reused) {
    return offset < dropped ? 0 : offset - dropped < reused ? offset - dropped : reused;
}

void widget_set_spans(element *e, const text_span *spans, size_t count) {
    if (!e || has_spans(e, spans, count)) return;
    text_runs runs = {0};
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        const text_span *s = &spans[i];
        text_run run = {.start = text.size, .ink = s->ink, .accent = s->accent, .key = s->key};
        buffer_add(&text, s->text, span_length(s));
        run.end = text.size;
        if (s->link) run.link = memory_copy_text(s->link);
        vector_push(&runs, run);
    }
    buffer_add_u8(&text, 0);
    size_t keep_at_top = top_offset_in(e, &runs);
    size_t reused = reuse_lines(e, (char *)text.data, text.size - 1, count ? spans->key : 0);
    text_layout before = e->text_layout;
    selection selected = e->selection;
    text_spans_replace(e, (char *)text.data);
    e->text_layout.runs = runs;
    e->text_layout.keep_at_top = keep_at_top;
    if (!reused) return;
    e->text_layout.wrapped_in = before.wrapped_in;
    e->text_layout.wrapped_to = reused;
    e->text_layout.lines.count = before.lines.count;
    size_t dropped = before.wrapped_to - reused;
    e->selection.caret = shifted_offset(selected.caret, dropped, reused);
    e->selection.anchor = shifted_offset(selected.anchor, dropped, reused);
}
