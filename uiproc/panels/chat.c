// The chat panel: its tabs, and the log with names to click.
#include <time.h>

#include "common/rules/chat_channels.h"
#include "common/rules/place_text.h"
#include "uiproc/panels/chat_entry.h"
#include "uiproc/panels/chat_style.h"
#include "uiproc/panels/panel.h"

enum { MOST_UNREAD_SHOWN = 99 };
enum { LETTER_WIDTH = 7, TAB_MARGIN = 14, BADGE_WIDTH = 24 }; // about, for telling which titles fit

typedef enum { TITLES_WHOLE, TITLES_SHORT, TITLES_INITIALS } title_form;

_Static_assert(CHAT_SHOW_OLTHOI - CHAT_SHOW_ALL == CHAT_TAB_OLTHOI, "a button for each tab");

typedef struct {
    chat_tab tab;     // what the log shows
    uint64_t version; // of the chat
    bool has_lines[CHAT_TABS];
    seconds boot_time; // Unix time less the frame's clock; kept, so that no line's time flickers
    chat_entry entry;
} chat_panel_data;

typedef struct {
    VECTOR(text_span) spans;
    arena *memory;
    chat_tab tab;
    bool with_links;
    seconds boot_time;
    time_t minute;
    const char *minute_text;
} log_builder;

static void add_time(log_builder *log, const chat_line *line) {
    if (line->arrived == 0) return;
    time_t minute = (time_t)floor((log->boot_time + line->arrived) / 60) * 60;
    if (!log->minute_text || minute != log->minute) {
        struct tm local = {0};
        localtime_r(&minute, &local);
        log->minute = minute;
        log->minute_text = arena_format(log->memory, "%02d:%02d  ", local.tm_hour, local.tm_min);
    }
    vector_push(&log->spans, (text_span){.text = log->minute_text, .ink = COLOR_FAINT, .key = line->number});
}

// A channel's own tab need not name it on every line.
static size_t label_length(chat_tab tab, const chat_line *line) {
    const char *label = chat_channel_describe(line->channel)->label;
    if (!label || line->channel != chat_tab_channel(tab) || line->text[0] != '[') return 0;
    size_t length = strlen(label);
    bool labelled =
        strncmp(line->text + 1, label, length) == 0 && strncmp(line->text + 1 + length, "] ", 2) == 0;
    return labelled ? length + strlen("[] ") : 0;
}

static bool is_utf8_boundary(const char *text, size_t at) { return (text[at] & 0xC0) != 0x80; }

// Adds the bytes of a line from `start` to `end`, if there are any. `link` may be NULL.
static void add_span(log_builder *log, const chat_line *line, size_t start, size_t end, const char *link) {
    if (start >= end) return;
    vector_push(&log->spans, (text_span){.text = line->text + start,
                                         .length = end - start,
                                         .ink = link ? 0 : chat_style_line_color(line),
                                         .link = link,
                                         .key = line->number});
}

// The same for text with no name in it, whose map coordinates become links.
static void add_words(log_builder *log, const chat_line *line, size_t start, size_t end) {
    while (start < end) {
        size_t length;
        const char *found = place_text_find(line->text + start, end - start, &length);
        if (!found) break;
        size_t at = (size_t)(found - line->text);
        add_span(log, line, start, at, NULL);
        add_span(log, line, at, at + length, arena_text(log->memory, found, length));
        start = at + length;
    }
    add_span(log, line, start, end, NULL);
}

static void add_line(log_builder *log, const chat_line *line) {
    size_t at = label_length(log->tab, line);
    size_t length = strlen(line->text);
    while (length && line->text[length - 1] == '\n') length--;
    add_time(log, line);
    EACH (const chat_link, link, line->links) {
        size_t end = (size_t)link->start + link->length;
        if (!log->with_links || link->start < at || end > length || !link->length) continue;
        if (!is_utf8_boundary(line->text, link->start) || !is_utf8_boundary(line->text, end)) continue;
        add_words(log, line, at, link->start);
        add_span(log, line, link->start, end, link->name);
        at = end;
    }
    add_words(log, line, at, length);
    vector_push(&log->spans, (text_span){.text = "\n", .key = line->number});
}

static void show_log(frame *f, element *view, chat_panel_data *self) {
    const app_state *s = f->state;
    seconds boot_time = clock_boot_time();
    if (fabs(boot_time - self->boot_time) > 1) self->boot_time = boot_time;
    log_builder log = {.memory = f->memory,
                       .tab = self->tab,
                       .with_links = !frame_is_watching(f),
                       .boot_time = self->boot_time};
    memset(self->has_lines, 0, sizeof self->has_lines);
    for (size_t i = 0; i < s->chat.count; i++) {
        const chat_line *line = s->chat.rows[i];
        self->has_lines[chat_channel_describe(line->channel)->tab] = true;
        if (chat_tab_shows(self->tab, line)) add_line(&log, line);
    }
    self->has_lines[self->tab] = log.spans.count;
    widget_set_spans(view, log.spans.items, log.spans.count);
    vector_free(&log.spans);
}

static const char *empty_text(chat_tab tab) {
    if (tab == CHAT_TAB_TELLS) return "Tells to and from other players will appear here.";
    return chat_tab_channel(tab) == CHAT_CHANNEL_LOCAL ? "What people say will appear here."
                                                       : "Nobody has spoken here yet.";
}

// A name starts a tell, as in retail (0x004CCE10), and coordinates show on the map.
static void follow_link(frame *f, element *root, const char *link) {
    typed_place typed;
    if (!place_text_parse(link, &typed, NULL)) {
        chat_entry_start_typing(f, root, arena_format(f->memory, "/tell %s, ", link));
        return;
    }
    frame_send(f, command_of(show_on_map, .mark = place_text_mark(&typed, f->memory)));
    frame_send(f, command_of(place_panel, .name = "map"));
}

static void run_log(frame *f, element *root, chat_panel_data *self) {
    element *log = frame_find(f, root, CHAT_LOG);
    // The link is read first, because new lines move it.
    const char *name = widget_clicked_link(log);
    if (name) follow_link(f, root, name);

    bool turned = self->tab != f->state->chat_view->tab;
    self->tab = f->state->chat_view->tab;
    if (turned) widget_scroll_pages(log, INFINITY);
    if (f->opened || turned || self->version != f->state->versions[PART_chat]) show_log(f, log, self);
    self->version = f->state->versions[PART_chat];
    present_empty_state(frame_find(f, root, CHAT_NONE), !self->has_lines[self->tab], empty_text(self->tab));
    if (frame_take_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(log, -1);
    if (frame_take_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(log, 1);
}

static const char *title_of(chat_tab tab, title_form form) {
    static const char *const shorter[CHAT_TABS][2] = {
        [CHAT_TAB_ALL] = {"All", "All"},        [CHAT_TAB_LOCAL] = {"Local", "L"},
        [CHAT_TAB_TELLS] = {"Tells", "T"},      [CHAT_TAB_FELLOWSHIP] = {"Fellow", "F"},
        [CHAT_TAB_ALLEGIANCE] = {"Alleg", "A"}, [CHAT_TAB_GENERAL] = {"Gen", "G"},
        [CHAT_TAB_TRADE] = {"Trade", "Tr"},     [CHAT_TAB_LFG] = {"LFG", "LF"},
        [CHAT_TAB_ROLEPLAY] = {"RP", "RP"},     [CHAT_TAB_SOCIETY] = {"Soc", "S"},
        [CHAT_TAB_OLTHOI] = {"Olthoi", "O"}};
    return form == TITLES_WHOLE ? chat_tab_title(tab) : shorter[tab][form - TITLES_SHORT];
}

static title_form form_that_fits(const app_state *s, const chat_tab *tabs, size_t count, float room) {
    for (title_form form = TITLES_WHOLE; form < TITLES_INITIALS; form++) {
        size_t width = 0;
        for (size_t i = 0; i < count; i++)
            width += strlen(title_of(tabs[i], form)) * LETTER_WIDTH + TAB_MARGIN +
                     (s->chat_view->unread[tabs[i]] ? BADGE_WIDTH : 0);
        if ((float)width <= room) return form;
    }
    return TITLES_INITIALS;
}

static void show_tab(frame *f, element *button, chat_tab tab, title_form form) {
    uint32_t unread = f->state->chat_view->unread[tab];
    element *badge = frame_find(f, button, CHAT_TAB_UNREAD);
    widget_set_text(frame_find(f, button, CHAT_TAB_TITLE), title_of(tab, form));
    widget_set_tooltip(button, form == TITLES_WHOLE ? "" : chat_tab_title(tab));
    widget_set_selected(button, tab == f->state->chat_view->tab);
    widget_set_visible(badge, unread);
    widget_set_fill(badge, chat_style_channel_color(chat_tab_channel(tab)));
    widget_set_textf(badge, "%u", unread < MOST_UNREAD_SHOWN ? unread : MOST_UNREAD_SHOWN);
    if (widget_clicked(button)) frame_send(f, command_of(open_chat_tab, .tab = tab));
}

// A tab is there while the character can speak in it, or it has something to read.
static void run_tabs(frame *f, element *root, const chat_panel_data *self) {
    chat_tab tabs[CHAT_TABS];
    size_t count = 0;
    size_t open = 0;
    for (chat_tab tab = 0; tab < (chat_tab)CHAT_TABS; tab++) {
        bool present = tab == self->tab || self->has_lines[tab] || chat_tab_is_usable(f->state, tab);
        widget_set_visible(frame_find(f, root, CHAT_SHOW_ALL + tab), present);
        if (tab == self->tab) open = count;
        if (!present) continue;
        tabs[count] = tab;
        count++;
    }
    title_form form = form_that_fits(f->state, tabs, count, widget_room(frame_find(f, root, CHAT_TAB_ROW)).w);
    for (size_t i = 0; i < count; i++)
        show_tab(f, frame_find(f, root, CHAT_SHOW_ALL + tabs[i]), tabs[i], form);
    if (frame_take_key(f, KEY_PAGE_UP, MODIFIER_CONTROL))
        frame_send(f, command_of(open_chat_tab, .tab = tabs[open ? open - 1 : count - 1]));
    if (frame_take_key(f, KEY_PAGE_DOWN, MODIFIER_CONTROL))
        frame_send(f, command_of(open_chat_tab, .tab = tabs[open + 1 < count ? open + 1 : 0]));
}

// A watched game answers for itself, so its question is a line here and not a dialog.
static const char *watched_question(frame *f) {
    const question_state *question = f->state->question;
    if (!frame_is_watching(f) || !question->open) return "";
    return arena_format(f->memory, "Answer in the game: %s", question->text);
}

static void run(frame *f, element *root, void *data) {
    chat_panel_data *self = data;
    run_log(f, root, self);
    run_tabs(f, root, self);
    present_text_or_hide(frame_find(f, root, CHAT_QUESTION), watched_question(f));
    widget_set_visible(frame_find(f, root, CHAT_ENTRY_ROW), !frame_is_watching(f));
    if (!frame_is_watching(f)) chat_entry_run(f, root, &self->entry, self->tab);
}

static void release(void *data) { chat_entry_free(&((chat_panel_data *)data)->entry); }

const panel_desc chat_panel = {
    .controller = {.size = sizeof(chat_panel_data), .run = run, .release = release},
    .title = "Chat",
    .icon = ICON_CHAT,
    IN_THE_MIDDLE,
    .order = 2,
    .height = 40,
};
