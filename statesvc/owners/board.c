// Owns what the board shows: its page, layout, filter, search and selection. They outlast a generation.
#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "statesvc/owners/entry.h"

static bool require_short(machine *m, const char *name) {
    if (strlen(name) <= BOARD_TEXT_LIMIT) return true;
    return entry_refuse(m, REFUSAL_INVALID, "a name on the board has at most %d bytes", BOARD_TEXT_LIMIT);
}

static void turn(machine *m, board_tab tab) {
    if (tab != m->state->board->tab) STATE_EDIT(m->state, board, next.tab = tab, next.search = "");
}

static void set_filter(machine *m, const board_filter *filter) {
    if (require_short(m, filter->server) && require_short(m, filter->account))
        STATE_EDIT(m->state, board, next.filter = *filter);
}

static void set_search(machine *m, const char *text) {
    STATE_EDIT(m->state, board, next.search = text_clipped(&m->scratch, text, CONTRACT_SEARCH_LIMIT));
}

static void set_selection(machine *m, const board_selection *selection) {
    if (require_short(m, selection->character.server) && require_short(m, selection->quest))
        STATE_EDIT(m->state, board, next.selection = *selection);
}

static void set_subject(machine *m, const board_character *subject) {
    if (require_short(m, subject->server)) STATE_EDIT(m->state, board, next.subject = *subject);
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_turn_board: turn(m, entry->turn_board->tab); break;
    case COMMAND_lay_out_board:
        STATE_EDIT(m->state, board, next.layout = entry->lay_out_board->layout);
        break;
    case COMMAND_filter_board: set_filter(m, &entry->filter_board->filter); break;
    case COMMAND_search_board: set_search(m, entry->search_board->text); break;
    case COMMAND_select_on_board: set_selection(m, &entry->select_on_board->selection); break;
    case COMMAND_set_board_subject: set_subject(m, &entry->set_board_subject->subject); break;
    default: break;
    }
}

static void reset(machine *m) {
    if (m->state->connection->phase == PHASE_ENTERING) set_subject(m, &(board_character){.server = ""});
}

const owner board_owner = {.apply = apply, .reset = reset};
