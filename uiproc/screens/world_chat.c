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
static passage *add_line(passage *out, const chat_line *line) {
    passage plain = {.ink = INKS[line->kind], .key = line->number};
    size_t at = 0, length = strlen(line->text);
    while (length && line->text[length - 1] == '\n') length--;
    EACH (const chat_link, link, line->links) {
        size_t end = (size_t)link->start + link->length;
        if (link->start < at || end > length || !link->length) continue;
        if (!starts_character(line->text, link->start) || !starts_character(line->text, end)) continue;
        if (link->start > at)
            *out++ = (passage){line->text + at, link->start - at, plain.ink, .key = plain.key};
        *out++ = (passage){line->text + link->start, link->length, .link = link->name, .key = plain.key};
        at = end;
    }
    if (length > at) *out++ = (passage){line->text + at, length - at, plain.ink, .key = plain.key};
    *out++ = (passage){"\n", .key = plain.key};
    return out;
}

static void show_log(frame *f, element *log) {
    const app_state *s = f->state;
    size_t most = 1;
    for (size_t i = 0; i < s->chat.count; i++) most += 2 + 2 * s->chat.rows[i]->links.count;
    passage *passages = arena_take(f->memory, most, sizeof *passages), *end = passages;
    for (size_t i = 0; i < s->chat.count; i++) end = add_line(end, s->chat.rows[i]);
    set_passages(log, passages, (size_t)(end - passages));
}

static bool is_ascii(uint32_t code) { return code < 0x7F; }

static void start_typing(element *entry, const char *text) {
    set_text(entry, text);
    give_focus(entry);
    move_caret_to_end(entry);
}

static void say(frame *f, element *entry, chat_box *own) {
    const char *text = text_of(entry);
    send_command(f, command_of(say, .text = text));
    if (own->said_count == CHAT_RECALL) free(own->said[--own->said_count]);
    memmove(own->said + 1, own->said, own->said_count++ * sizeof *own->said);
    own->said[0] = copy_text(text);
    own->recalled = 0;
    set_text(entry, "");
}

static void recall(frame *f, element *entry, chat_box *own) {
    if (took_key(f, KEY_UP, 0) && own->recalled < own->said_count)
        own->recalled++;
    else if (took_key(f, KEY_DOWN, 0) && own->recalled)
        own->recalled--;
    else
        return;
    set_text(entry, own->recalled ? own->said[own->recalled - 1] : "");
}

static void run_entry(frame *f, element *entry, chat_box *own) {
    set_entry_rules(entry, (entry_rules){is_ascii, LONGEST_LINE});
    if (rejected(entry))
        notify(f, true, "ACE misreads accents and other letters outside ASCII, so they are left out.");
    if (overflowed(entry)) notify(f, true, "A line of chat holds at most %d characters.", LONGEST_LINE);
    if (!has_focus(entry)) {
        if (f->key.kind == INPUT_TEXT && (f->key.character == '@' || f->key.character == '/') &&
            !*text_of(entry))
            start_typing(entry, "@");
        else if (took_key(f, KEY_ENTER, 0))
            start_typing(entry, text_of(entry));
        return;
    }
    recall(f, entry, own);
    if (submitted(entry) && text_of(entry)[strspn(text_of(entry), " ")])
        say(f, entry, own);
    else if (submitted(entry) || took_key(f, KEY_ESCAPE, 0))
        drop_focus(entry);
}

void run_chat(frame *f, element *root, chat_box *own) {
    element *log = find(root, CHAT_LOG), *entry = find(root, CHAT_ENTRY);
    // As in retail (0x004CCE10). The link is read first, because new lines move it.
    const char *name = clicked_link(log);
    if (name) start_typing(entry, arena_format(f->memory, "@tell %s, ", name));

    if (f->opened || own->version != f->state->versions[PART_chat]) show_log(f, log);
    own->version = f->state->versions[PART_chat];
    set_empty_state(find(root, CHAT_NONE), !f->state->chat.count, "What people say will appear here.");
    if (took_key(f, KEY_PAGE_UP, 0)) scroll_pages(log, -1);
    if (took_key(f, KEY_PAGE_DOWN, 0)) scroll_pages(log, 1);
    run_entry(f, entry, own);
}

void chat_box_free(chat_box *own) {
    for (size_t i = 0; i < own->said_count; i++) free(own->said[i]);
}
