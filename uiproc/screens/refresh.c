// The screen that shows a refresh's progress, and then its summary.
#include "common/rules/refresh_text.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

enum { CHARACTER_ROW, ACCOUNT_ROW };

typedef struct {
    const char *name, *note;
    visit_outcome outcome;
} visit_row;

typedef struct {
    visit_row *rows;
    uint8_t *templates;
    size_t count, current;
    const char *reasons; // a line for each that was not refreshed
} visit_list;

static const struct {
    const char *caption;
    icon picture;
    uint32_t tone;
} OUTCOMES[] = {
    [VISIT_WAITING] = {"Waiting", ICON_PERSON, TONE_QUIET},
    [VISIT_VISITING] = {"Visiting", ICON_PORTAL, TONE_BUSY},
    [VISIT_REFRESHED] = {"Refreshed", ICON_CHECK, TONE_GOOD},
    [VISIT_SKIPPED] = {"Skipped", ICON_MINUS, TONE_WAITING},
    [VISIT_FAILED] = {"Failed", ICON_WARNING, TONE_BAD},
    [VISIT_CANCELLED] = {"Cancelled", ICON_CLOSE, TONE_QUIET},
};

static void add_reason(frame *f, visit_list *list, const char *line) {
    list->reasons = arena_format(f->memory, "%s%s%s", list->reasons, *list->reasons ? "\n" : "", line);
}

static void add_row(frame *f, visit_list *list, uint8_t kind, visit_row row, const char *reason) {
    if (row.outcome == VISIT_VISITING) list->current = list->count;
    list->rows[list->count] = row;
    list->templates[list->count] = kind;
    list->count++;
    if (*reason)
        add_reason(f, list, arena_format(f->memory, "%s: %s", row.name, present_sentence(f, reason)));
}

// An account whose characters are listed has their outcomes to show, and none of its own.
static visit_list list_visits(frame *f, const refresh_state *r) {
    size_t most = r->accounts.count + r->characters.count + 1;
    visit_list list = {.rows = arena_take(f->memory, most, sizeof *list.rows),
                       .templates = arena_take(f->memory, most, 1),
                       .current = NO_ROW,
                       .reasons = ""};
    for (size_t i = 0; i < r->accounts.count; i++) {
        const refresh_account *a = &r->accounts.items[i];
        visit_row heading = {
            .name = arena_format(f->memory, "%s on %s", a->account, frame_server_name(f, a->server)),
            .note = a->listed && !*a->reason ? "" : OUTCOMES[a->outcome].caption,
            .outcome = a->outcome};
        add_row(f, &list, ACCOUNT_ROW, heading, a->reason);
        EACH (const refresh_character, c, r->characters) {
            visit_row row = {.name = c->name, .note = OUTCOMES[c->outcome].caption, .outcome = c->outcome};
            if (c->account == i) add_row(f, &list, CHARACTER_ROW, row, c->reason);
        }
    }
    if (*r->problem) add_reason(f, &list, r->problem);
    return list;
}

static void show_visits(frame *f, element *root, const visit_list *visits) {
    element *list = frame_find(f, root, REFRESH_LIST);
    widget_set_heading_template(list, ACCOUNT_ROW);
    widget_set_rows(list, visits->count, visits->templates);
    widget_set_selected_row(list, visits->current);
    EACH_ROW(row, list) {
        const visit_row *visit = &visits->rows[widget_row_index(row)];
        element *note = frame_find(f, row, ITEM_NOTE);
        widget_set_text(frame_find(f, row, ITEM_NAME), visit->name);
        widget_set_text(note, visit->note);
        widget_set_state(note, OUTCOMES[visit->outcome].tone);
        if (visits->templates[widget_row_index(row)] == ACCOUNT_ROW) continue;
        widget_set_icon(frame_find(f, row, ITEM_ICON), OUTCOMES[visit->outcome].picture);
        widget_set_state(frame_find(f, row, ITEM_ICON), OUTCOMES[visit->outcome].tone);
    }
    present_text_or_hide(frame_find(f, root, REFRESH_REASONS), visits->reasons);
}

// Closing has a button of its own, so that a late click on Cancel does not put the summary away unread.
static void run_buttons(frame *f, element *root, const refresh_state *r) {
    bool running = r->status == REFRESH_RUNNING;
    element *cancel = frame_find(f, root, REFRESH_CANCEL);
    element *close = frame_find(f, root, REFRESH_CLOSE);
    widget_set_visible(cancel, running);
    widget_set_visible(close, !running);
    widget_set_text(cancel, r->cancelled ? "Disconnect now" : "Cancel");
    if (!f->settled) return;
    bool escaped = !f->key.repeat && frame_take_key(f, KEY_ESCAPE, 0);
    if (running && (widget_clicked(cancel) || (escaped && !r->cancelled)))
        frame_send(f, command_of(cancel_refresh, 0));
    if (!running && (widget_clicked(close) || escaped || frame_take_key(f, KEY_ENTER, 0)))
        frame_send(f, command_of(dismiss_refresh, 0));
}

static const char *title_of(const refresh_state *r) {
    if (r->status == REFRESH_RUNNING) return r->cancelled ? "Cancelling" : "Refreshing";
    return refresh_succeeded(r) ? "Refresh finished" : "Refresh incomplete";
}

static void run_refresh(frame *f, element *root, void *data) {
    (void)data;
    const refresh_state *r = f->state->refresh;
    bool running = r->status == REFRESH_RUNNING;
    widget_set_text(frame_find(f, root, REFRESH_TITLE), title_of(r));
    widget_set_text(frame_find(f, root, REFRESH_ACTIVITY),
                    running ? refresh_activity(r, f->memory) : refresh_summary(r, f->memory));
    widget_set_value(frame_find(f, root, REFRESH_METER), refresh_progress(r));
    widget_set_visible(frame_find(f, root, REFRESH_METER), running);
    visit_list visits = list_visits(f, r);
    show_visits(f, root, &visits);
    run_buttons(f, root, r);
}

const controller refresh_controller = {.run = run_refresh};
