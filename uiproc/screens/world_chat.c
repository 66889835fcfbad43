// Chat: the log, with names to click, and the entry line.
#include <stdlib.h>

#include "uiproc/screens/parts.h"
#include "uiproc/screens/world.h"
#include "uiproc/skin/theme.h"

enum { LONGEST_LINE = 400 };

static const color INKS[] = {
    [CHAT_SYSTEM] = COLOR_DIM,   [CHAT_SPEECH] = COLOR_TEXT, [CHAT_TELL] = COLOR_GOLD_LIGHT,
    [CHAT_EMOTE] = COLOR_ARCANE, [CHAT_POPUP] = COLOR_GOOD,  [CHAT_ERROR] = COLOR_BAD};

static bool starts_character(const char *text, size_t at) { return (text[at] & 0xC0) != 0x80; }

// Appends a line's passages at `out`, and returns their end.
static text_span *add_line(text_span *out, const chat_line *line) {
    text_span plain = {.ink = INKS[line->kind], .key = line->number};
    size_t at = 0, length = strlen(line->text);
    while (length && line->text[length - 1] == '\n') length--;
    EACH (const chat_link, link, line->links) {
        size_t end = (size_t)link->start + link->length;
        if (link->start < at || end > length || !link->length) continue;
        if (!starts_character(line->text, link->start) || !starts_character(line->text, end)) continue;
        if (link->start > at)
            *out++ = (text_span){line->text + at, link->start - at, plain.ink, .key = plain.key};
        *out++ = (text_span){line->text + link->start, link->length, .link = link->name, .key = plain.key};
        at = end;
    }
    if (length > at) *out++ = (text_span){line->text + at, length - at, plain.ink, .key = plain.key};
    *out++ = (text_span){"\n", .key = plain.key};
    return out;
}

static void show_log(frame *f, element *log) {
    const app_state *s = f->state;
    size_t most = 1;
    for (size_t i = 0; i < s->chat.count; i++) most += 2 + 2 * s->chat.rows[i]->links.count;
    text_span *passages = arena_take(f->memory, most, sizeof *passages), *end = passages;
    for (size_t i = 0; i < s->chat.count; i++) end = add_line(end, s->chat.rows[i]);
    widget_set_spans(log, passages, (size_t)(end - passages));
}

static bool is_ascii(uint32_t code) { return code < 0x7F; }

static void start_typing(element *entry, const char *text) {
    widget_set_text(entry, text);
    widget_give_focus(entry);
    widget_move_caret_to_end(entry);
}

static void say(frame *f, element *entry, chat_box *own) {
    const char *text = widget_text(entry);
    send_command(f, command_of(say, .text = text));
    if (own->said_count == CHAT_RECALL) free(own->said[--own->said_count]);
    memmove(own->said + 1, own->said, own->said_count++ * sizeof *own->said);
    own->said[0] = memory_copy_text(text);
    own->recalled = 0;
    widget_set_text(entry, "");
}

static void recall(frame *f, element *entry, chat_box *own) {
    if (took_key(f, KEY_UP, 0) && own->recalled < own->said_count)
        own->recalled++;
    else if (took_key(f, KEY_DOWN, 0) && own->recalled)
        own->recalled--;
    else
        return;
    widget_set_text(entry, own->recalled ? own->said[own->recalled - 1] : "");
}

static void run_entry(frame *f, element *entry, chat_box *own) {
    widget_set_entry_rules(entry, (entry_rules){is_ascii, LONGEST_LINE});
    if (widget_rejected(entry))
        notify(f, true, "ACE misreads accents and other letters outside ASCII, so they are left out.");
    if (widget_overflowed(entry))
        notify(f, true, "A line of chat holds at most %d characters.", LONGEST_LINE);
    if (!widget_has_focus(entry)) {
        if (f->key.kind == INPUT_TEXT && (f->key.character == '@' || f->key.character == '/') &&
            !*widget_text(entry))
            start_typing(entry, "@");
        else if (took_key(f, KEY_ENTER, 0))
            start_typing(entry, widget_text(entry));
        return;
    }
    recall(f, entry, own);
    if (widget_submitted(entry) && widget_text(entry)[strspn(widget_text(entry), " ")])
        say(f, entry, own);
    else if (widget_submitted(entry) || took_key(f, KEY_ESCAPE, 0))
        widget_drop_focus(entry);
}

void run_chat(frame *f, element *root, chat_box *own) {
    element *log = element_find(root, CHAT_LOG), *entry = element_find(root, CHAT_ENTRY);
    // As in retail (0x004CCE10). The link is read first, because new lines move it.
    const char *name = widget_clicked_link(log);
    if (name) start_typing(entry, arena_format(f->memory, "@tell %s, ", name));

    if (f->opened || own->version != f->state->versions[PART_chat]) show_log(f, log);
    own->version = f->state->versions[PART_chat];
    set_empty_state(element_find(root, CHAT_NONE), !f->state->chat.count,
                    "What people say will appear here.");
    if (took_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(log, -1);
    if (took_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(log, 1);
    run_entry(f, entry, own);
}

void chat_box_free(chat_box *own) {
    for (size_t i = 0; i < own->said_count; i++) free(own->said[i]);
}
