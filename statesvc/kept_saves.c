#include "statesvc/kept_saves.h"

#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "common/store/ledger.h"
#include "common/store/ledger_clock.h"

enum { FILE_LIMIT = 256 << 20 };

static file_path path_in(const char *folder) { return path_format("%s/%s", folder, INSTANCE_KEPT_SAVES); }

static file_path folder_of(save_target target) {
    return target == SAVE_SETTINGS || target == SAVE_SERVERS ? path_in_config("") : path_in_data("");
}

bool kept_saves_add(const char *folder, save_queue *q) {
    file_path path = path_in(folder);
    buffer file = {0};
    if (!file_read(path.text, FILE_LIMIT, &file, NULL)) file.size = 0;
    ledger_boot boot = ledger_boot_now();
    EACH (const queued_save, save, q->saves) {
        file_path users = folder_of(save->target);
        record_pack(&file, kept_save_schema(),
                    &(kept_save){.target = save->target,
                                 .boot = boot.id,
                                 .folder = users.text,
                                 .kept_at = clock_wall(),
                                 .packed = buffer_span(&save->packed)});
    }
    bool kept = file_replace_unflushed(path.text, buffer_span(&file), &(failure){0});
    buffer_free(&file);
    if (kept) save_queue_free(q);
    return kept;
}

// When the character that a write is about was last in the world; for a write about none, when any was.
static seconds ledger_written_at(const message *save, const ledger *all) {
    const char *server = NULL;
    uint32_t id = 0;
    if (save->type == REQUEST_write_ledger) {
        server = save->write_ledger->server;
        id = save->write_ledger->character_id;
    } else if (save->type == REQUEST_write_plan) {
        server = save->write_plan->server;
        id = save->write_plan->character_id;
    } else if (save->type == REQUEST_write_flags) {
        server = save->write_flags->server;
        id = save->write_flags->character_id;
    }
    seconds latest = 0;
    for (size_t i = 0; i < all->everyone.count; i++) {
        const ledger_character *c = all->everyone.items[i];
        if (!server || (c->id == id && strcmp(c->server, server) == 0)) latest = fmax(latest, c->last_seen);
    }
    return latest;
}

static seconds modified_at(file_path path) { return (seconds)file_modified_ns(path.text) / 1e9; }

// When what the write would replace was last written. A build replaces nothing.
static seconds written_at(save_target target, const message *save, const ledger *all) {
    switch (target) {
    case SAVE_LEDGER: return ledger_written_at(save, all);
    case SAVE_DRAFTS: return modified_at(path_in_data("drafts"));
    case SAVE_SETTINGS: return modified_at(path_in_config("settings.ini"));
    case SAVE_SERVERS: return modified_at(path_in_config("servers.json"));
    default: return 0;
    }
}

typedef struct {
    kept_save kept;
    message save;
} waiting_save;

typedef VECTOR(waiting_save) waiting_saves;

// All are judged before any is made, as making one would put the next out of date.
static waiting_saves read_current(span file, arena *memory) {
    waiting_saves current = {0};
    ledger all = ledger_read(clock_wall(), memory);
    ledger_boot boot = ledger_boot_now();
    reader in = reader_of(file.data, file.size);
    waiting_save next;
    while (reader_left(&in) && record_unpack_next(&in, kept_save_schema(), &next.kept, memory, NULL)) {
        const kept_save *kept = &next.kept;
        reader packed = reader_of(kept->packed.data, kept->packed.size);
        if (!message_unpack(&packed, &next.save, memory, NULL)) continue;
        bool same_place =
            strcmp(kept->boot, boot.id) == 0 && strcmp(kept->folder, folder_of(kept->target).text) == 0;
        if (same_place && written_at(kept->target, &next.save, &all) <= kept->kept_at)
            vector_push(&current, next);
        else
            log_line("dropped a %s from before the last stop, which is out of date",
                     message_name(next.save.type));
    }
    return current;
}

static void ignore_event(void *user, const message *event) {
    (void)user;
    (void)event;
}

static bool try_once(const waiting_save *waiting, game_data *data) {
    saver s = {.data = data, .on_event = ignore_event};
    save_queue q = {0};
    save_queue_add(&q, &(save_desc){.target = waiting->kept.target, .save = &waiting->save});
    saver_flush(&s, &q);
    save_queue_free(&q);
    const char *problem = saver_problem(&s);
    log_line("a %s from before the last stop: %s", message_name(waiting->save.type),
             problem ? problem : "saved");
    return !problem;
}

void kept_saves_make(const char *folder, game_data *data) {
    file_path path = path_in(folder);
    buffer file = {0};
    if (!file_read(path.text, FILE_LIMIT, &file, NULL)) {
        buffer_free(&file);
        return;
    }
    arena memory = {0};
    waiting_saves current = read_current(buffer_span(&file), &memory);
    buffer left = {0};
    bool failing[SAVE_TARGETS] = {0}; // a write that fails holds up the later ones to its target
    EACH (const waiting_save, waiting, current) {
        save_target target = waiting->kept.target;
        if (!failing[target]) failing[target] = !try_once(waiting, data);
        if (failing[target]) record_pack(&left, kept_save_schema(), &waiting->kept);
    }
    unlink(path.text);
    if (left.size) file_replace_unflushed(path.text, buffer_span(&left), &(failure){0});
    buffer_free(&left);
    vector_free(&current);
    arena_free(&memory);
    buffer_free(&file);
}
