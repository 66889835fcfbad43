// The switcher, which chooses among the relayed games and Arwic's own session.
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

enum { TABS = SWITCHER_TAB_5 - SWITCHER_TAB_1 + 1, NUMBERED_GAMES = 9 };
enum { ROOM_FOR_TABS = 780 }; // in the narrowest window

typedef struct {
    size_t first_tab; // the game on the leftmost tab
    bool list_open;
    size_t highlighted; // in the list
} switcher;

// The position of the game that is shown, or the count of games for Arwic's own session.
static size_t position_shown(const app_state *s) {
    size_t at = 0;
    while (at < s->relay->clients.count && s->relay->clients.items[at].session != s->connection->session)
        at++;
    return at;
}

static void select_position(frame *f, size_t at) {
    const relay_state *relay = f->state->relay;
    uint32_t id = at < relay->clients.count ? relay->clients.items[at].session : 0;
    frame_send(f, command_of(select_session, .id = id));
}

static const char *name_of(const relay_client *game) {
    if (*game->character) return game->character;
    return *game->account ? game->account : "New game";
}

static icon icon_of(const relay_client *game) {
    return game->phase == PHASE_WORLD ? ICON_PERSON : ICON_PORTAL;
}

static const char *describe(frame *f, const relay_client *game) {
    const char *where = present_game_phase(game->phase);
    return *game->account ? arena_format(f->memory, "%s, %s", game->account, where) : where;
}

void switcher_take_keys(frame *f) {
    size_t games = f->state->relay->clients.count, shown = position_shown(f->state);
    if (!games) return;
    if (frame_take_key(f, KEY_TAB, MODIFIER_CONTROL)) select_position(f, (shown + 1) % (games + 1));
    if (frame_take_key(f, KEY_TAB, MODIFIER_CONTROL | MODIFIER_SHIFT))
        select_position(f, (shown + games) % (games + 1));
    if (frame_take_key(f, '0', MODIFIER_CONTROL)) select_position(f, games);
    for (size_t i = 0; i < games && i < NUMBERED_GAMES; i++)
        if (frame_take_key(f, '1' + (int)i, MODIFIER_CONTROL)) select_position(f, i);
}

// Moves the tabs no further than it takes to have the game that is shown among them.
static void scroll_tabs(switcher *self, size_t shown, size_t games) {
    if (shown < self->first_tab) self->first_tab = shown;
    if (shown < games && shown >= self->first_tab + TABS) self->first_tab = shown + 1 - TABS;
    if (self->first_tab + TABS > games) self->first_tab = games > TABS ? games - TABS : 0;
}

static void run_tabs(frame *f, element *bar, switcher *self) {
    const relay_state *relay = f->state->relay;
    size_t shown = position_shown(f->state);
    scroll_tabs(self, shown, relay->clients.count);
    for (uint32_t i = 0; i < TABS; i++) {
        size_t at = self->first_tab + i;
        element *tab = frame_find(f, bar, SWITCHER_TAB_1 + i);
        widget_set_visible(tab, at < relay->clients.count);
        if (at >= relay->clients.count) continue;
        const relay_client *game = &relay->clients.items[at];
        const char *key = at < NUMBERED_GAMES ? arena_format(f->memory, " (Ctrl+%zu)", at + 1) : "";
        element_edit(tab)->max_width = floorf(ROOM_FOR_TABS / fminf((float)relay->clients.count, TABS));
        widget_set_text(tab, name_of(game));
        widget_set_icon(tab, icon_of(game));
        widget_set_tooltip(tab, arena_format(f->memory, "%s: %s%s", name_of(game), describe(f, game), key));
        widget_set_selected(tab, at == shown);
        if (widget_clicked(tab)) select_position(f, at);
    }
    element *own = frame_find(f, bar, SWITCHER_OWN);

    widget_set_selected(own, shown == relay->clients.count);
    if (widget_clicked(own)) select_position(f, relay->clients.count);
}

// The other screens say this themselves, but retail's character select has no room for it.
static const char *note_for(const frame *f) {
    if (!frame_is_watching(f) || f->state->connection->phase != PHASE_SELECT) return "";
    return "The game is at character select. Choose a character there.";
}

static void run_list(frame *f, element *dialog, switcher *self) {
    const relay_state *relay = f->state->relay;
    element *list = frame_find(f, dialog, SWITCHER_LIST);
    widget_set_rows(list, relay->clients.count, NULL);
    widget_picked_row(list, &self->highlighted);
    if (self->highlighted >= relay->clients.count) self->highlighted = 0;
    widget_set_selected_row(list, self->highlighted);
    bool chosen = false;
    EACH_ROW(row, list) {
        const relay_client *game = &relay->clients.items[widget_row_index(row)];
        widget_set_icon(frame_find(f, row, ITEM_ICON), icon_of(game));
        widget_set_text(frame_find(f, row, ITEM_NAME), name_of(game));
        widget_set_text(frame_find(f, row, ITEM_NOTE), describe(f, game));
        chosen |= widget_clicked(row);
    }
    chosen |= widget_activated_row(list, &self->highlighted);
    chosen |= frame_take_key(f, KEY_ENTER, 0);
    if (chosen) select_position(f, self->highlighted);
    if (chosen || widget_clicked(frame_find(f, dialog, SWITCHER_CLOSE)) || frame_take_key(f, KEY_ESCAPE, 0))
        self->list_open = false;
}

static void run(frame *f, element *root, void *data) {
    switcher *self = data;
    size_t games = f->state->relay->clients.count;
    element *bar = frame_find(f, root, SWITCHER_BAR), *dialog = frame_find(f, root, SWITCHER_DIALOG);
    run_tabs(f, bar, self);
    present_text_or_hide(frame_find(f, root, SWITCHER_NOTE), note_for(f));

    element *all = frame_find(f, bar, SWITCHER_ALL);
    widget_set_visible(all, games > TABS);
    widget_set_textf(all, "All %zu games", games);
    if (widget_clicked(all) || frame_take_key(f, 'G', MODIFIER_CONTROL)) {
        self->list_open = true;
        self->highlighted = position_shown(f->state);
        widget_give_focus(frame_find(f, dialog, SWITCHER_LIST));
    }
    if (self->list_open) run_list(f, dialog, self);
    widget_set_visible(dialog, self->list_open);
}

const controller switcher_controller = {.size = sizeof(switcher), .run = run};
