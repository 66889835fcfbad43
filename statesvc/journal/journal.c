#include "statesvc/journal/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "proto/bus/json_writer.h"
#include "proto/bus/packing.h"
#include "statesvc/journal/crash_guard.h"

enum {
    JOURNAL_VERSION = 1,
    ENTRY_BYTES = 4 << 20,
    FILE_LIMIT = 128 << 20,
    IDLE_BYTES = 1 << 20,
    CRASHES_ALLOWED = 2
};

void journal_forget_requests(journal *j) {
    buffer *requests = &j->machine->requests;
    if (requests->size) explicit_bzero(requests->data, requests->size); // one may hold a password
    requests->size = 0;
}

static bool is_netds(const journal *j, const message *entry) {
    bool live_event = entry->origin == ORIGIN_LIVE && message_kind_of(entry->type) == MESSAGE_EVENT;
    return entry->sender && (live_event || entry->sender == j->netd_epoch);
}

// `applied` is the entry itself, unless it was set aside.
static void take(journal *j, const message *entry, const message *applied) {
    machine *m = j->machine;
    if (is_netds(j, entry)) {
        if (entry->type == EVENT_netd_restarted) journal_forget_requests(j);
        j->netd_epoch = entry->sender;
        j->netd_position = entry->serial;
    }
    crash_guard_applying(m->position + 1);
    j->apply(m, applied);
    crash_guard_applying(0);
    if (!entry->sender || is_netds(j, entry)) return;
    call_result result = {m->refused, m->reason.text};
    if (applied != entry)
        result = (call_result){REFUSAL_INVALID, "that crashed statesvc twice, and was set aside"};
    senders_note(&j->senders, &(known_sender){entry->sender, entry->serial, result});
}

span journal_apply(journal *j, const message *entry) {
    size_t start = j->unwritten.size;
    message_pack(&j->unwritten, entry);
    take(j, entry, entry);
    return (span){j->unwritten.data + start, j->unwritten.size - start};
}

static void pack_requests_without_secrets(buffer *out, const buffer *requests, arena *memory) {
    message next;
    for (reader in = reader_of(requests->data, requests->size);
         reader_left(&in) && message_unpack(&in, &next, memory, NULL);)
        message_pack(out, &next);
}

static bool open_for_appending(journal *j, failure *why) {
    close(j->fd);
    j->fd = open(j->path.text, O_WRONLY | O_APPEND | O_CLOEXEC);
    return j->fd >= 0 || failed(why, "cannot write %s: %s", j->path.text, strerror(errno));
}

static bool write_checkpoint(journal *j, failure *why) {
    arena memory = {0};
    buffer requests = {0}, file = {0};
    pack_requests_without_secrets(&requests, &j->machine->requests, &memory);
    record_pack(&file, checkpoint_schema(),
                &(checkpoint){JOURNAL_VERSION,
                              j->machine->position,
                              j->netd_epoch,
                              j->netd_position,
                              {j->senders.items, j->senders.count},
                              buffer_span(&requests)});
    snapshot_event snapshot = state_snapshot(j->machine->state, &memory);
    record_pack(&file, snapshot_event_schema(), &snapshot);
    bool ok = file_replace_unflushed(j->path.text, buffer_span(&file), why) && open_for_appending(j, why);
    j->written = file.size;
    j->limit = 2 * file.size + ENTRY_BYTES;
    buffer_free(&file);
    buffer_free(&requests);
    arena_free(&memory);
    return ok;
}

bool journal_commit(journal *j, failure *why) {
    j->written += j->unwritten.size;
    bool ok = j->written > j->limit ? write_checkpoint(j, why)
                                    : file_write_all(j->fd, buffer_span(&j->unwritten)) ||
                                          failed(why, "cannot write %s: %s", j->path.text, strerror(errno));
    if (!ok) j->limit = 0; // the file lacks something, so only a checkpoint can follow
    j->unwritten.size = 0;
    if (j->unwritten.capacity > IDLE_BYTES) buffer_free(&j->unwritten);
    return ok;
}

static bool read_record(reader *in, const schema *type, void *record, arena *memory, failure *why) {
    msgpack_unpacked value;
    if (!unpack_value(in, &value, why)) return false;
    bool ok = unpack_record(&value.data, type, record, memory, why);
    msgpack_unpacked_destroy(&value);
    return ok;
}

static bool read_checkpoint(journal *j, reader *in, arena *memory, failure *why) {
    checkpoint head;
    snapshot_event snapshot;
    if (!read_record(in, checkpoint_schema(), &head, memory, why)) return false;
    if (head.version != JOURNAL_VERSION) return failed(why, "it is of version %u", head.version);
    if (!read_record(in, snapshot_event_schema(), &snapshot, memory, why)) return false;
    state_restore(j->machine->state, &snapshot);
    j->machine->position = head.position;
    j->netd_epoch = head.netd_epoch;
    j->netd_position = head.netd_position;
    for (size_t i = head.senders.count; i--;) senders_note(&j->senders, &head.senders.items[i]);
    buffer_add(&j->machine->requests, head.requests.data, head.requests.size);
    return true;
}

// Saves the entry as a line that `arwic inject` takes, and applies a notice in its place.
static void set_aside(journal *j, const message *entry, arena *memory) {
    file_path path =
        path_in_state(path_format("set-aside/%s-%s.jsonl", instance_name(), message_name(entry->type)).text);
    buffer line = {0};
    json_write_message_line(&line, entry);
    file_replace(path.text, buffer_span(&line), NULL);
    buffer_free(&line);
    const char *text = arena_format(memory, "A %s crashed statesvc twice and was set aside in %s.",
                                    message_name(entry->type), path.text);
    log_line("%s", text);
    take(j, entry, &(message){.type = EVENT_trouble, .at = entry->at, .body = &(trouble_event){text}});
}

// Stops at a last entry that a kill tore: nothing that it led to was seen, and its sender will send it again.
static void replay_entries(journal *j, reader in, arena *memory) {
    for (; reader_left(&in); arena_reset(memory)) {
        message entry;
        bool readable = message_unpack(&in, &entry, memory, NULL);
        if (in.bad) break;
        if (!readable)
            j->machine->position++; // a rebuilt statesvc declares it otherwise
        else if (crash_guard_count(j->machine->position + 1) >= CRASHES_ALLOWED)
            set_aside(j, &entry, memory);
        else
            take(j, &entry, &entry);
        j->machine->reports.size = 0;
        save_queue_free(&j->machine->saves); // they were written before the restart
    }
}

static void recover(journal *j) {
    buffer file = {0};
    arena memory = {0};
    failure why;
    bool readable = file_read(j->path.text, FILE_LIMIT, &file, &why);
    reader in = reader_of(file.data, file.size);
    file_path moved;
    if (readable && read_checkpoint(j, &in, &memory, &why))
        replay_entries(j, in, &memory);
    else
        file_set_aside(j->path.text, arena_format(&memory, "cannot recover from the journal: %s", why.text),
                       &moved);
    arena_free(&memory);
    buffer_free(&file);
}

bool journal_open(journal *j, const char *folder, apply_function *apply, failure *why) {
    *j = (journal){.machine = machine_new(),
                   .apply = apply,
                   .path = path_format("%s/statesvc.journal", folder),
                   .fd = -1};
    // Request ids come from positions, and must pass any that netd has had from a statesvc whose journal is
    // lost.
    j->machine->position = (uint64_t)(clock_now() * 1e7);
    crash_guard_start(path_format("%s/statesvc.crashes", folder).text, &j->fd, &j->unwritten);
    if (file_exists(j->path.text)) recover(j);
    return write_checkpoint(j, why);
}

void journal_close(journal *j) {
    crash_guard_stop();
    close(j->fd);
    machine_free(j->machine);
    senders_free(&j->senders);
    buffer_free(&j->unwritten);
}
