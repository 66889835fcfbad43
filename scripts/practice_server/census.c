#include "scripts/practice_server/census.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "scripts/practice_server/census_json.h"

enum { FILE_LIMIT = 64 << 20 };

account *census_account(const census *c, const char *name) {
    EACH (account *, a, c->accounts)
        if (text_compare_folded((*a)->name, name) == 0) return *a;
    return NULL;
}

// Ids are handed out in order, and a deleted character keeps its own.
resident *census_resident(const census *c, uint32_t id) {
    return id - FIRST_PLAYER_ID < c->residents.count ? c->residents.items[id - FIRST_PLAYER_ID] : NULL;
}

bool census_has_name(const census *c, const char *name) {
    EACH (resident *, who, c->residents)
        if (!(*who)->deleted && text_compare_folded((*who)->name, name) == 0) return true;
    return false;
}

account *census_add_account(census *c, const char *name, const char *password_hash) {
    account *added = memory_allocate(1, sizeof *added);
    *added = (account){memory_copy_text(name), memory_copy_text(password_hash)};
    c->accounts.items = memory_resize(c->accounts.items, c->accounts.count + 1, sizeof *c->accounts.items);
    c->changed = true;
    return c->accounts.items[c->accounts.count++] = added;
}

resident *census_add_resident(census *c, const char *account_name, const char *name) {
    resident *added = memory_allocate(1, sizeof *added);
    added->id = FIRST_PLAYER_ID + (uint32_t)c->residents.count;
    text_copy(added->account, sizeof added->account, account_name);
    text_copy(added->name, sizeof added->name, name);
    c->residents.items =
        memory_resize(c->residents.items, c->residents.count + 1, sizeof *c->residents.items);
    census_touch(c, added);
    return c->residents.items[c->residents.count++] = added;
}

void census_touch(census *c, resident *changed) { c->changed = changed->changed = true; }

static void merge(census *c, const census *stored) {
    bool changed = c->changed;
    EACH (account *, a, stored->accounts)
        if (!census_account(c, (*a)->name)) census_add_account(c, (*a)->name, (*a)->password_hash);
    EACH (resident *, theirs, stored->residents) {
        resident *ours = census_resident(c, (*theirs)->id);
        if (ours && (ours->playing || ours->changed)) continue;
        if (!ours) ours = census_add_resident(c, "", "");
        *ours = **theirs;
        ours->changed = false;
    }
    c->changed = changed;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static bool set_aside(census *c, failure *why) {
    failure_set(why, "%s is damaged: %s", c->path, why->text);
    c->changed = c->accounts.count > 0;
    return file_set_aside(c->path, why->text, &(file_path){0});
}

static bool catch_up(census *c, failure *why) {
    struct stat now;
    if (stat(c->path, &now) != 0)
        return errno == ENOENT || failed(why, "cannot read %s: %s", c->path, strerror(errno));
    if (is_same_file(&now, &c->seen)) return true;

    buffer text = {0};
    census stored = {0};
    bool usable = file_read(c->path, FILE_LIMIT, &text, why);
    if (usable) switch (census_from_json(buffer_span(&text), &stored, why)) {
        case CENSUS_READ: merge(c, &stored); break;
        case CENSUS_DAMAGED: usable = set_aside(c, why); break;
        case CENSUS_TOO_NEW:
            usable = failed(why, "%s was written by a later version of Arwic", c->path);
            break;
        }
    if (usable) c->seen = now;
    census_close(&stored);
    buffer_free(&text);
    return usable;
}

// The lock is on the folder, because the file itself is replaced at each write.
static bool lock_and_catch_up(census *c, failure *why) {
    file_path folder = path_parent(c->path);
    c->lock = -1;
    if (!file_make_folders(folder.text, why)) return false;
    int fd = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) return failed(why, "cannot open %s: %s", folder.text, strerror(errno));
    bool ready = TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) == 0
                     ? catch_up(c, why)
                     : failed(why, "cannot lock %s: %s", folder.text, strerror(errno));
    if (ready)
        c->lock = fd;
    else
        close(fd);
    return ready;
}

void census_lock(census *c) {
    failure why;
    if (c->path && !lock_and_catch_up(c, &why)) log_line("%s", why.text);
}

static bool write_file(census *c) {
    failure why;
    char *text = census_to_json(c);
    bool written = file_replace(c->path, (span){(uint8_t *)text, strlen(text)}, &why);
    free(text);
    if (written)
        stat(c->path, &c->seen);
    else
        log_line("%s", why.text);
    return written;
}

static bool save(census *c) {
    if (c->path && (c->lock < 0 || (c->changed && !write_file(c)))) return false;
    c->changed = false;
    EACH (resident *, who, c->residents) (*who)->changed = false;
    return true;
}

bool census_keep_newest(census *c) {
    if (save(c)) return true;
    free(c->residents.items[--c->residents.count]);
    return false;
}

bool census_unlock(census *c) {
    bool saved = save(c);
    if (c->path && c->lock >= 0) close(c->lock);
    return saved;
}

bool census_open(census *c, const char *path, failure *why) {
    *c = (census){.path = path};
    return !path || (lock_and_catch_up(c, why) && census_unlock(c));
}

void census_close(census *c) {
    EACH (account *, a, c->accounts) {
        free((*a)->name);
        free((*a)->password_hash);
        free(*a);
    }
    EACH (resident *, who, c->residents) free(*who);
    free(c->accounts.items);
    free(c->residents.items);
    *c = (census){0};
}
