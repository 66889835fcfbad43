// The panel that shows a letter, a book or a sign, a page at a time.
#include "proto/bus/codes.h"
#include "uiproc/panels/object_list.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/passing_panel.h"

typedef struct {
    uint64_t version; // of the reading that is shown
    seconds opened_at;
} reading_data;

static const world_object PLAIN_BOOK = {.name = "", .description = OBJECT_DESCRIPTION_BOOK};

// The inscription heads the first page.
static void show_page(frame *f, element *root) {
    const reading_state *book = f->state->reading;
    const book_page *page = book->page < book->pages.count ? &book->pages.items[book->page] : NULL;
    const char *author = page && *page->author ? page->author : book->scribe;
    const char *words = page ? page->text : "";
    bool inscribed = book->page == 0 && *book->inscription;
    if (!*words && !inscribed)
        words = page && !page->included ? "This page has not been sent." : "Nothing is written here.";
    const text_span spans[] = {
        {.text = inscribed ? arena_format(f->memory, "%s\n\n", book->inscription) : "", .accent = true},
        {.text = words}};
    element *text = frame_find(f, root, READING_TEXT);
    widget_set_spans(text, spans, COUNT_OF(spans));
    widget_scroll_pages(text, -INFINITY);
    widget_set_text(frame_find(f, root, READING_TITLE), book->title);
    present_text_or_hide(frame_find(f, root, READING_AUTHOR),
                         *author ? arena_format(f->memory, "By %s", author) : "");
}

static void run_turn(frame *f, element *root, uint32_t button_id, int key, uint32_t page) {
    element *button = frame_find(f, root, button_id);
    bool exists = page < f->state->reading->pages.count;
    bool by_key = widget_has_focus(frame_find(f, root, READING_TEXT)) && frame_take_key(f, key, 0);
    widget_set_enabled(button, exists);
    if (exists && (by_key || widget_clicked(button))) frame_send(f, command_of(read_page, .page = page));
}

static void dismiss(frame *f) { frame_send(f, command_of(close_reading, 0)); }

static void run(frame *f, element *root, void *data) {
    reading_data *self = data;
    const reading_state *book = f->state->reading;
    const world_object *object = state_find(f->state, PART_objects, book->id);
    object_list_show_icon(f, frame_find(f, root, ITEM_ICON), object ? object : &PLAIN_BOOK);
    if (f->opened || self->version != f->state->versions[PART_reading]) show_page(f, root);
    self->version = f->state->versions[PART_reading];
    widget_set_visible(frame_find(f, root, READING_PAGES), book->pages.count > 1);
    widget_set_textf(frame_find(f, root, READING_NUMBER), "%u of %zu", book->page + 1, book->pages.count);
    run_turn(f, root, READING_BACK, KEY_LEFT, book->page - 1);
    run_turn(f, root, READING_FORWARD, KEY_RIGHT, book->page + 1);
    if (passing_panel_run(f, book->opened_at, &self->opened_at, frame_find(f, root, READING_TEXT)))
        dismiss(f);
}

static seconds opened_at(const app_state *s) { return s->reading->opened_at; }

const panel_desc reading_panel = {
    .controller = {.size = sizeof(reading_data), .run = run},
    .title = "Reading",
    .icon = ICON_BOOK,
    IN_THE_MIDDLE,
    .order = 1,
    .height = 60,
    .opened_at = opened_at,
    .dismiss = dismiss,
};
