// The chat panel: the log, with names to click, and the entry line.
#include <stdlib.h>

#include "common/base/vector.h"
#include "proto/bus/typed_text.h"
#include "uiproc/panels/panel.h"
#include "uiproc/skin/theme.h"

enum { HISTORY_LIMIT = 32 };

typedef struct {
    uint64_t version;       // of the chat that the log shows
    VECTOR(char *) history; // the lines sent, the latest first
    size_t recalled;        // how far back the entry's line is from: 0 for a new one, 1 for the latest
} chat_view;

typedef VECTOR(text_span) span_list;

static color color_of(chat_kind kind) {
    switch (kind) {
    case CHAT_SPEECH: return COLOR_TEXT;
    case CHAT_TELL: return COLOR_GOLD_LIGHT;
    case CHAT_EMOTE: return COLOR_ARCANE;
    case CHAT_SUCCESS:
    case CHAT_POPUP: return COLOR_GOOD;
    case CHAT_ERROR: return COLOR_BAD;
    case CHAT_NOTICE:
    case CHAT_SYSTEM: break;
    }
    return COLOR_DIM;
}

static bool is_utf8_boundary(const char *text, size_t at) { return (text[at] & 0xC0) != 0x80; }

// Adds the bytes of a line from `start` to `end`, if there are any. `link` may be NULL.
static void add_span(span_list *spans, const chat_line *line, size_t start, size_t end, const char *link) {
    if (start >= end) return;
    vector_push(spans, (text_span){.text = line->text + start,
                                   .length = end - start,
                                   .ink = link ? 0 : color_of(line->kind),
                                   .link = link,
                                   .key = line->number});
}

static void add_line(span_list *spans, const chat_line *line, bool with_links) {
    size_t at = 0, length = strlen(line->text);
    while (length && line->text[length - 1] == '\n') length--;
    EACH (const chat_link, link, line->links) {
        size_t end = (size_t)link->start + link->length;
        if (!with_links || link->start < at || end > length || !link->length) continue;
        if (!is_utf8_boundary(line->text, link->start) || !is_utf8_boundary(line->text, end)) continue;
        add_span(spans, line, at, link->start, NULL);
        add_span(spans, line, link->start, end, link->name);
        at = end;
    }
    add_span(spans, line, at, length, NULL);
    vector_push(spans, (text_span){.text = "\n", .key = line->number});
}

static void show_log(frame *f, element *log) {
    const app_state *s = f->state;
    span_list spans = {0};
    vector_reserve(&spans, 2 * s->chat.count);
    for (size_t i = 0; i < s->chat.count; i++) add_line(&spans, s->chat.rows[i], !frame_is_watching(f));
    widget_set_spans(log, spans.items, spans.count);
    vector_free(&spans);
}

static bool is_ascii(uint32_t code) { return code < 0x7F; }

static void start_typing(element *entry, const char *text) {
    widget_set_text(entry, text);
    widget_give_focus(entry);
    widget_move_caret_to_end(entry);
}

static void say(frame *f, element *entry, chat_view *self) {
    const char *text = widget_text(entry);
    frame_send(f, command_of(say, .text = text));
    vector_insert(&self->history, 0, memory_copy_text(text));
    if (self->history.count > HISTORY_LIMIT) {
        free(self->history.items[HISTORY_LIMIT]);
        self->history.count = HISTORY_LIMIT;
    }
    self->recalled = 0;
    widget_set_text(entry, "");
}

static void run_history(frame *f, element *entry, chat_view *self) {
    if (frame_take_key(f, KEY_UP, 0) && self->recalled < self->history.count)
        self->recalled++;
    else if (frame_take_key(f, KEY_DOWN, 0) && self->recalled)
        self->recalled--;
    else
        return;
    widget_set_text(entry, self->recalled ? self->history.items[self->recalled - 1] : "");
}

static void run_entry(frame *f, element *entry, chat_view *self) {
    widget_set_entry_rules(entry, (entry_rules){.accepts = is_ascii, .max_characters = SAY_LIMIT});
    if (widget_rejected(entry))
        frame_notify(f, true, "ACE misreads accents and other letters outside ASCII, so they are left out.");
    if (widget_overflowed(entry))
        frame_notify(f, true, "A line of chat holds at most %d characters.", SAY_LIMIT);
    if (!widget_has_focus(entry)) {
        if (f->key.kind == INPUT_TEXT && (f->key.character == '@' || f->key.character == '/') &&
            !*widget_text(entry))
            start_typing(entry, "@");
        else if (frame_take_key(f, KEY_ENTER, 0))
            start_typing(entry, widget_text(entry));
        return;
    }
    run_history(f, entry, self);
    bool blank = widget_text(entry)[strspn(widget_text(entry), " ")] == '\0';
    if (widget_submitted(entry) && !blank)
        say(f, entry, self);
    else if (widget_submitted(entry) || frame_take_key(f, KEY_ESCAPE, 0))
        widget_drop_focus(entry);
}

// A watched game answers for itself, so its question is a line here and not a dialog.
static const char *watched_question(frame *f) {
    const question_state *question = f->state->question;
    if (!frame_is_watching(f) || !question->open) return "";
    return arena_format(f->memory, "Answer in the game: %s", question->text);
}

static void run(frame *f, element *root, void *data) {
    chat_view *self = data;
    element *log = frame_find(f, root, CHAT_LOG), *entry = frame_find(f, root, CHAT_ENTRY);
    // Clicking a name starts a tell, as in retail (0x004CCE10). The link is read first, because new lines
    // move it.
    const char *name = widget_clicked_link(log);
    if (name) start_typing(entry, arena_format(f->memory, "@tell %s, ", name));

    if (f->opened || self->version != f->state->versions[PART_chat]) show_log(f, log);
    self->version = f->state->versions[PART_chat];
    present_empty_state(frame_find(f, root, CHAT_NONE), !f->state->chat.count,
                        "What people say will appear here.");
    if (frame_take_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(log, -1);
    if (frame_take_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(log, 1);
    present_text_or_hide(frame_find(f, root, CHAT_QUESTION), watched_question(f));
    widget_set_visible(entry, !frame_is_watching(f));
    if (!frame_is_watching(f)) run_entry(f, entry, self);
}

static void release(void *data) {
    chat_view *self = data;
    for (size_t i = 0; i < self->history.count; i++) free(self->history.items[i]);
    vector_free(&self->history);
}

const panel_desc chat_panel = {
    .controller = {.size = sizeof(chat_view), .run = run, .release = release},
    .title = "Chat",
    .icon = ICON_CHAT,
    IN_THE_MIDDLE,
    .order = 2,
    .height = 40,
};
