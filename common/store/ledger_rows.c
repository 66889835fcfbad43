#include "common/store/ledger_rows.h"

#include "common/base/text.h"

typedef enum { TIMER_NONE, TIMER_OVER, TIMER_RUNNING, TIMER_ENDLESS } timer_phase;

// Countdowns apart, rows read alike if they have the same definition and agree on these.
typedef struct ledger_wording {
    uint32_t stage;
    timer_phase done, repeats;
    struct ledger_wording *next;
    contract_row texts;
} ledger_wording;

static timer_phase phase_of(seconds deadline, seconds now) {
    if (deadline <= 0) return TIMER_NONE;
    if (deadline == NEVER) return TIMER_ENDLESS;
    return deadline > now ? TIMER_RUNNING : TIMER_OVER;
}

static contract_row describe_afresh(const ledger_row *row, seconds now) {
    held_contract held = {
        .id = row->id, .stage = row->stage, .done_in = row->done_at, .repeats_in = row->repeats_at};
    return contract_describe(&held, &row->definition->entry, now);
}

contract_row ledger_describe(const ledger_row *row, seconds now) {
    return row->wording->changes_at == NEVER ? *row->wording : describe_afresh(row, now);
}

static const contract_row *find_or_add_wording(const ledger_row *row, seconds now, arena *memory) {
    timer_phase done = phase_of(row->done_at, now);
    timer_phase repeats = phase_of(row->repeats_at, now);
    for (const ledger_wording *w = row->definition->wordings; w; w = w->next)
        if (w->stage == row->stage && w->done == done && w->repeats == repeats) return &w->texts;
    ledger_wording *added = arena_take(memory, 1, sizeof *added);
    *added = (ledger_wording){.stage = row->stage,
                              .done = done,
                              .repeats = repeats,
                              .next = row->definition->wordings,
                              .texts = describe_afresh(row, now)};
    row->definition->wordings = added;
    return &added->texts;
}

static int by_server_then_name(const void *first, const void *second) {
    const ledger_character *a = &(*(ledger_cached_character *const *)first)->character;
    const ledger_character *b = &(*(ledger_cached_character *const *)second)->character;
    int order = strcmp(a->server, b->server) == 0 ? 0 : text_compare_folded(a->server, b->server);
    if (!order) order = text_compare_folded(a->name, b->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

static int soonest_first(const void *first, const void *second) {
    const ledger_row *a = first, *b = second;
    int order = (a->repeats_at > b->repeats_at) - (a->repeats_at < b->repeats_at);
    if (!order) order = text_compare_folded(a->character->server, b->character->server);
    if (!order) order = text_compare_folded(a->character->name, b->character->name);
    if (!order) order = text_compare_folded(a->definition->name, b->definition->name);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

size_t ledger_rows_count(const ledger_cache *cache) {
    size_t count = 0;
    for (size_t i = 0; i < cache->characters.count; i++) count += cache->characters.items[i]->rows.count;
    return count;
}

ledger ledger_rows_list(ledger_cache *cache, seconds now, ledger_row *items) {
    VECTOR(ledger_cached_character *) holders = {0};
    size_t counts[CONTRACT_DONE + 1] = {0};
    for (size_t i = 0; i < cache->characters.count; i++) {
        ledger_cached_character *c = cache->characters.items[i];
        if (c->rows.count) vector_push(&holders, c);
        EACH (ledger_row, row, c->rows) {
            row->wording = find_or_add_wording(row, now, cache->memory);
            row->contract.standing = row->wording->standing;
            counts[row->contract.standing]++;
        }
    }
    ledger l = {.items = items,
                .ready = counts[CONTRACT_READY],
                .waiting = counts[CONTRACT_WAITING],
                .characters = holders.count,
                .problems = ""};
    if (!holders.count) return l;

    size_t next[] = {[CONTRACT_READY] = 0,
                     [CONTRACT_WAITING] = l.ready,
                     [CONTRACT_IN_PROGRESS] = l.ready + l.waiting,
                     [CONTRACT_DONE] = l.ready + l.waiting + counts[CONTRACT_IN_PROGRESS]};
    qsort((void *)holders.items, holders.count, sizeof(ledger_cached_character *), by_server_then_name);
    for (size_t i = 0; i < holders.count; i++) {
        EACH (const ledger_row, row, holders.items[i]->rows) {
            items[next[row->contract.standing]] = *row;
            next[row->contract.standing]++;
            l.count++;
        }
    }
    qsort(items + l.ready, l.waiting, sizeof *items, soonest_first);
    vector_free(&holders);
    return l;
}
