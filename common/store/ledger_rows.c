#include "common/store/ledger_rows.h"

#include <stdio.h>

// Wording.

typedef enum { TIMER_NONE, TIMER_OVER, TIMER_RUNNING, TIMER_ENDLESS } timer_phase;

// Countdowns apart, rows read alike if they have the same quest and agree on these.
typedef struct ledger_wording {
    uint32_t stage;
    timer_phase done, repeats;
    struct ledger_wording *next;
    contract_standing standing;
    contract_row texts;
} ledger_wording;

static timer_phase phase_of(seconds deadline, seconds now) {
    if (deadline <= 0) return TIMER_NONE;
    if (deadline == NEVER) return TIMER_ENDLESS;
    return deadline > now ? TIMER_RUNNING : TIMER_OVER;
}

short_text ledger_wait_text(seconds ready_at, seconds now) {
    short_text status = {"Ready"};
    if (ready_at == NEVER) return (short_text){"Done"};
    if (ready_at > now)
        snprintf(status.text, sizeof status.text, "Ready in %.100s",
                 contract_duration_text(ready_at - now).text);
    return status;
}

static contract_row describe_afresh(const ledger_row *row, seconds now) {
    held_contract held = {
        .id = row->id, .stage = row->stage, .done_in = row->done_at, .repeats_in = row->repeats_at};
    contract_row described = contract_describe(&held, &row->quest->entry, now);
    if (row->quest->kind == LEDGER_KIND_KILL_TASK && described.count >= described.target)
        described.standing = CONTRACT_DONE;
    if (row->quest->kind == LEDGER_KIND_TIMER) described.status = ledger_wait_text(row->repeats_at, now);
    return described;
}

contract_row ledger_describe(const ledger_row *row, seconds now) {
    return row->wording->changes_at == NEVER ? *row->wording : describe_afresh(row, now);
}

static const ledger_wording *find_or_add_wording(const ledger_row *row, seconds now, arena *memory) {
    timer_phase done = phase_of(row->done_at, now);
    timer_phase repeats = phase_of(row->repeats_at, now);
    for (const ledger_wording *w = row->quest->wordings; w; w = w->next)
        if (w->stage == row->stage && w->done == done && w->repeats == repeats) return w;
    ledger_wording *added = arena_take(memory, 1, sizeof *added);
    *added = (ledger_wording){.stage = row->stage,
                              .done = done,
                              .repeats = repeats,
                              .next = row->quest->wordings,
                              .texts = describe_afresh(row, now)};
    added->standing = added->texts.standing;
    row->quest->wordings = added;
    return added;
}

static ledger_row row_at(const ledger_cached_character *c, const ledger_cached_row *cached, seconds now,
                         arena *memory) {
    bool held = !cached->later_stage;
    bool wait_is_over = phase_of(cached->repeats_at, now) == TIMER_OVER;
    ledger_row row = {.character = &c->stored.character,
                      .quest = cached->quest,
                      .id = cached->quest->entry.id,
                      .stage = !held && wait_is_over ? cached->later_stage : cached->stage,
                      .done_at = cached->done_at,
                      .repeats_at = cached->repeats_at,
                      .held = held};
    const ledger_wording *wording = find_or_add_wording(&row, now, memory);
    row.wording = &wording->texts;
    row.contract.standing = wording->standing;
    return row;
}

seconds ledger_known_at(const ledger_row *row) {
    if (row->quest->known_at != 0) return row->quest->known_at;
    seconds listed_at = row->character->flags_listed_at;
    return row->held || listed_at == 0 ? row->character->last_seen : listed_at;
}

const char *ledger_row_id(const ledger_row *row, arena *memory) {
    return arena_format(memory, "%s/%08X/%s", row->character->server, row->character->id, row->quest->key);
}

// Listing.

typedef VECTOR(const ledger_cached_character *) character_list;

static int by_server_then_name(const void *first, const void *second) {
    return ledger_characters_compare(&(*(const ledger_cached_character *const *)first)->stored.character,
                                     &(*(const ledger_cached_character *const *)second)->stored.character);
}

// Nobody comes last.
static character_list characters_in_order(const ledger_cache *cache) {
    character_list list = {0};
    for (size_t i = 0; i < cache->characters.count; i++) vector_push(&list, cache->characters.items[i]);
    if (list.count)
        qsort((void *)list.items, list.count, sizeof(ledger_cached_character *), by_server_then_name);
    if (cache->nobody) vector_push(&list, cache->nobody);
    return list;
}

// All but the `ready` filter, which takes the wording.
static bool passes(const ledger_cached_row *row, const ledger_filter *filter) {
    if (filter->held && row->later_stage) return false;
    if (filter->favourite && !row->quest->favourite) return false;
    return ledger_filter_has_kind(filter, row->quest->kind);
}

typedef struct {
    seconds at;
    size_t order; // among all the waiting rows, by character and name
} wait_key;

static int soonest_first(const void *first, const void *second) {
    const wait_key *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// The rows are gone through twice, first to count them, so that each is then written once and in its place.
typedef struct {
    const ledger_filter *filter;
    seconds now;
    arena *wordings;
    ledger result;
    size_t counts[CONTRACT_DONE + 1];
    VECTOR(wait_key) waits;
    size_t next[CONTRACT_DONE + 1];
    size_t *wait_places;
} listing;

static void note_ends(listing *l, const ledger_row *row) {
    ledger *out = &l->result;
    if (row->done_at > l->now && row->done_at < out->changes_at) out->changes_at = row->done_at;
    if (row->repeats_at > l->now && row->repeats_at < out->changes_at) out->changes_at = row->repeats_at;
    if (row->contract.standing != CONTRACT_WAITING) return;
    if (!out->next.quest || row->repeats_at < out->next.repeats_at) out->next = *row;
}

static bool is_listed(const listing *l, const ledger_row *row) {
    return !l->filter->ready || row->contract.standing == CONTRACT_READY;
}

static void count_rows(listing *l, const ledger_cached_character *c) {
    size_t before = l->result.count;
    EACH (const ledger_cached_row, cached, c->rows) {
        if (!passes(cached, l->filter)) continue;
        ledger_row row = row_at(c, cached, l->now, l->wordings);
        note_ends(l, &row);
        if (!is_listed(l, &row)) continue;
        l->counts[row.contract.standing]++;
        l->result.count++;
        if (row.contract.standing == CONTRACT_WAITING)
            vector_push(&l->waits, (wait_key){.at = row.repeats_at, .order = l->waits.count});
    }
    if (l->result.count > before && c->stored.row) l->result.characters++;
}

static void plan_places(listing *l) {
    ledger *out = &l->result;
    out->ready = l->counts[CONTRACT_READY];
    out->waiting = l->counts[CONTRACT_WAITING];
    l->next[CONTRACT_IN_PROGRESS] = out->ready + out->waiting;
    l->next[CONTRACT_DONE] = out->ready + out->waiting + l->counts[CONTRACT_IN_PROGRESS];
    l->wait_places = memory_allocate(l->waits.count, sizeof *l->wait_places);
    if (l->waits.count) qsort(l->waits.items, l->waits.count, sizeof *l->waits.items, soonest_first);
    for (size_t i = 0; i < l->waits.count; i++) l->wait_places[l->waits.items[i].order] = out->ready + i;
}

static void place_rows(listing *l, const ledger_cached_character *c) {
    EACH (const ledger_cached_row, cached, c->rows) {
        if (!passes(cached, l->filter)) continue;
        ledger_row row = row_at(c, cached, l->now, l->wordings);
        if (!is_listed(l, &row)) continue;
        size_t next = l->next[row.contract.standing];
        l->result.items[row.contract.standing == CONTRACT_WAITING ? l->wait_places[next] : next] = row;
        l->next[row.contract.standing]++;
    }
}

static void for_each_match(listing *l, const character_list *characters,
                           void (*visit)(listing *, const ledger_cached_character *)) {
    for (size_t i = 0; i < characters->count; i++) {
        const ledger_cached_character *c = characters->items[i];
        if (c->rows.count && ledger_characters_match(&c->stored.character, l->filter)) visit(l, c);
    }
}

ledger ledger_rows_list(ledger_cache *cache, const ledger_filter *filter, seconds now, arena *memory) {
    listing l = {.filter = filter,
                 .now = now,
                 .wordings = cache->memory,
                 .result = {.changes_at = NEVER, .problems = ""}};
    character_list characters = characters_in_order(cache);
    for_each_match(&l, &characters, count_rows);
    plan_places(&l);
    l.result.items = arena_take(memory, l.result.count, sizeof *l.result.items);
    for_each_match(&l, &characters, place_rows);

    size_t count = cache->characters.count;
    l.result.everyone.count = count;
    l.result.everyone.items =
        (const ledger_character **)arena_take(memory, count, sizeof(ledger_character *));
    for (size_t i = 0; i < count; i++) l.result.everyone.items[i] = &characters.items[i]->stored.character;
    free(l.wait_places);
    vector_free(&l.waits);
    vector_free(&characters);
    return l.result;
}

// Deadlines.

seconds ledger_rows_deadline(const ledger_cached_row *row) {
    if (row->stage < STAGE_IN_PROGRESS) return NEVER;
    seconds at = row->stage == STAGE_DONE ? row->repeats_at : row->done_at;
    return at > 0 ? at : NEVER;
}

static int earliest_deadline_first(const void *first, const void *second) {
    const ledger_deadline *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    int order = ledger_characters_compare(a->row.character, b->row.character);
    return order ? order : strcmp(a->row.quest->key, b->row.quest->key);
}

ledger_deadlines ledger_rows_deadlines(ledger_cache *cache) {
    character_list characters = characters_in_order(cache);
    size_t most = 0;
    for (size_t i = 0; i < characters.count; i++) most += characters.items[i]->rows.count;
    ledger_deadlines found = {.items = arena_take(cache->memory, most, sizeof *found.items)};
    for (size_t i = 0; i < characters.count; i++) {
        EACH (const ledger_cached_row, row, characters.items[i]->rows) {
            seconds at = ledger_rows_deadline(row);
            found.items[found.count] =
                (ledger_deadline){.row = row_at(characters.items[i], row, at - 1, cache->memory),
                                  .at = at,
                                  .expires = row->stage != STAGE_DONE};
            found.count++;
        }
    }
    qsort(found.items, found.count, sizeof *found.items, earliest_deadline_first);
    vector_free(&characters);
    return found;
}
