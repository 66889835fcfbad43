#include "uiproc/screens/board/grid.h"

#include <uthash.h>

#include "common/base/text.h"
#include "common/store/ledger_characters.h"

// A set of quests or of characters.
typedef struct {
    const void *key;
    size_t line;
    UT_hash_handle hh;
} member;

static member *find_or_add(member **set, const void *key, arena *memory) {
    member *found;
    HASH_FIND_PTR(*set, (const void *)&key, found);
    if (found) return found;
    found = arena_take(memory, 1, sizeof *found);
    *found = (member){.key = key};
    HASH_ADD_PTR(*set, key, found);
    return found;
}

// 0 for those that share a line.
static int compare_quests(const member *first, const member *second) {
    const ledger_quest *a = first->key, *b = second->key;
    if (a->favourite != b->favourite) return a->favourite ? -1 : 1;
    int order = text_compare_folded(a->name, b->name);
    if (order) return order;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    return a->kind == LEDGER_KIND_TIMER ? 0 : strcmp(a->key, b->key);
}

// Timers that belong to no character come last.
static int compare_characters(const member *first, const member *second) {
    const ledger_character *a = first->key, *b = second->key;
    return a->id && b->id ? ledger_characters_compare(a, b) : !a->id - !b->id;
}

static void make_lines(quest_grid *grid, member **quests, arena *memory) {
    HASH_SORT(*quests, compare_quests);
    grid->lines.items = arena_take(memory, HASH_COUNT(*quests), sizeof(grid_line));
    for (member *quest = *quests; quest; quest = quest->hh.next) {
        if (!quest->hh.prev || compare_quests(quest->hh.prev, quest) != 0) {
            grid->lines.items[grid->lines.count] = (grid_line){.quest = quest->key};
            grid->lines.count++;
        }
        quest->line = grid->lines.count - 1;
    }
}

static void make_columns(quest_grid *grid, member **characters, arena *memory) {
    HASH_SORT(*characters, compare_characters);
    grid->columns.items =
        (const ledger_character **)arena_take(memory, HASH_COUNT(*characters), sizeof(ledger_character *));
    for (const member *c = *characters; c; c = c->hh.next) {
        grid->columns.items[grid->columns.count] = c->key;
        grid->columns.count++;
    }
}

quest_grid grid_arrange(const ledger_row *const *rows, size_t count, arena *memory) {
    quest_grid grid = {0};
    member *quests = NULL, *characters = NULL;
    member **quest_of = (member **)memory_allocate(count + 1, sizeof(member *));
    for (size_t i = 0; i < count; i++) {
        quest_of[i] = find_or_add(&quests, rows[i]->quest, memory);
        if (!i || rows[i]->character != rows[i - 1]->character)
            find_or_add(&characters, rows[i]->character, memory);
    }
    make_lines(&grid, &quests, memory);
    make_columns(&grid, &characters, memory);

    // From the last, so that each line has its rows in their order.
    grid_entry *entries = arena_take(memory, count, sizeof *entries);
    for (size_t i = count; i > 0; i--) {
        grid_line *line = &grid.lines.items[quest_of[i - 1]->line];
        entries[i - 1] = (grid_entry){.row = rows[i - 1], .next = line->entries};
        line->entries = &entries[i - 1];
    }
    free((void *)quest_of);
    HASH_CLEAR(hh, quests);
    HASH_CLEAR(hh, characters);
    return grid;
}

const ledger_row *grid_cell(const quest_grid *grid, size_t line, size_t column) {
    for (const grid_entry *entry = grid->lines.items[line].entries; entry; entry = entry->next)
        if (entry->row->character == grid->columns.items[column]) return entry->row;
    return NULL;
}
