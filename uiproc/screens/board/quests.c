#include "uiproc/screens/board/quests.h"

#include "common/base/text.h"
#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"

// Searching. Many rows share a character or a wording, so the answers for those are remembered.

enum { REMEMBERED = 4093 };

typedef struct {
    const void *of;
    bool mentions;
} answer;

static answer *answer_for(answer *answers, const void *of) { return &answers[(uintptr_t)of % REMEMBERED]; }

static bool character_mentions(frame *f, answer *answers, const ledger_character *c, const char *search) {
    answer *known = answer_for(answers, c);
    if (known->of != c)
        *known = (answer){.of = c,
                          .mentions = text_contains_folded(c->name, search) ||
                                      text_contains_folded(c->server, search) ||
                                      text_contains_folded(frame_server_name(f, c->server), search)};
    return known->mentions;
}

static bool quest_mentions(answer *answers, const ledger_row *row, const char *search) {
    answer *known = answer_for(answers, row->wording);
    if (known->of != row->wording)
        *known = (answer){.of = row->wording,
                          .mentions = text_contains_folded(row->quest->name, search) ||
                                      text_contains_folded(row->quest->flag, search) ||
                                      text_contains_folded(row->wording->contact, search)};
    return known->mentions;
}

void quests_search(frame *f, const board_view *view, quest_matches *out) {
    const char *search = view->search;
    answer *answers = memory_allocate(REMEMBERED, sizeof *answers);
    out->count = 0;
    vector_reserve(out, view->ledger.count);
    EACH (const ledger_row, row, view->ledger)
        if (!*search || quest_mentions(answers, row, search) ||
            character_mentions(f, answers, row->character, search))
            vector_push(out, row);
    free(answers);
}

// Showing and acting.

star_subject quests_star_of(const ledger_quest *quest) {
    return (star_subject){.contract = quest->kind == LEDGER_KIND_CONTRACT ? quest->entry.id : 0,
                          .flag = quest->flag,
                          .favourite = quest->favourite};
}

void quests_show_name(frame *f, element *row, const ledger_quest *quest) {
    element *name = frame_find(f, row, BOARD_QUEST);
    widget_set_icon(name, words_icon_of(quest->kind));
    widget_set_text(name, quest->name);
    star_run(f, row, quests_star_of(quest));
}

static bool is_timer(quest_selection selected) {
    return selected.row && selected.row->quest->kind == LEDGER_KIND_TIMER;
}
static bool has_character(quest_selection selected) { return selected.character && selected.character->id; }

// The selection stays, and those pages know its quest by the same key.
static void look_up(frame *f, quest_selection selected) {
    ledger_kind kind = selected.quest->kind;
    if (!has_character(selected) || (kind != LEDGER_KIND_CONTRACT && kind != LEDGER_KIND_FLAG)) return;
    frame_send(f, command_of(set_board_subject, .subject = cursor_character(selected.character)));
    frame_send(
        f, command_of(turn_board, .tab = kind == LEDGER_KIND_FLAG ? BOARD_TAB_FLAGS : BOARD_TAB_CATALOGUE));
}

void quests_act(frame *f, board_view *view, quest_selection selected) {
    size_t activated;
    if (selected.quest) star_take_key(f, quests_star_of(selected.quest));
    if (selected.quest && widget_activated_row(view->rows, &activated)) look_up(f, selected);
    if (present_pressed(f, frame_find(f, view->root, BOARD_ADD_TIMER), 'N', MODIFIER_CONTROL)) {
        const ledger_character *playing = view->subject.in_play ? view->subject.stored : NULL;
        form_add_timer(f, &view->form, view->root, has_character(selected) ? selected.character : playing);
    }
    if (is_timer(selected) &&
        present_pressed(f, frame_find(f, view->root, BOARD_RENAME_TIMER), KEY_F1 + 1, 0))
        form_rename_timer(f, &view->form, view->root, selected.row);
    if (is_timer(selected) &&
        present_pressed(f, frame_find(f, view->root, BOARD_REMOVE_TIMER), KEY_DELETE, 0))
        form_ask_to_remove_timer(f, &view->form, view->root, selected.row);
    if (has_character(selected) && present_pressed(f, frame_find(f, view->root, BOARD_FORGET), KEY_DELETE, 0))
        form_ask_to_forget(f, &view->form, view->root, selected.character);
}

static const char *why_empty(const frame *f, const board_view *view) {
    const board_filter *filter = &f->state->board->filter;
    if (view->ledger.count) return PAGE_NO_MATCH;
    if (filter->ready)
        return filter->favourites ? "No favourite is ready just now." : "Nothing is ready just now.";
    if (filter->favourites) return PAGE_NO_FAVOURITE;
    if (*filter->server || *filter->account) return "Nothing is on record for that server and account.";
    return "Nothing on record yet. Enter the world with a character, and its quests will be kept here.";
}

static const char *footnote_of(frame *f, const board_view *view, size_t matches, quest_selection selected) {
    const ledger *l = &view->ledger;
    const ledger_character *c = selected.character;
    if (has_character(selected))
        return arena_format(f->memory, "%s of %s%s%s, last seen %s.", c->name,
                            frame_server_name(f, c->server), *c->account ? ", on the account " : "",
                            c->account, words_age(f, c->last_seen));
    if (!l->count) return "";
    const char *totals = arena_format(f->memory, "%s on %s", present_count(f, l->count, "quest"),
                                      present_count(f, l->characters, "character"));
    return matches < l->count ? arena_format(f->memory, "Found %zu of %s.", matches, totals)
                              : arena_format(f->memory, "%s.", totals);
}

void quests_show_surroundings(frame *f, const board_view *view, const quest_matches *matches,
                              quest_selection selected) {
    words_show_outlook(f, frame_find(f, view->root, BOARD_OUTLOOK), &view->ledger);
    present_empty_state(frame_find(f, view->page, BOARD_NONE), !matches->count, why_empty(f, view));
    widget_set_text(frame_find(f, view->root, BOARD_FOOTNOTE),
                    footnote_of(f, view, matches->count, selected));
    widget_set_visible(frame_find(f, view->root, BOARD_RENAME_TIMER), is_timer(selected));
    widget_set_visible(frame_find(f, view->root, BOARD_REMOVE_TIMER), is_timer(selected));
    widget_set_enabled(frame_find(f, view->root, BOARD_FORGET), has_character(selected));
}
