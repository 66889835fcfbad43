// The creation screen's frame: tabs, progress, the buttons along the bottom, and the keys for them.
#include "uiproc/screens/creation.h"

enum { PAGES = PAGE_SUMMARY + 1 };

static bool control_key(frame *f, int key) { return took_key(f, key, MODIFIER_CONTROL); }

// 0x004E7A10.
static void run_tabs(const creation_view *v, element *root) {
    element *progress = element_find(root, CREATION_PROGRESS);
    int offered = 0, reached = 0;
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++) {
        element *tab = element_find(progress, CREATION_FIRST_TAB + page);
        bool shown = creation_offers_page(v->draft->appearance.heritage, page);
        offered += shown;
        reached += shown && page <= v->creation->page;
        widget_set_visible(tab, shown);
        widget_set_selected(tab, page == v->creation->page);
        if (widget_clicked(tab) || took_key(v->f, '1' + (int)page, MODIFIER_ALT))
            send_command(v->f, command_of(show_page, .page = page));
    }
    widget_set_value(element_find(root, CREATION_METER), (double)reached / offered);
}

// gmCharGenMainUI::ListenToElementMessage.
static void run_buttons(const creation_view *v, element *root) {
    frame *f = v->f;
    element *buttons = element_find(root, CREATION_BUTTONS);
    element *next = element_find(buttons, CREATION_NEXT), *finish = element_find(buttons, CREATION_FINISH);
    element *leave = element_find(buttons, CREATION_EXIT);
    bool last = v->creation->page == PAGE_SUMMARY, idle = f->state->connection->pending == PENDING_NONE;
    widget_set_visible(next, !last);
    widget_set_visible(finish, last);
    widget_set_enabled(finish, idle);
    widget_set_enabled(leave, idle);

    if (widget_clicked(element_find(buttons, CREATION_BACK)) || took_key(f, KEY_LEFT, MODIFIER_ALT))
        send_command(f, command_of(turn_page, .back = true));
    if (widget_clicked(next) || took_key(f, KEY_RIGHT, MODIFIER_ALT))
        send_command(f, command_of(turn_page, 0));
    if (widget_clicked(finish)) send_command(f, command_of(finish, 0));
    if (widget_clicked(element_find(buttons, CREATION_HELP)) || took_key(f, KEY_F1, 0))
        send_command(f, command_of(show_help, 0));
    if (widget_clicked(element_find(buttons, CREATION_RANDOM)) || control_key(f, 'R'))
        send_command(f, command_of(randomize, 0));
    if (idle && (widget_clicked(leave) || took_key(f, KEY_ESCAPE, 0)))
        send_command(f, command_of(leave_creation, 0));
}

static void run_tools(const creation_view *v, element *root) {
    frame *f = v->f;
    element *undo = element_find(root, CREATION_UNDO), *redo = element_find(root, CREATION_REDO);
    element *builds = element_find(root, CREATION_BUILDS);
    bool can_undo = state_find(f->state, PART_history, v->creation->step - 1);
    bool can_redo = state_find(f->state, PART_history, v->creation->step + 1);
    widget_set_enabled(undo, can_undo);
    widget_set_enabled(redo, can_redo);
    if (can_undo && (widget_clicked(undo) || control_key(f, 'Z'))) send_command(f, command_of(undo, 0));
    if (can_redo &&
        (widget_clicked(redo) || control_key(f, 'Y') || took_key(f, 'Z', MODIFIER_CONTROL | MODIFIER_SHIFT)))
        send_command(f, command_of(redo, 0));
    if (builds && (widget_clicked(builds) || control_key(f, 'B')))
        send_command(f, command_of(show_builds, .open = true));
    if (control_key(f, 'S')) save_build(v);
}

// A skin with no status line gets the news as a notice, unless a dialog has it.
static void run_status(const creation_view *v, element *line) {
    const app_state *s = v->f->state;
    const char *status = v->creation->status;
    if (s->connection->pending == PENDING_CREATE)
        widget_set_textf(line, "Creating %s…", s->submission->name);
    else
        widget_set_text(line, status);

    bool news = *status && !v->own->status_shown;
    if (news && !line && s->dialog->kind == DIALOG_NONE) notify(v->f, *s->connection->error, "%s", status);
    v->own->status_shown = *status;
}

// So that the arrow keys work at once. Back and Next keep the focus, to be pressed again.
static void focus_page(const creation_view *v, element *root) {
    element *page = element_find(element_find(root, CREATION_PAGES), HERITAGE_PAGE + v->creation->page);
    if (!v->arrived || widget_has_focus(element_find(root, CREATION_BACK)) ||
        widget_has_focus(element_find(root, CREATION_NEXT)))
        return;
    if (v->creation->page == PAGE_APPEARANCE)
        widget_give_focus(spin_element(page, v->creation->spin));
    else
        widget_give_focus(element_find(page, v->creation->page == PAGE_SKILLS ? SKILLS_LIST : CHOICE_LIST));
}

static void run_pages(creation_view *v, element *pages) {
    static page_controller *const controllers[PAGES] = {run_heritage_page, run_profession_page,
                                                        run_skills_page,   run_appearance_page,
                                                        run_town_page,     run_summary_page};
    creation_page current = v->creation->page;
    v->arrived = !v->own->shown || v->own->page != current;
    v->own->shown = true;
    v->own->page = current;
    widget_set_state(pages, FIRST_PAGE_STATE + current);
    for (creation_page page = PAGE_HERITAGE; page <= PAGE_SUMMARY; page++)
        widget_set_visible(element_find(pages, HERITAGE_PAGE + page), page == current);
    controllers[current](v, element_find(pages, HERITAGE_PAGE + current));
}

static void run(frame *f, element *root, void *own) {
    const creation_state *creation = f->state->creation;
    creation_view v = {.f = f, .own = own, .creation = creation, .draft = &creation->draft};
    dat_set *data = skin_data(f->skin);
    failure why = {"There is no game data to create a character from."};
    bool usable = data && creation_rules_load(&v.rules, data, &why) && draft_check(&v.rules, v.draft, &why);
    element *pages = element_find(root, CREATION_PAGES), *status = element_find(root, CREATION_STATUS);
    widget_set_visible(pages, usable);
    if (usable) {
        run_builds_dialog(&v, element_find(root, BUILDS_DIALOG));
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

static void release(void *own) {
    creation_memory *memory = own;
    wheel_art_free(&memory->art);
    arena_free(&memory->builds.memory);
}

const controller creation_controller = {.size = sizeof(creation_memory), .run = run, .release = release};
