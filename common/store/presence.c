#include "common/store/presence.h"

#include "common/base/files.h"

enum { FILE_LIMIT = 1 << 20 };

static file_path presence_path(const char *folder) { return path_format("%s/presence", folder); }

// A refresh claims an account before it checks the others' files, so two cannot both find it free.
void presence_pack(const app_state *own, buffer *out) {
    const connection_state *c = own->connection;
    const relay_state *relay = own->relay;
    const account_job *job = &own->refresh->job;
    VECTOR(used_account) used = {0};
    if (c->live)
        vector_push(&used, (used_account){.server = c->server, .address = c->address, .account = c->account});
    if (job->task == ACCOUNT_TASK_PREPARE)
        vector_push(&used,
                    (used_account){.server = job->server, .address = job->address, .account = job->account});
    for (size_t i = 0; relay->live && i < relay->clients.count; i++)
        vector_push(&used, (used_account){.server = relay->server,
                                          .address = relay->address,
                                          .account = relay->clients.items[i].account,
                                          .relayed = true});
    instance_presence presence = {.accounts = {used.items, used.count},
                                  .relay_port = relay->live ? relay->port : 0,
                                  .relay_address = relay->live ? relay->address : ""};
    record_pack(out, instance_presence_schema(), &presence);
    vector_free(&used);
}

bool presence_write(const char *folder, span packed) {
    return file_exists(folder) && file_replace_unflushed(presence_path(folder).text, packed, NULL);
}

bool presence_read(const char *folder, instance_presence *out, arena *memory) {
    buffer packed = {0};
    bool read = file_read(presence_path(folder).text, FILE_LIMIT, &packed, NULL) &&
                record_unpack(buffer_span(&packed), instance_presence_schema(), out, memory, NULL);
    buffer_free(&packed);
    return read;
}
