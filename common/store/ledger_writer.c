#include "common/store/ledger_writer.h"

#include "common/rules/contract_text.h"
#include "common/store/ledger_import.h"
#include "common/store/ledger_tables.h"

static seconds deadline_of(seconds left, seconds counted_from) {
    return contract_timer_is_running(left) ? counted_from + left : left > 0 ? NEVER : 0;
}

// `known` may be NULL.
static ledger_contract to_keep(const held_contract *held, const dat_contract *known) {
    seconds arrived = held->arrived;
    ledger_contract kept = {.id = held->id,
                            .stage = held->stage,
                            .done_at = deadline_of(held->done_in, arrived),
                            .repeats_at = deadline_of(held->repeats_in, arrived)};
    if (!known) return kept;
    kept.name = known->name;
    kept.progress = known->progress;
    kept.npc_start = known->npc_start;
    kept.npc_end = known->npc_end;
    kept.start_cell = known->npc_start_pos.cell;
    kept.end_cell = known->npc_end_pos.cell;
    kept.quest_cell = known->quest_area_pos.cell;
    kept.timed = *known->flag_timer;
    kept.repeats = *known->flag_repeat_time;
    return kept;
}

write_ledger_request ledger_update_of(const app_state *s, const dat_contract_table *table, arena *memory) {
    const connection_state *c = s->connection;
    ledger_contract *kept = arena_take(memory, s->contracts.count, sizeof *kept);
    for (size_t i = 0; i < s->contracts.count; i++)
        kept[i] = to_keep(s->contracts.rows[i], dat_contract_find(table, s->contracts.rows[i]->id));
    return (write_ledger_request){.server = c->server,
                                  .account = c->account,
                                  .character_id = c->character,
                                  .character = c->character_name,
                                  .contracts = {kept, s->contracts.count}};
}

typedef struct {
    const write_ledger_request *update; // or NULL, to forget the character below
    const char *server;
    uint32_t guid;
    bool importing;
    ledger_import import;
} ledger_change;

static void apply_change(database *db, void *user) {
    ledger_change *change = user;
    ledger_boot boot = ledger_boot_now();
    ledger_tables_follow_clock(db, &boot);
    if (change->importing) {
        ledger_import_free(&change->import);
        change->import = ledger_import_scan(NULL, 0);
        ledger_import_apply(&change->import, db);
    }
    if (change->update)
        ledger_tables_put(db, change->update, clock_wall(), &boot);
    else
        ledger_tables_remove(db, change->server, change->guid);
}

static bool commit_change(ledger_writer *w, ledger_change *change, failure *why) {
    change->importing = !w->imported;
    database_status status = database_write(
        &(database_write_desc){
            .change = apply_change, .user = change, .patience = w->patience, .notice = &w->notice},
        why);
    w->busy = status == DATABASE_BUSY;
    if (status == DATABASE_OK) {
        w->imported = true;
        ledger_import_remove_files(&change->import);
        if (change->import.problems)
            failure_set(&w->notice, "%s%s%s", w->notice.text, w->notice.text[0] ? "\n" : "",
                        change->import.problems);
    }
    ledger_import_free(&change->import);
    return status == DATABASE_OK;
}

bool ledger_store(ledger_writer *w, const write_ledger_request *update, failure *why) {
    return commit_change(w, &(ledger_change){.update = update}, why);
}

bool ledger_forget(ledger_writer *w, const char *server, uint32_t id, failure *why) {
    return commit_change(w, &(ledger_change){.server = server, .guid = id}, why);
}
