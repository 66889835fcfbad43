// The board, which the player knows as All characters. It follows the ledger, and runs the page that the
// state calls for.
#include "common/store/ledger_flags.h"
#include "uiproc/screens/board/controls.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

static const board_page *const PAGES[] = {&list_page, &grid_page, &catalogue_page, &flags_page,
                                          &history_page};

typedef struct {
    ledger_reader *reader;
    board_view view;
    board_picker picker;
    const board_page *page; // or NULL
    void *page_data;

    // What the page last showed.
    char *search, *subject;
    char *narrowing;  // the filter and the search; the rows start from the top when it changes
    bool command_off; // on the subject's server

    notifications_setting notifications;
    uint32_t storage_version; // when that was read
} board;

static const board_page *page_for(const board_state *state) {
    switch (state->tab) {
    case BOARD_TAB_CATALOGUE: return &catalogue_page;
    case BOARD_TAB_FLAGS: return &flags_page;
    case BOARD_TAB_HISTORY: return &history_page;
    case BOARD_TAB_QUESTS: break;
    }
    return state->layout == BOARD_AS_GRID ? &grid_page : &list_page;
}

static void close_page(board *self) {
    if (self->page) self->page->release(self->page_data);
    free(self->page_data);
}

// True if it is another page.
static bool turn_page(frame *f, board *self) {
    board_view *view = &self->view;
    const board_page *wanted = page_for(f->state->board);
    if (wanted == self->page) return false;
    close_page(self);
    self->page = wanted;
    self->page_data = memory_allocate(1, wanted->size);
    bool had_focus = widget_has_focus(view->rows);
    view->page = frame_find(f, view->root, wanted->id);
    view->rows = frame_find(f, view->page, BOARD_ROWS);
    if (had_focus) widget_give_focus(view->rows);

    board_tab tab = f->state->board->tab;
    for (size_t i = 0; i < COUNT_OF(PAGES); i++)
        widget_set_visible(frame_find(f, view->root, PAGES[i]->id), PAGES[i] == wanted);
    widget_set_visible(frame_find(f, view->root, BOARD_OUTLOOK), tab == BOARD_TAB_QUESTS);
    widget_set_visible(frame_find(f, view->root, BOARD_KNOWLEDGE), controls_has_subject(tab));
    widget_set_visible(frame_find(f, view->root, BOARD_QUEST_ACTIONS), tab == BOARD_TAB_QUESTS);
    widget_set_visible(frame_find(f, view->root, BOARD_FLAG_ACTIONS), tab == BOARD_TAB_FLAGS);
    return true;
}

// True if `*kept` was another text.
static bool keep_text(char **kept, const char *text) {
    if (*kept && strcmp(*kept, text) == 0) return false;
    free(*kept);
    *kept = memory_copy_text(text);
    return true;
}

static const char *narrowing_of(frame *f) {
    const board_filter *filter = &f->state->board->filter;
    return arena_format(f->memory, "%d %d %s\n%s\n%s", filter->favourites, filter->ready, filter->server,
                        filter->account, f->state->board->search);
}

static void read_ledger(frame *f, board *self) {
    board_view *view = &self->view;
    ledger_filter filter = page_filter(f);
    ledger_reader_set_filter(self->reader, &filter);
    view->reload = ledger_reader_refresh(self->reader, words_wall_time(f), &view->ledger);
    view->reload |= turn_page(f, self);
    view->subject = subject_find(f, &view->ledger);
    const board_character *c = &view->subject.character;
    view->reload |= keep_text(&self->subject,
                              arena_format(f->memory, "%d %u %s", view->subject.in_play, c->id, c->server));
    view->refilter = keep_text(&self->search, f->state->board->search);
    view->refilter |= view->reload;
    view->search = self->search;
    if (keep_text(&self->narrowing, narrowing_of(f))) widget_scroll_pages(view->rows, -INFINITY);
    if (!view->reload) return;
    view->problem = (failure){0};
    if (controls_has_subject(f->state->board->tab))
        self->command_off = ledger_flags_command_is_off(c->server);
}

static void run_board(frame *f, element *root, void *data) {
    board *self = data;
    board_view *view = &self->view;
    if (f->opened) self->reader = ledger_reader_new();
    view->root = root;
    if (f->opened || self->storage_version != f->state->storage->version)
        self->notifications = settings_notifications();
    self->storage_version = f->state->storage->version;

    // Under a dialog the keys are its own, and those that it leaves move its focus.
    bool covered = view->form.kind != FORM_CLOSED || self->picker.kind != PICKER_CLOSED;
    form_run(f, &view->form, root);
    picker_run(f, &self->picker, root);
    input_event dialog_key = f->key;
    if (covered) f->key = (input_event){0};

    controls_run_search(f, view);
    view->subject = subject_find(f, &view->ledger);
    if (self->page) self->page->act(f, view, self->page_data);
    read_ledger(f, self);
    self->page->show(f, view, self->page_data);
    if (controls_has_subject(f->state->board->tab))
        subject_run_knowledge(f, root, &view->subject, self->command_off);
    controls_run_filters(f, view, &self->picker);
    controls_run_notifications(f, view, &self->picker, self->notifications);
    controls_run_bar(f, root);
    present_error(f, root, *view->ledger.problems ? view->ledger.problems : view->problem.text);

    if (covered) f->key = dialog_key;
    frame_wake_at(f, floor(f->now) + 1); // to count down, and to see what other instances write
}

static void release_board(void *data) {
    board *self = data;
    close_page(self);
    form_close(&self->view.form);
    picker_close(&self->picker);
    ledger_reader_free(self->reader);
    free(self->search);
    free(self->subject);
    free(self->narrowing);
}

const controller board_controller = {.size = sizeof(board), .run = run_board, .release = release_board};
