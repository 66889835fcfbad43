#include "uiproc/panels/chat_entry.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "proto/bus/typed_text.h"
#include "uiproc/panels/chat_style.h"
#include "uiproc/screens/controller/present.h"

enum { HISTORY_LIMIT = 100 };
enum { COUNT_SHOWN_FROM = 50 };       // characters left
enum { ENTRY_LIMIT = 2 * SAY_LIMIT }; // so that a paste which is too long can be shortened by hand

static bool is_command(const char *text) {
    text += strspn(text, " ");
    return text[0] == '/' || text[0] == '@';
}

void chat_entry_start_typing(frame *f, element *root, const char *text) {
    element *entry = frame_find(f, root, CHAT_ENTRY);
    widget_set_text(entry, text);
    widget_give_focus(entry);
    widget_move_caret_to_end(entry);
}

static void remember(chat_entry *self, const char *text) {
    self->recalled = 0;
    bool repeats = self->history.count && strcmp(self->history.items[0], text) == 0;
    if (repeats || typed_text_password_arguments(text)) return;
    vector_insert(&self->history, 0, memory_copy_text(text));
    if (self->history.count <= HISTORY_LIMIT) return;
    free(self->history.items[HISTORY_LIMIT]);
    self->history.count = HISTORY_LIMIT;
}

// Speech that its channel cannot carry stays in the entry, to be mended.
static void submit(frame *f, element *entry, chat_entry *self, chat_tab tab) {
    const char *text = widget_text(entry);
    failure why;
    if (!is_command(text) && !chat_channel_check_text(chat_tab_channel(tab), text, &why)) {
        frame_notify(f, true, "%s", present_sentence(f, why.text));
        return;
    }
    frame_send(f, command_of(say, .text = text, .tab = tab));
    remember(self, text);
    widget_set_text(entry, "");
}

static void run_history(frame *f, element *entry, chat_entry *self) {
    if (frame_take_key(f, KEY_UP, 0) && self->recalled < self->history.count) {
        if (!self->recalled) {
            free(self->draft);
            self->draft = memory_copy_text(widget_text(entry));
        }
        self->recalled++;
    } else if (frame_take_key(f, KEY_DOWN, 0) && self->recalled) {
        self->recalled--;
    } else {
        return;
    }
    widget_set_text(entry, self->recalled ? self->history.items[self->recalled - 1] : self->draft);
}

static const char *target_of(frame *f, chat_tab tab) {
    const char *partner = f->state->chat_view->partner;
    if (tab == CHAT_TAB_TELLS) return partner[0] ? arena_format(f->memory, "To %s", partner) : "Tell";
    return chat_tab_channel(tab) == CHAT_CHANNEL_LOCAL ? "Say" : chat_tab_title(tab);
}

static const char *hint_of(const app_state *s, chat_tab tab) {
    if (tab == CHAT_TAB_TELLS && !s->chat_view->partner[0]) return "Begin with /tell NAME, TEXT";
    if (!chat_tab_is_usable(s, tab)) return "You are no longer in this channel";
    return "Press Enter to speak. /help lists the commands";
}

// Where the line will go, and how much room is left once that is little.
static void show_target(frame *f, element *root, const char *text, chat_tab tab) {
    element *target = frame_find(f, root, CHAT_TARGET);
    element *left = frame_find(f, root, CHAT_ROOM_LEFT);
    chat_channel channel = chat_tab_channel(tab);
    widget_set_text(target, is_command(text) ? "Command" : target_of(f, tab));
    widget_set_ink(target, is_command(text) ? COLOR_DIM : chat_style_channel_color(channel));
    long room = (long)chat_channel_limit(channel) - (long)text_utf16_length(text);
    widget_set_visible(left, !is_command(text) && room <= COUNT_SHOWN_FROM);
    widget_set_textf(left, "%ld", room);
    widget_set_ink(left, room < 0 ? COLOR_BAD : 0);
}

static void run_keys(frame *f, element *root, chat_entry *self, chat_tab tab) {
    element *entry = frame_find(f, root, CHAT_ENTRY);
    const char *text = widget_text(entry);
    if (!widget_has_focus(entry)) {
        const char typed[] = {(char)f->key.character, 0};
        if (f->key.kind == INPUT_TEXT && (f->key.character == '@' || f->key.character == '/') && !text[0])
            chat_entry_start_typing(f, root, typed);
        else if (frame_take_key(f, KEY_ENTER, 0))
            chat_entry_start_typing(f, root, text);
        return;
    }
    bool blank = text[strspn(text, " ")] == '\0';
    if (widget_submitted(entry) && !blank)
        submit(f, entry, self, tab);
    else if (widget_submitted(entry) || frame_take_key(f, KEY_ESCAPE, 0))
        widget_drop_focus(entry);
    else
        run_history(f, entry, self);
}

void chat_entry_run(frame *f, element *root, chat_entry *self, chat_tab tab) {
    element *entry = frame_find(f, root, CHAT_ENTRY);
    widget_set_entry_rules(entry, (entry_rules){.max_characters = ENTRY_LIMIT});
    if (widget_overflowed(entry))
        frame_notify(f, true, "A line of chat holds at most %zu characters.",
                     chat_channel_limit(chat_tab_channel(tab)));
    run_keys(f, root, self, tab);
    element_edit(entry)->placeholder = hint_of(f->state, tab);
    show_target(f, root, widget_text(entry), tab);
}

void chat_entry_free(chat_entry *self) {
    for (size_t i = 0; i < self->history.count; i++) free(self->history.items[i]);
    vector_free(&self->history);
    free(self->draft);
}
