// What the list and the grid share: the ledger's rows that the search finds, and what can be done with one.
#pragma once

#include "uiproc/screens/board/page.h"
#include "uiproc/screens/board/star.h"

typedef VECTOR(const ledger_row *) quest_matches;

void quests_search(frame *f, const board_view *view, quest_matches *out);

// A row's BOARD_STAR and BOARD_QUEST.
void quests_show_name(frame *f, element *row, const ledger_quest *quest);
star_subject quests_star_of(const ledger_quest *quest);

// The selection. Any of these may be NULL: a cell of the grid may have no row.
typedef struct {
    const ledger_character *character;
    const ledger_quest *quest;
    const ledger_row *row;
} quest_selection;

void quests_act(frame *f, board_view *view, quest_selection selected);

// The outlook above the rows, what stands in for them when there are none, and the foot below them.
void quests_show_surroundings(frame *f, const board_view *view, const quest_matches *matches,
                              quest_selection selected);
