#include "statesvc/persist/saver.h"

#include "common/store/builds.h"
#include "common/store/ledger.h"
#include "common/store/settings.h"

static const seconds RETRY_PAUSE = 1;

// `notice` is set to what the player is told of a success, if anything.
static bool write_save(const message *save, const char **notice, arena *memory, failure *why) {
    switch (save->type) {
    case COMMAND_save_setting: return settings_set(save->save_setting->key, save->save_setting->value, why);
    case COMMAND_remember_server:
        return settings_remember_server(save->remember_server->address, save->remember_server->account, why);
    case COMMAND_forget_server:
        return settings_forget_server(save->forget_server->address, save->forget_server->account, why);
    case COMMAND_forget_character:
        return ledger_forget(save->forget_character->server, save->forget_character->id, why);
    case REQUEST_write_build: {
        file_path path;
        if (!builds_save_text(save->write_build->name, save->write_build->text, &path, why)) return false;
        *notice = arena_format(memory, "Saved %s", path.text);
        return true;
    }
    default: return true;
    }
}

// Removes the save from the queue if it succeeds.
static bool try_save(saver *s, save_queue *q, size_t index, seconds now) {
    saver_target *target = &s->targets[q->saves.items[index].target];
    reader in = reader_of(q->saves.items[index].packed.data, q->saves.items[index].packed.size);
    arena memory = {0};
    message save;
    const char *notice = "";
    failure why;
    bool written = message_unpack(&in, &save, &memory, &why) && write_save(&save, &notice, &memory, &why);
    if (written) {
        *target = (saver_target){0};
        save_queue_remove(q, index);
        s->on_event(s->user, event_of(file_saved, .notice = notice));
    } else {
        *target = (saver_target){.retry_at = now + RETRY_PAUSE, .problem = why};
    }
    arena_free(&memory);
    return written;
}

// A write that fails holds up the later ones to the same target, and no others.
static seconds run(saver *s, save_queue *q, seconds now, bool all) {
    bool failed_now[SAVE_TARGETS] = {0};
    seconds next = NEVER;
    for (size_t i = 0; i < q->saves.count;) {
        save_target target = q->saves.items[i].target;
        seconds due = fmax(q->saves.items[i].due, s->targets[target].retry_at);
        if (!failed_now[target] && (all || due <= now)) {
            if (try_save(s, q, i, now)) continue;
            failed_now[target] = true;
            due = s->targets[target].retry_at;
        }
        next = fmin(next, due);
        i++;
    }
    return next;
}

seconds saver_run(saver *s, save_queue *q, seconds now) { return run(s, q, now, false); }

void saver_flush(saver *s, save_queue *q) { run(s, q, clock_now(), true); }

const char *saver_problem(const saver *s) {
    for (size_t i = 0; i < SAVE_TARGETS; i++)
        if (s->targets[i].problem.text[0]) return s->targets[i].problem.text;
    return NULL;
}
