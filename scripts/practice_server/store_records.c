// The store in memory: finding and adding accounts and characters.
#include "common/base/text.h"
#include "scripts/practice_server/store.h"

account *store_find_account(const store *s, const char *name) {
    EACH (account *, a, s->accounts)
        if (text_compare_folded((*a)->name, name) == 0) return *a;
    return NULL;
}

// Ids are handed out in order, and a deleted character keeps its own.
saved_character *store_find_character(const store *s, uint32_t id) {
    return id - GUID_PLAYER_MIN < s->characters.count ? s->characters.items[id - GUID_PLAYER_MIN] : NULL;
}

saved_character *store_find_named(const store *s, const char *name) {
    EACH (saved_character *, who, s->characters)
        if (!(*who)->deleted && text_compare_folded((*who)->name, name) == 0) return *who;
    return NULL;
}

account *store_add_account(store *s, const char *name, const char *password_hash) {
    account *added = memory_allocate(1, sizeof *added);
    *added = (account){memory_copy_text(name), memory_copy_text(password_hash)};
    vector_push(&s->accounts, added);
    s->changed = true;
    return added;
}

saved_character *store_add_character(store *s, const char *account_name, const char *name) {
    saved_character *added = memory_allocate(1, sizeof *added);
    added->id = GUID_PLAYER_MIN + (uint32_t)s->characters.count;
    text_copy(added->account, sizeof added->account, account_name);
    text_copy(added->name, sizeof added->name, name);
    vector_push(&s->characters, added);
    store_mark_changed(s, added);
    return added;
}

void store_mark_changed(store *s, saved_character *changed) {
    s->changed = true;
    changed->changed = true;
}
