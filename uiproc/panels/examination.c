// The panel that shows what examining an object told.
#include "common/rules/examine_text.h"
#include "uiproc/panels/object_list.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/passing_panel.h"

enum { LONGEST_FACT = 30 }; // bytes of a label and its text; a longer line is prose

typedef struct {
    arena memory;
    VECTOR(examine_line) facts;
    uint64_t version; // of the examination that is shown
    seconds opened_at;
} examination_data;

static bool is_fact(const examine_line *line) {
    return *line->label && strlen(line->label) + strlen(line->text) <= LONGEST_FACT &&
           !strchr(line->text, '\n');
}

static const char *why_blank(const examination_state *examined) {
    if (*examined->error) return examined->error;
    return examined->deadline != 0 ? "Examining…" : "There is nothing more to learn about it.";
}

static void describe(frame *f, element *prose, examination_data *self) {
    arena_reset(&self->memory);
    self->facts.count = 0;
    examine_lines lines = examine_describe(f->state->examination, skin_data(f->skin), &self->memory);
    VECTOR(text_span) spans = {0};
    EACH (const examine_line, line, lines) {
        if (is_fact(line)) {
            vector_push(&self->facts, *line);
            continue;
        }
        if (spans.count) vector_push(&spans, (text_span){.text = "\n\n"});
        if (*line->label)
            vector_push(&spans,
                        (text_span){.text = arena_format(f->memory, "%s: ", line->label), .accent = true});
        vector_push(&spans, (text_span){.text = line->text});
    }
    if (!lines.count) vector_push(&spans, (text_span){.text = why_blank(f->state->examination)});
    widget_set_spans(prose, spans.items, spans.count);
    widget_set_visible(prose, spans.count);
    widget_scroll_pages(prose, -INFINITY);
    vector_free(&spans);
}

static void dismiss(frame *f) { frame_send(f, command_of(examine, .id = 0)); }

// It leaves the focus in the list that the object was chosen from, for examining the next.
static void run(frame *f, element *root, void *data) {
    examination_data *self = data;
    const examination_state *examined = f->state->examination;
    element *facts = frame_find(f, root, EXAMINATION_FACTS);
    if (f->opened || self->version != f->state->versions[PART_examination])
        describe(f, frame_find(f, root, EXAMINATION_PROSE), self);
    self->version = f->state->versions[PART_examination];
    object_list_show_icon(f, frame_find(f, root, ITEM_ICON), &examined->object);
    widget_set_text(frame_find(f, root, EXAMINATION_NAME), examined->object.name);
    widget_set_text(frame_find(f, root, EXAMINATION_KIND), object_list_category(f, &examined->object));
    widget_set_visible(facts, self->facts.count);
    widget_set_rows(facts, self->facts.count, NULL);
    EACH_ROW(row, facts) {
        const examine_line *fact = &self->facts.items[widget_row_index(row)];
        widget_set_text(frame_find(f, row, FACT_LABEL), fact->label);
        widget_set_text(frame_find(f, row, FACT_VALUE), fact->text);
    }
    if (passing_panel_run(f, examined->opened_at, &self->opened_at, NULL)) dismiss(f);
}

static void release(void *data) {
    examination_data *self = data;
    vector_free(&self->facts);
    arena_free(&self->memory);
}

static seconds opened_at(const app_state *s) { return s->examination->opened_at; }

const panel_desc examination_panel = {
    .controller = {.size = sizeof(examination_data), .run = run, .release = release},
    .title = "Examine",
    .icon = ICON_INFO,
    IN_THE_MIDDLE,
    .order = 1,
    .height = 60,
    .opened_at = opened_at,
    .dismiss = dismiss,
};
