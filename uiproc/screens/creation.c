// The creation screen around its pages: tabs, progress, the buttons along the bottom, and the keys for them.
#include "uiproc/screens/creation.h"

#include "uiproc/screens/controllers.h"

static bool take_control_key(frame *f, int key) { return frame_take_key(f, key, MODIFIER_CONTROL); }

// Shows a tab for each page that the heritage has, and marks the current one (0x004E7A10).
static void run_tabs(const creation_view *v, element *root) {
    element *progress = frame_find(v->f, root, CREATION_PROGRESS);
    int offered = 0, reached = 0;
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++) {
        element *tab = frame_find(v->f, progress, CREATION_FIRST_TAB + page);
        bool shown = creation_offers_page(v->draft->appearance.heritage, page);
        offered += shown;
        reached += shown && page <= v->creation->page;
        widget_set_visible(tab, shown);
        widget_set_selected(tab, page == v->creation->page);
        if (widget_clicked(tab) || frame_take_key(v->f, '1' + (int)page, MODIFIER_ALT))
            frame_send(v->f, command_of(show_page, .page = page));
    }
    widget_set_value(frame_find(v->f, root, CREATION_METER), (double)reached / offered);
}

// Handles the buttons along the bottom, as retail's gmCharGenMainUI::ListenToElementMessage does.
static void run_buttons(const creation_view *v, element *root) {
    frame *f = v->f;
    element *buttons = frame_find(f, root, CREATION_BUTTONS);
    element *next = frame_find(f, buttons, CREATION_NEXT), *finish = frame_find(f, buttons, CREATION_FINISH);
    element *leave = frame_find(f, buttons, CREATION_EXIT);
    bool last = v->creation->page == PAGE_SUMMARY, idle = f->state->connection->pending == PENDING_NONE;
    widget_set_visible(next, !last);
    widget_set_visible(finish, last);
    widget_set_enabled(finish, idle);
    widget_set_enabled(leave, idle);

    if (widget_clicked(frame_find(f, buttons, CREATION_BACK)) || frame_take_key(f, KEY_LEFT, MODIFIER_ALT))
        frame_send(f, command_of(turn_page, .back = true));
    if (widget_clicked(next) || frame_take_key(f, KEY_RIGHT, MODIFIER_ALT))
        frame_send(f, command_of(turn_page, 0));
    if (widget_clicked(finish)) frame_send(f, command_of(finish, 0));
    if (widget_clicked(frame_find(f, buttons, CREATION_HELP)) || frame_take_key(f, KEY_F1, 0))
        frame_send(f, command_of(show_help, 0));
    if (widget_clicked(frame_find(f, buttons, CREATION_RANDOM)) || take_control_key(f, 'R'))
        frame_send(f, command_of(randomize, 0));
    if (idle && (widget_clicked(leave) || frame_take_key(f, KEY_ESCAPE, 0)))
        frame_send(f, command_of(leave_creation, 0));
}

void creation_run_history(frame *f, element *undo, element *redo) {
    bool can_undo = state_find(f->state, PART_history, f->state->creation->step - 1);
    bool can_redo = state_find(f->state, PART_history, f->state->creation->step + 1);
    widget_set_enabled(undo, can_undo);
    widget_set_enabled(redo, can_redo);
    if (can_undo && (widget_clicked(undo) || take_control_key(f, 'Z'))) frame_send(f, command_of(undo, 0));
    if (can_redo && (widget_clicked(redo) || take_control_key(f, 'Y') ||
                     frame_take_key(f, 'Z', MODIFIER_CONTROL | MODIFIER_SHIFT)))
        frame_send(f, command_of(redo, 0));
}

static void run_tools(const creation_view *v, element *root) {
    frame *f = v->f;
    element *builds = frame_find(f, root, CREATION_BUILDS);
    creation_run_history(f, frame_find(f, root, CREATION_UNDO), frame_find(f, root, CREATION_REDO));
    if (widget_clicked(frame_find(f, root, CREATION_PLAN)) || take_control_key(f, 'P'))
        frame_send(f, command_of(show_plan, .open = true));
    if (frame_has(f, CREATION_BUILDS) && (widget_clicked(builds) || take_control_key(f, 'B')))
        frame_send(f, command_of(show_builds, .open = true));
    if (take_control_key(f, 'S')) frame_send(f, command_of(save_build, 0));
}

// In a skin with no status line, a new status becomes a toast, unless a dialog is showing it.
static void run_status(const creation_view *v, element *line) {
    const app_state *s = v->f->state;
    const char *status = v->creation->status;
    if (s->connection->pending == PENDING_CREATE)
        widget_set_textf(line, "Creating %s…", s->submission->name);
    else
        widget_set_text(line, status);

    bool is_new = *status && !v->screen->status_shown;
    if (is_new && !frame_has(v->f, CREATION_STATUS) && s->dialog->kind == DIALOG_NONE)
        frame_notify(v->f, *s->connection->error, "%s", status);
    v->screen->status_shown = *status;
}

// Focuses a page that has just opened, so that the arrow keys work at once. Back and Next keep the focus, to
// be pressed again.
static void focus_page(const creation_view *v, element *root) {
    element *page =
        frame_find(v->f, frame_find(v->f, root, CREATION_PAGES), HERITAGE_PAGE + v->creation->page);
    if (!v->page_opened || widget_has_focus(frame_find(v->f, root, CREATION_BACK)) ||
        widget_has_focus(frame_find(v->f, root, CREATION_NEXT)))
        return;
    if (v->creation->page == PAGE_APPEARANCE)
        widget_give_focus(creation_find_spin(v->f, page, v->creation->spin));
    else if (v->creation->page == PAGE_SKILLS)
        widget_give_focus(frame_find(v->f, page, SKILLS_LIST));
    else if (v->creation->page != PAGE_SUMMARY) // which focuses its name field itself
        widget_give_focus(frame_find(v->f, page, CHOICE_LIST));
}

static void run_page(const creation_view *v, element *page) {
    switch (v->creation->page) {
    case PAGE_HERITAGE: creation_run_heritage_page(v, page); break;
    case PAGE_PROFESSION: creation_run_profession_page(v, page); break;
    case PAGE_SKILLS: creation_run_skills_page(v, page); break;
    case PAGE_APPEARANCE: creation_run_appearance_page(v, page); break;
    case PAGE_TOWN: creation_run_town_page(v, page); break;
    case PAGE_SUMMARY: creation_run_summary_page(v, page); break;
    }
}

static void run_pages(creation_view *v, element *pages) {
    creation_page current = v->creation->page;
    v->page_opened = !v->screen->shown || v->screen->page != current;
    v->screen->shown = true;
    v->screen->page = current;
    widget_set_state(pages, FIRST_PAGE_STATE + current);
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++)
        widget_set_visible(frame_find(v->f, pages, HERITAGE_PAGE + page), page == current);
    run_page(v, frame_find(v->f, pages, HERITAGE_PAGE + current));
}

bool creation_load_rules(const frame *f, creation_rules *rules, failure *why) {
    dat_set *data = skin_data(f->skin);
    if (!data) return failed(why, "There is no game data to create a character from.");
    if (!creation_rules_load(rules, data, why)) return false;
    return draft_check(rules, &f->state->creation->draft, why);
}

static void run(frame *f, element *root, void *data) {
    const creation_state *creation = f->state->creation;
    creation_view v = {.f = f, .screen = data, .creation = creation, .draft = &creation->draft};
    failure why;
    bool usable = creation_load_rules(f, &v.rules, &why);
    element *pages = frame_find(f, root, CREATION_PAGES), *status = frame_find(f, root, CREATION_STATUS);
    widget_set_visible(pages, usable);
    if (usable) {
        creation_run_builds_dialog(&v, frame_find(f, root, BUILDS_DIALOG));
        run_pages(&v, pages);
        focus_page(&v, root);
        run_status(&v, status);
        run_tools(&v, root);
    } else {
        widget_set_text(status, why.text);
    }
    run_tabs(&v, root);
    run_buttons(&v, root);
}

static void release(void *data) {
    creation_screen *screen = data;
    creation_free_wheel_art(&screen->art);
    shown_map_release(&screen->town_map);
    saved_builds_release(&screen->builds);
}

const controller creation_controller = {.size = sizeof(creation_screen), .run = run, .release = release};
