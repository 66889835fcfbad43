#include "uiproc/screens/board/controls.h"

#include "uiproc/screens/board/star.h"
#include "uiproc/screens/controller/present.h"

static void run_tabs(frame *f, element *root) {
    for (board_tab tab = BOARD_TAB_QUESTS; tab <= BOARD_TAB_HISTORY; tab++) {
        element *button = frame_find(f, root, BOARD_SHOW_QUESTS + tab);
        widget_set_selected(button, f->state->board->tab == tab);
        if (present_pressed(f, button, '1' + (int)tab, MODIFIER_ALT))
            frame_send(f, command_of(turn_board, .tab = tab));
    }
}

// With no account of its own logged in, its key too refreshes them all.
static void run_refresh(frame *f, element *root) {
    const connection_state *c = f->state->connection;
    element *one = frame_find(f, root, BOARD_REFRESH), *all = frame_find(f, root, BOARD_REFRESH_ALL);
    bool logged_in = c->live && !c->relayed && (c->phase == PHASE_SELECT || c->phase == PHASE_WORLD);
    widget_set_visible(one, logged_in);
    if (present_pressed(f, one, 'R', MODIFIER_CONTROL)) frame_send(f, command_of(refresh, .all = !logged_in));
    if (present_pressed(f, all, 'R', MODIFIER_CONTROL | MODIFIER_SHIFT))
        frame_send(f, command_of(refresh, .all = true));
}

void controls_run_bar(frame *f, element *root) {
    run_tabs(f, root);
    run_refresh(f, root);
    if (present_pressed(f, frame_find(f, root, BOARD_CLOSE), KEY_ESCAPE, 0) ||
        frame_take_key(f, 'L', MODIFIER_CONTROL))
        frame_send(f, command_of(show_ledger, .open = false));
}

void controls_run_notifications(frame *f, const board_view *view, board_picker *picker,
                                notifications_setting setting) {
    static const char *const CAPTIONS[] = {[NOTIFICATIONS_WINDOW] = "Notify: while open",
                                           [NOTIFICATIONS_ON] = "Notify: always",
                                           [NOTIFICATIONS_OFF] = "Notify: never"};
    element *button = frame_find(f, view->root, BOARD_NOTIFICATIONS);
    widget_set_text(button, CAPTIONS[setting]);
    if (present_pressed(f, button, 'N', MODIFIER_ALT))
        picker_open(f, picker, view->root, PICKER_NOTIFICATIONS, &view->ledger);
}

void controls_run_search(frame *f, board_view *view) {
    element *search = frame_find(f, view->root, BOARD_SEARCH);
    widget_set_entry_rules(search, (entry_rules){.max_characters = CONTRACT_SEARCH_LIMIT});
    if (widget_edited(search)) frame_send(f, command_of(search_board, .text = widget_text(search)));
    if (*widget_text(search) && frame_take_key(f, KEY_ESCAPE, 0))
        frame_send(f, command_of(search_board, .text = ""));
    if (f->settled) widget_set_text(search, f->state->board->search);
    if (f->opened || frame_take_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(search);
    view->enter_rows =
        widget_has_focus(search) && (widget_submitted(search) || frame_take_key(f, KEY_DOWN, 0));
    if (view->enter_rows) {
        widget_give_focus(view->rows);
        f->host->ui_root.focus_shown = true; // or Enter would not reach them
    }
    if (frame_take_key(f, KEY_PAGE_UP, 0)) widget_scroll_pages(view->rows, -1);
    if (frame_take_key(f, KEY_PAGE_DOWN, 0)) widget_scroll_pages(view->rows, 1);
}

static void run_pickers(frame *f, const board_view *view, board_picker *picker) {
    const board_state *board = f->state->board;
    const char *server = board->filter.server, *account = board->filter.account;
    const struct {
        picker_kind kind;
        uint32_t id;
        int key;
        const char *text;
        bool narrows;
    } buttons[] = {
        {PICKER_SERVER, BOARD_PICK_SERVER, 'S', *server ? frame_server_name(f, server) : "All servers",
         *server},
        {PICKER_ACCOUNT, BOARD_PICK_ACCOUNT, 'A', *account ? account : "All accounts", *account},
        {PICKER_SUBJECT, BOARD_PICK_SUBJECT, 'C', view->subject.name, false},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        element *button = frame_find(f, view->root, buttons[i].id);
        bool wanted = (buttons[i].kind == PICKER_SUBJECT) == controls_has_subject(board->tab);
        widget_set_visible(button, wanted);
        widget_set_text(button, buttons[i].text);
        widget_set_selected(button, buttons[i].narrows);
        if (wanted && present_pressed(f, button, buttons[i].key, MODIFIER_ALT))
            picker_open(f, picker, view->root, buttons[i].kind, &view->ledger);
    }
}

static void run_toggles(frame *f, element *root) {
    const board_state *board = f->state->board;
    element *favourites = frame_find(f, root, BOARD_ONLY_FAVOURITES),
            *ready = frame_find(f, root, BOARD_ONLY_READY);
    board_filter filter = board->filter;
    star_show(frame_find(f, root, BOARD_FAVOURITES_STAR), filter.favourites);
    widget_set_selected(favourites, filter.favourites);
    widget_set_selected(ready, filter.ready);
    widget_set_visible(ready, board->tab != BOARD_TAB_HISTORY);
    if (present_pressed(f, favourites, 'F', MODIFIER_ALT)) filter.favourites = !filter.favourites;
    if (board->tab != BOARD_TAB_HISTORY && present_pressed(f, ready, 'R', MODIFIER_ALT))
        filter.ready = !filter.ready;
    if (filter.favourites != board->filter.favourites || filter.ready != board->filter.ready)
        frame_send(f, command_of(filter_board, .filter = filter));
}

static void run_layouts(frame *f, element *root) {
    const board_state *board = f->state->board;
    element *list = frame_find(f, root, BOARD_SHOW_LIST), *grid = frame_find(f, root, BOARD_SHOW_GRID);
    bool is_grid = board->layout == BOARD_AS_GRID;
    widget_set_visible(frame_find(f, root, BOARD_LAYOUTS), board->tab == BOARD_TAB_QUESTS);
    widget_set_selected(list, !is_grid);
    widget_set_selected(grid, is_grid);
    if (board->tab == BOARD_TAB_QUESTS && present_pressed(f, is_grid ? list : grid, 'G', MODIFIER_ALT))
        frame_send(f, command_of(lay_out_board, .layout = is_grid ? BOARD_AS_LIST : BOARD_AS_GRID));
}

void controls_run_filters(frame *f, const board_view *view, board_picker *picker) {
    run_pickers(f, view, picker);
    run_toggles(f, view->root);
    run_layouts(f, view->root);
}
