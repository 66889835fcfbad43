// Searching, filtering and sorting the character's contracts.
#include <utlist.h>

#include "common/base/text.h"
#include "common/rules/contract_text.h"

typedef struct node {
    struct node *prev, *next;
    contract_row row;
} node;

static bool matches_panel(const contract_row *row, const panel_state *panel) {
    static const contract_standing wanted[] = {[FILTER_IN_PROGRESS] = CONTRACT_IN_PROGRESS,
                                               [FILTER_READY] = CONTRACT_READY,
                                               [FILTER_WAITING] = CONTRACT_WAITING};
    if (panel->filter != FILTER_ALL && row->standing != wanted[panel->filter]) return false;
    const char *const texts[] = {row->name.text, row->contact, row->description};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], panel->search ? panel->search : "")) return true;
    return false;
}

// Compares names, ignoring case (retail 0x00495C10).
static int by_name(const contract_row *a, const contract_row *b) {
    return text_compare_folded(a->name.text, b->name.text);
}

// Compares two finished contracts by their wait, and any others by status text, then name (retail
// 0x004987A0). That is not transitive, so qsort would be undefined; the list is merge sorted instead.
static int by_status(const contract_row *a, const contract_row *b) {
    if (a->stage == STAGE_DONE && b->stage == STAGE_DONE) return (a->wait > b->wait) - (a->wait < b->wait);
    int order = text_compare_folded(a->status.text, b->status.text);
    return order ? order : by_name(a, b);
}

static int in_panel_order(const contract_row *a, const contract_row *b, const panel_state *panel) {
    int order = panel->order == BY_STATUS ? by_status(a, b) : by_name(a, b);
    return panel->descending ? -order : order;
}

static node *sorted(node *list, const panel_state *panel) {
#define COMPARE_NODES(a, b) in_panel_order(&(a)->row, &(b)->row, panel)
    DL_SORT(list, COMPARE_NODES);
#undef COMPARE_NODES
    return list;
}

contract_rows contract_list(const app_state *s, const panel_state *panel, const dat_contract_table *table,
                            seconds now, arena *memory) {
    static const panel_state everything = {0};
    if (!panel) panel = &everything;
    node *nodes = arena_take(memory, s->contracts.count, sizeof *nodes);
    node *list = NULL;
    for (size_t i = 0; i < s->contracts.count; i++) {
        const held_contract *held = s->contracts.rows[i];
        nodes[i].row = contract_describe(held, dat_contract_find(table, held->id), now);
        if (matches_panel(&nodes[i].row, panel)) DL_APPEND(list, &nodes[i]);
    }
    contract_rows rows = {.items = arena_take(memory, s->contracts.count, sizeof *rows.items)};
    for (const node *n = sorted(list, panel); n; n = n->next) {
        rows.items[rows.count] = n->row;
        rows.count++;
    }
    return rows;
}
