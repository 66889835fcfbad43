// Searching, filtering and sorting the character's contracts.
#include <utlist.h>

#include "common/base/text.h"
#include "common/rules/contract_text.h"

typedef struct node {
    struct node *next;
    contract_row row;
} node;

static bool passes(const contract_row *row, const panel_state *panel) {
    static const contract_standing wanted[] = {[FILTER_IN_PROGRESS] = CONTRACT_IN_PROGRESS,
                                               [FILTER_READY] = CONTRACT_READY,
                                               [FILTER_WAITING] = CONTRACT_WAITING};
    if (panel->filter != FILTER_ALL && row->standing != wanted[panel->filter]) return false;
    const char *const texts[] = {row->name.text, row->contact, row->description};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], panel->search ? panel->search : "")) return true;
    return false;
}

// 0x00495C10.
static int by_name(const contract_row *a, const contract_row *b) {
    return text_compare_folded(a->name.text, b->name.text);
}

// 0x004987A0. It is not a consistent ordering, which a merge sort survives and qsort need not.
static int by_status(const contract_row *a, const contract_row *b) {
    if (a->stage == STAGE_DONE && b->stage == STAGE_DONE) return (a->wait > b->wait) - (a->wait < b->wait);
    int order = text_compare_folded(a->status.text, b->status.text);
    return order ? order : by_name(a, b);
}

static node *sorted(node *list, const panel_state *panel) {
    int sign = panel->descending ? -1 : 1;
#define IN_PANEL_ORDER(a, b) (sign * (panel->order == BY_STATUS ? by_status : by_name)(&(a)->row, &(b)->row))
    LL_SORT(list, IN_PANEL_ORDER);
#undef IN_PANEL_ORDER
    return list;
}

contract_rows contract_list(const app_state *s, const panel_state *panel, const dat_contract_table *table,
                            seconds now, arena *memory) {
    static const panel_state everything = {0};
    if (!panel) panel = &everything;
    node *nodes = arena_take(memory, s->contracts.count, sizeof *nodes), *list = NULL;
    for (size_t i = s->contracts.count; i--;) {
        const held_contract *held = s->contracts.rows[i];
        nodes[i].row = contract_describe(held, dat_contract_find(table, held->id), now);
        if (passes(&nodes[i].row, panel)) LL_PREPEND(list, &nodes[i]);
    }
    contract_rows rows = {.items = arena_take(memory, s->contracts.count, sizeof *rows.items)};
    for (const node *n = sorted(list, panel); n; n = n->next) rows.items[rows.count++] = n->row;
    return rows;
}
