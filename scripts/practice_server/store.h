// Accounts and characters, and the file that keeps them between runs. Several realms may share one file: each
// change is merged, character by character, into what the file holds at that moment.
#pragma once

#include <sys/stat.h>

#include "common/base/vector.h"
#include "common/rules/contract_text.h"
#include "proto/bus/codes.h"
#include "scripts/practice_server/possessions.h"
#include "scripts/practice_server/saved_sheet.h"

enum { NAME_CAPACITY = 256 };

typedef struct {
    char *name, *password_hash;
} account;

typedef struct {
    uint32_t id;
    char account[NAME_CAPACITY], name[NAME_CAPACITY];
    seconds last_played, deleted; // Unix times, and 0 for never
    place place;
    appearance appearance; // as created; all 0 from an older file
    saved_sheet sheet;
    possessions items;
    registry flags;
    struct {
        uint32_t items[CONTRACT_LIMIT];
        size_t count;
    } contracts;

    bool playing, changed; // while either is set, a merge keeps this copy and not the file's
} saved_character;

// A zeroed store is empty and has no file. Accounts and characters never move in memory.
typedef struct {
    const char *path;
    VECTOR(account *) accounts;
    VECTOR(saved_character *) characters;
    bool changed;     // has something that the file lacks
    struct stat seen; // the file, when last read or written
    int lock;
} store;

// Reads the file, if there is one. A damaged one is set aside; one from a later version is a failure.
bool store_open(store *s, const char *path, failure *why);
void store_close(store *s);

// Between these two the store is up to date and no other realm can change the file. The second writes it, if
// anything has changed; should that fail, it says so and the changes wait for the next time.
void store_lock(store *s);
bool store_unlock(store *s);

// These three need the lock.
account *store_add_account(store *s, const char *name, const char *password_hash);
saved_character *store_add_character(store *s, const char *account_name, const char *name);

// Writes the file at once, or else removes the character just added, whose id another realm could then hand
// out.
bool store_save_new_character(store *s);

// Marks a character as needing to be saved.
void store_mark_changed(store *s, saved_character *changed);

account *store_find_account(const store *s, const char *name);       // in any letter case; or NULL
saved_character *store_find_character(const store *s, uint32_t id);  // or NULL
saved_character *store_find_named(const store *s, const char *name); // in any letter case, and not deleted
