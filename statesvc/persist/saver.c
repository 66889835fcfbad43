#include "statesvc/persist/saver.h"

#include "common/store/arrangement_store.h"
#include "common/store/builds.h"
#include "common/store/drafts.h"
#include "common/store/notifier_setting.h"
#include "common/store/servers_import.h"
#include "common/store/settings.h"

static const seconds RETRY_PAUSE = 1;
static const seconds BUSY_PAUSE = 0.02; // before trying again for a lock that another process holds
static const seconds BUSY_QUIET = 5;    // how long that goes on before the player is told
static const seconds EXIT_PATIENCE = 2; // for that lock, at the last try

static bool write_draft(saver *s, const write_draft_request *save, failure *why) {
    dat_set *data = game_data_get(s->data, save->dat_dir, why);
    creation_rules rules;
    if (!data || !creation_rules_load(&rules, data, why)) return false;
    if (!save->unfinished) return drafts_remove(&rules, save->account, why);
    if (!draft_check(&rules, &save->draft, why)) return false;
    return drafts_save(&rules, save->account, &save->draft, why);
}

// Trying again would not help an edit whose timer or character has gone.
static bool edit_ledger(saver *s, const message *edit, const char **notice, arena *memory, failure *why) {
    if (!ledger_edit(&s->ledger, edit, why)) return false;
    if (s->ledger.refusal.text[0])
        *notice = arena_format(memory, "Nothing was changed: %s.", s->ledger.refusal.text);
    return true;
}

// What the desktop lacks is told once: trying again would only hold up the other settings.
static bool write_setting(const save_setting_command *save, const char **notice, arena *memory,
                          failure *why) {
    if (!settings_set(save->key, save->value, why)) return false;
    if (!notifier_setting_is(save->key)) return true;
    failure lack = {""};
    if (notifier_setting_apply(&lack) && settings_notifications() != NOTIFICATIONS_OFF)
        notifier_setting_check_bus(&lack);
    *notice = arena_format(memory, "%s", lack.text);
    return true;
}

// `notice` is set to what the player is told of a success, if anything.
static bool write_save(saver *s, const message *save, const char **notice, arena *memory, failure *why) {
    switch (save->type) {
    case COMMAND_save_setting: return write_setting(save->save_setting, notice, memory, why);
    case COMMAND_remember_server:
        return settings_remember_server(save->remember_server->address, save->remember_server->account, why);
    case COMMAND_forget_server:
        return settings_forget_server(save->forget_server->address, save->forget_server->account, why);
    case COMMAND_forget_character:
    case COMMAND_set_favourite:
    case COMMAND_add_timer:
    case COMMAND_rename_timer:
    case COMMAND_remove_timer:
    case COMMAND_import_quest_names: return edit_ledger(s, save, notice, memory, why);
    case REQUEST_write_gazetteer: return ledger_store_gazetteer(&s->ledger, save->write_gazetteer, why);
    case REQUEST_write_plan: return ledger_store_plan(&s->ledger, save->write_plan, why);
    case REQUEST_write_flags: return ledger_store_flags(&s->ledger, save->write_flags, why);
    case REQUEST_write_ledger: return ledger_store(&s->ledger, save->write_ledger, why);
    case COMMAND_import_servers:
        return servers_import(save->import_servers, &(import_outcome){0}, memory, why);
    case REQUEST_write_relay_port:
        return servers_remember_port(save->write_relay_port->server, save->write_relay_port->port, why);
    case REQUEST_write_arrangement:
        return arrangement_save(save->write_arrangement->panels.items, save->write_arrangement->panels.count,
                                why);
    case REQUEST_write_draft: return write_draft(s, save->write_draft, why);
    case REQUEST_write_build: {
        file_path path;
        if (!builds_save_text(save->write_build->name, save->write_build->text, &path, why)) return false;
        *notice = arena_format(memory, "Saved %s", path.text);
        return true;
    }
    default: return true;
    }
}

// The pause grows with the time spent, so that many instances at once leave the lock's holder room to finish.
static void schedule_retry(saver_target *target, bool busy, const failure *why, seconds now) {
    if (!busy) target->busy_since = 0;
    if (busy && !target->busy_since) target->busy_since = now;
    seconds busy_for = now - target->busy_since;
    bool quiet = busy && busy_for < BUSY_QUIET;
    target->retry_at = now + (quiet ? fmin(BUSY_PAUSE + busy_for / 2, RETRY_PAUSE) : RETRY_PAUSE);
    if (!quiet) target->problem = *why;
}

// Removes the save from the queue if it succeeds.
static bool try_save(saver *s, save_queue *q, size_t index, seconds now) {
    saver_target *target = &s->targets[q->saves.items[index].target];
    reader in = reader_of(q->saves.items[index].packed.data, q->saves.items[index].packed.size);
    arena memory = {0};
    message save;
    const char *notice = "";
    failure why;
    s->ledger.busy = false;
    bool written = message_unpack(&in, &save, &memory, &why) && write_save(s, &save, &notice, &memory, &why);
    if (written) {
        *target = (saver_target){0};
        save_queue_remove(q, index);
        bool shown = message_kind_of(save.type) == MESSAGE_COMMAND || save.type == REQUEST_write_gazetteer;
        if (shown || notice[0]) s->on_event(s->user, event_of(file_saved, .notice = notice));
    } else {
        bool last_try = s->ledger.patience > 0;
        schedule_retry(target, s->ledger.busy && !last_try, &why, now);
    }
    if (s->ledger.notice.text[0]) {
        s->on_event(s->user, event_of(file_saved, .notice = s->ledger.notice.text));
        s->ledger.notice.text[0] = '\0';
    }
    arena_free(&memory);
    return written;
}

static seconds due_of(const saver *s, const queued_save *save) {
    return fmax(save->due, s->targets[save->target].retry_at);
}

// A write that fails holds up the later ones to the same target, and no others.
static void run(saver *s, save_queue *q, seconds now, seconds due_by) {
    bool failed_now[SAVE_TARGETS] = {0};
    size_t i = 0;
    while (i < q->saves.count) {
        save_target target = q->saves.items[i].target;
        if (failed_now[target] || due_of(s, &q->saves.items[i]) > due_by)
            i++;
        else
            failed_now[target] = !try_save(s, q, i, now);
    }
}

void saver_run(saver *s, save_queue *q, seconds now) { run(s, q, now, now); }

void saver_flush(saver *s, save_queue *q) {
    s->ledger.patience = EXIT_PATIENCE;
    run(s, q, clock_now(), NEVER);
    s->ledger.patience = 0;
}

seconds saver_deadline(const saver *s, const save_queue *q) {
    seconds soonest = NEVER;
    EACH (const queued_save, save, q->saves) soonest = fmin(soonest, due_of(s, save));
    return soonest;
}

const char *saver_problem(const saver *s) {
    for (size_t i = 0; i < SAVE_TARGETS; i++)
        if (s->targets[i].problem.text[0]) return s->targets[i].problem.text;
    return NULL;
}
