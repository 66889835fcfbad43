// Gives an element its text, plain or in passages, keeping what has been worked out where it can.
#include <stdlib.h>

#include "uiproc/widgets/private.h"

static void drop_runs(prose *p) {
    for (size_t i = 0; i < p->run_count; i++) free(p->runs[i].link);
    free(p->runs);
    p->runs = NULL;
    p->run_count = 0;
}

void prose_free(prose *p) {
    drop_runs(p);
    free(p->lines);
}

void prose_replace(element *e, char *text) {
    if (e->text && e->desc.secret) explicit_bzero(e->text, strlen(e->text));
    free(e->text);
    e->text = text;
    drop_runs(&e->prose);
    e->prose.wrapped_in = e->prose.measured_in = NULL;
    e->prose.line_count = 0;
    e->selection.caret = e->selection.anchor = 0;
    if (!e->desc.follows_end) e->scroll.offset = 0;
}

static size_t passage_length(const text_span *p) {
    return !p->text ? 0 : p->length ? strnlen(p->text, p->length) : strlen(p->text);
}

static bool shows_passages(const element *e, const text_span *passages, size_t count) {
    if (!e->text || count != e->prose.run_count || (!count && *e->text)) return false;
    for (size_t i = 0; i < count; i++) {
        const text_run *run = &e->prose.runs[i];
        const text_span *p = &passages[i];
        size_t length = passage_length(p);
        if (run->end - run->start != length ||
            (length && memcmp(e->text + run->start, p->text, length) != 0) || run->ink != p->ink ||
            run->accent != p->accent || run->key != p->key ||
            strcmp(run->link ? run->link : "", p->link ? p->link : "") != 0)
            return false;
    }
    return true;
}

size_t prose_run_at(const prose *p, size_t offset) {
    size_t low = 0, high = p->run_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (p->runs[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const text_run *run_with_key(const text_run *runs, size_t count, uint32_t key) {
    for (size_t i = 0; key && i < count; i++)
        if (runs[i].key == key) return &runs[i];
    return NULL;
}

// Where the text at the top of the view will be among `runs`, for prose.keep_at_top.
static size_t place_being_read(const element *e, const text_run *runs, size_t count) {
    const prose *p = &e->prose;
    if (!e->scroll.left_end || !p->line_count || !e->font) return 0;
    size_t line = (size_t)fminf(e->scroll.offset / font_line_height(e->font), (float)p->line_count - 1);
    size_t top = (size_t)(p->lines[line].start - e->text), at = prose_run_at(p, top);
    uint32_t key = at < p->run_count ? p->runs[at].key : 0;
    const text_run *was = run_with_key(p->runs, p->run_count, key), *now = run_with_key(runs, count, key);
    if (!was) return 0;
    return 1 + (now ? now->start + top - was->start : 0);
}

// A log's new text is its old one with whole lines gone from the start and others added. The lines that stay
// are moved to `text`, so that only the added ones need wrapping. Returns how much of `text` they cover.
static size_t carry_lines_over(element *e, const char *text, size_t length, uint32_t first_key) {
    prose *p = &e->prose;
    const text_run *first = run_with_key(p->runs, p->run_count, first_key);
    if (!first || !p->wrapped_in || first->start >= p->wrapped_to) return 0;
    const char *from = e->text + first->start;
    size_t kept = p->wrapped_to - first->start, count = 0;
    bool whole_lines = (!first->start || from[-1] == '\n') && from[kept - 1] == '\n';
    if (!whole_lines || kept > length || memcmp(from, text, kept) != 0) return 0;
    for (const text_line *line = p->lines; line < p->lines + p->line_count; line++)
        if (line->start >= from)
            p->lines[count++] = (text_line){text + (line->start - from), line->length, line->width};
    p->line_count = count;
    return kept;
}

static size_t carried_offset(size_t offset, size_t dropped, size_t carried) {
    return offset < dropped ? 0 : offset - dropped < carried ? offset - dropped : carried;
}

void widget_set_spans(element *e, const text_span *passages, size_t count) {
    if (!e || shows_passages(e, passages, count)) return;
    text_run *runs = memory_allocate(count + 1, sizeof *runs);
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        const text_span *p = &passages[i];
        runs[i] = (text_run){.start = text.size, .ink = p->ink, .accent = p->accent, .key = p->key};
        buffer_add(&text, p->text, passage_length(p));
        runs[i].end = text.size;
        if (p->link) runs[i].link = memory_copy_text(p->link);
    }
    buffer_add_u8(&text, 0);
    size_t keep_at_top = place_being_read(e, runs, count);
    size_t carried = carry_lines_over(e, (char *)text.data, text.size - 1, count ? passages->key : 0);
    prose before = e->prose;
    selection selected = e->selection;
    prose_replace(e, (char *)text.data);
    e->prose.runs = runs;
    e->prose.run_count = count;
    e->prose.keep_at_top = keep_at_top;
    if (!carried) return;
    e->prose.wrapped_in = before.wrapped_in;
    e->prose.wrapped_to = carried;
    e->prose.line_count = before.line_count;
    size_t dropped = before.wrapped_to - carried;
    e->selection.caret = carried_offset(selected.caret, dropped, carried);
    e->selection.anchor = carried_offset(selected.anchor, dropped, carried);
}
