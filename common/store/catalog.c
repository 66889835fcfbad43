#include "common/store/catalog.h"

#include "common/base/text.h"
#include "common/store/ledger_flag_tables.h"

// Loading.

typedef struct {
    ledger_filter filter;
    catalog_stored *out;
    arena *memory;
} flags_read;

static void read_flags(database *db, void *user) {
    const flags_read *r = user;
    ledger_stored_characters found = ledger_characters_list(db, &r->filter, r->memory);
    if (!found.count) return;
    r->out->flags = ledger_flag_tables_load(db, found.items[0].row, r->memory);
    r->out->clock_offset = found.items[0].clock_offset;
    if (!db->status) r->out->listed_at = found.items[0].character.flags_listed_at;
}

static bool may_fall_back(const connection_state *c) {
    return ledger_flags_is_real(c) && c->phase == PHASE_WORLD && c->character;
}

bool catalog_load(const app_state *s, catalog_stored *out, arena *memory, failure *why) {
    *out = (catalog_stored){0};
    if (!ledger_flags_read_favourites(&out->favourites, memory, why)) return false;
    if (!may_fall_back(s->connection) || s->quests->listed != 0) return true;
    flags_read r = {.filter = {.server = s->connection->server, .character = s->connection->character},
                    .out = out,
                    .memory = memory};
    return database_read(read_flags, &r, LEDGER_READ_PATIENCE, why);
}

// Listing.

typedef struct {
    const catalog_desc *desc;
    seconds wall;        // Unix time at desc->now
    seconds listed_at;   // Unix time of the whole list in use; or 0
    seconds server_time; // at desc->now
} catalog_view;

// What the session has heard since is newer than the stored list.
static const quest_flag *find_flag(const void *user, const char *name) {
    const catalog_desc *desc = user;
    const quest_flag *heard = quest_flags_find(desc->state, name);
    if (heard || desc->state->quests->listed != 0) return heard;
    return ledger_flag_tables_find(&desc->stored->flags, name);
}

static catalog_view view_of(const catalog_desc *desc) {
    const quests_state *quests = desc->state->quests;
    seconds boot = clock_boot_time();
    catalog_view view = {.desc = desc, .wall = boot + desc->now};
    if (quests->listed != 0)
        view.listed_at = boot + quests->listed;
    else if (may_fall_back(desc->state->connection))
        view.listed_at = desc->stored->listed_at;
    view.server_time = quest_flags_server_time(quests, desc->now, view.wall - desc->stored->clock_offset);
    return view;
}

static bool is_favourite(const catalog_stored *stored, uint32_t id) {
    EACH (const ledger_favourite, favourite, stored->favourites)
        if (favourite->contract == id && !favourite->flag[0]) return true;
    return false;
}

// `entry` may be NULL for a held contract.
static catalog_row row_of(const catalog_view *view, uint32_t id, const dat_contract *entry) {
    const catalog_desc *desc = view->desc;
    const held_contract *held = state_find(desc->state, PART_contracts, id);
    catalog_row row = {.held = held, .known = held, .favourite = is_favourite(desc->stored, id)};
    held_contract shown = {.id = id};
    tracker implied;
    if (held) {
        shown = *held;
        row.known_at = view->wall;
    } else if (view->listed_at != 0 &&
               quest_flags_derive(entry, (flag_source){.user = desc, .find = find_flag}, view->server_time,
                                  &implied)) {
        shown = (held_contract){.id = id,
                                .stage = implied.stage,
                                .done_in = implied.done_in,
                                .repeats_in = implied.repeats_in,
                                .arrived = desc->now};
        row.known = true;
        row.known_at = view->listed_at;
    }
    row.contract = contract_describe(&shown, entry, desc->now);
    if (!row.known) {
        row.contract.status = (short_text){"Unknown"};
        row.contract.timed = (short_text){""};
    }
    if (contract_timer_is_running(shown.repeats_in))
        row.ready_at = view->wall + (shown.arrived - desc->now) + shown.repeats_in;
    else if (shown.repeats_in > 0)
        row.ready_at = NEVER;
    return row;
}

bool catalog_mentions(const contract_row *row, const char *search) {
    uint32_t id;
    if (!search || !search[0]) return true;
    if (search[0] == '#' && text_to_u32(search + 1, &id)) return row->id == id;
    const char *texts[] = {row->name.text, row->entry ? row->entry->npc_start : "",
                           row->entry ? row->entry->npc_end : "", row->entry ? row->description : ""};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (text_contains_folded(texts[i], search)) return true;
    return false;
}

static void add_row(catalog_rows *rows, const catalog_view *view, uint32_t id, const dat_contract *entry) {
    rows->items[rows->count] = row_of(view, id, entry);
    if (catalog_mentions(&rows->items[rows->count].contract, view->desc->search)) rows->count++;
}

static int by_name(const void *first, const void *second) {
    const contract_row *a = &((const catalog_row *)first)->contract;
    const contract_row *b = &((const catalog_row *)second)->contract;
    int order = text_compare_folded(a->name.text, b->name.text);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

catalog_rows catalog_list(const catalog_desc *desc, arena *memory) {
    const app_state *s = desc->state;
    size_t defined = desc->table ? desc->table->count : 0;
    catalog_view view = view_of(desc);
    catalog_rows rows = {.items = arena_take(memory, defined + s->contracts.count, sizeof *rows.items)};
    for (size_t i = 0; i < defined; i++)
        add_row(&rows, &view, desc->table->items[i].id, &desc->table->items[i]);
    for (size_t i = 0; i < s->contracts.count; i++) {
        uint32_t id = s->contracts.rows[i]->id;
        if (!dat_contract_find(desc->table, id)) add_row(&rows, &view, id, NULL);
    }
    qsort(rows.items, rows.count, sizeof *rows.items, by_name);
    return rows;
}
