// Accounts and characters, and the file that keeps them between runs. Several realms may share one file: each
// change is merged, character by character, into what the file holds at that moment.
#pragma once

#include <sys/stat.h>

#include "common/rules/contract_text.h"
#include "scripts/practice_server/village.h"

enum { NAME_CAPACITY = 256, FIRST_PLAYER_ID = 0x50000001 };

typedef struct {
    char *name, *password_hash;
} account;

// Times here are Unix times, and 0 for never.
typedef struct {
    bool under_way;
    uint32_t steps;
    uint32_t caught; // a bit for each thing that counts only once
    seconds started, finished;
} quest_record;

typedef struct {
    uint32_t id;
    char account[NAME_CAPACITY], name[NAME_CAPACITY];
    seconds last_played, deleted;
    place place;
    uint32_t carried[ITEM_COUNT];
    quest_record quests[QUEST_COUNT];
    struct {
        uint32_t items[CONTRACT_LIMIT];
        size_t count;
    } contracts;

    bool playing, changed; // in this realm, whose copy then outranks the file's
} resident;

// A zeroed census is empty and has no file. Accounts and residents never move.
typedef struct {
    const char *path;
    struct {
        account **items;
        size_t count;
    } accounts;
    struct {
        resident **items;
        size_t count;
    } residents;
    bool changed;     // has something that the file lacks
    struct stat seen; // the file, when last read or written
    int lock;
} census;

// Reads the file, if there is one. A damaged one is set aside; one from a later version is a failure.
bool census_open(census *c, const char *path, failure *why);
void census_close(census *c);

// Between these two the census is up to date and no other realm can change the file. The second writes it, if
// anything has changed; should that fail, it says so and the changes wait for the next time.
void census_lock(census *c);
bool census_unlock(census *c);

// These three need the lock.
account *census_add_account(census *c, const char *name, const char *password_hash);
resident *census_add_resident(census *c, const char *account_name, const char *name);

// Writes the file at once, or else forgets the newcomer, whose id another realm could then hand out.
bool census_keep_newest(census *c);

void census_touch(census *c, resident *changed);

account *census_account(const census *c, const char *name); // in any letter case; or NULL
resident *census_resident(const census *c, uint32_t id);    // or NULL
bool census_has_name(const census *c, const char *name);    // in any letter case, and not deleted
