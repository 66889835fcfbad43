#include "common/store/remembered.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rules/refresh_text.h"
#include "common/store/servers_entry.h"
#include "proto/bus/json_writer.h"

enum { REMEMBERED_VERSION = 1, FILE_LIMIT = 1 << 20 };

static file_path remembered_path(void) { return path_in_data("remembered.json"); }

remembered_accounts remembered_load(arena *memory) {
    remembered_accounts all = {0};
    buffer text = {0};
    json_t *json = NULL;
    if (file_read_text(remembered_path().text, FILE_LIMIT, &text, NULL))
        json = json_loadb((const char *)text.data, text.size, 0, NULL);
    bool valid = json && record_from_json(json, remembered_accounts_schema(), &all, memory, &(failure){0});
    json_decref(json);
    buffer_free(&text);
    return valid ? all : (remembered_accounts){0};
}

bool remembered_save(const remembered_accounts *all, failure *why) {
    if (!all->accounts.count && !file_exists(remembered_path().text)) return true;
    buffer text = {0};
    json_writer json = json_writer_open(&text, JSON_STYLE_PRETTY);
    json_write_record(&json, NULL, remembered_accounts_schema(),
                      &(remembered_accounts){.version = REMEMBERED_VERSION, .accounts = all->accounts});
    json_writer_close(&json);
    buffer_add_u8(&text, 0);
    bool written = file_replace_text_if_different(remembered_path().text, (const char *)text.data, why);
    buffer_free(&text);
    return written;
}

bool remembered_same_account(const remembered_account *known, const char *address, const char *account) {
    return text_compare_folded(known->account, account) == 0 && servers_same(known->address, address);
}

const remembered_account *remembered_find(const remembered_accounts *all, const char *address,
                                          const char *account) {
    EACH (const remembered_account, known, all->accounts)
        if (remembered_same_account(known, address, account)) return known;
    return NULL;
}

bool remembered_covers_session(const app_state *s, arena *memory) {
    const server_entry *realm = refresh_practice_realm(s);
    if (realm && strcmp(realm->name, s->connection->server) == 0) return true;
    remembered_accounts all = remembered_load(memory);
    return remembered_find(&all, s->connection->address, s->connection->account) != NULL;
}
