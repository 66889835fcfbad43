#include "scripts/practice_server/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "scripts/practice_server/store_json.h"

enum { FILE_LIMIT = 64 << 20 };

static void merge(store *s, store *stored) {
    bool changed = s->changed;
    EACH (account *, a, stored->accounts)
        if (!store_find_account(s, (*a)->name)) store_add_account(s, (*a)->name, (*a)->password_hash);
    EACH (saved_character *, theirs, stored->characters) {
        saved_character *ours = store_find_character(s, (*theirs)->id);
        if (ours && (ours->playing || ours->changed)) continue;
        if (!ours) ours = store_add_character(s, "", "");
        saved_character replaced = *ours;
        *ours = **theirs;
        **theirs = replaced; // to be freed with the rest of `stored`
        ours->changed = false;
    }
    s->changed = changed;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static bool set_aside(store *s, failure *why) {
    failure_set(why, "%s is damaged: %s", s->path, why->text);
    s->changed = s->accounts.count > 0;
    return file_set_aside(s->path, why->text, &(file_path){0});
}

static bool catch_up(store *s, failure *why) {
    struct stat now;
    if (stat(s->path, &now) != 0) {
        if (errno == ENOENT) return true;
        return failed(why, "cannot read %s: %s", s->path, strerror(errno));
    }
    if (is_same_file(&now, &s->seen)) return true;

    buffer text = {0};
    store stored = {0};
    bool usable = file_read(s->path, FILE_LIMIT, &text, why);
    if (usable) switch (store_from_json(buffer_span(&text), &stored, why)) {
        case STORE_READ: merge(s, &stored); break;
        case STORE_DAMAGED: usable = set_aside(s, why); break;
        case STORE_TOO_NEW:
            usable = failed(why, "%s was written by a later version of Arwic", s->path);
            break;
        }
    if (usable) s->seen = now;
    store_close(&stored);
    buffer_free(&text);
    return usable;
}

// The lock is on the folder, because the file itself is replaced at each write.
static bool lock_and_catch_up(store *s, failure *why) {
    file_path folder = path_parent(s->path);
    s->lock = -1;
    if (!file_make_folders(folder.text, why)) return false;
    int fd = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) return failed(why, "cannot open %s: %s", folder.text, strerror(errno));
    bool ready;
    if (TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) == 0)
        ready = catch_up(s, why);
    else
        ready = failed(why, "cannot lock %s: %s", folder.text, strerror(errno));
    if (ready)
        s->lock = fd;
    else
        close(fd);
    return ready;
}

void store_lock(store *s) {
    failure why;
    if (s->path && !lock_and_catch_up(s, &why)) log_line("%s", why.text);
}

static bool write_file(store *s) {
    failure why;
    char *text = store_to_json(s);
    bool written = file_replace(s->path, (span){(uint8_t *)text, strlen(text)}, &why);
    free(text);
    if (written)
        stat(s->path, &s->seen);
    else
        log_line("%s", why.text);
    return written;
}

static bool save(store *s) {
    if (s->path && s->lock < 0) return false;
    if (s->path && s->changed && !write_file(s)) return false;
    s->changed = false;
    EACH (saved_character *, who, s->characters) (*who)->changed = false;
    return true;
}

static void free_character(saved_character *who) {
    vector_free(&who->items);
    vector_free(&who->flags);
    free(who);
}

bool store_save_new_character(store *s) {
    if (save(s)) return true;
    s->characters.count--;
    free_character(s->characters.items[s->characters.count]);
    return false;
}

bool store_unlock(store *s) {
    bool saved = save(s);
    if (s->path && s->lock >= 0) close(s->lock);
    return saved;
}

bool store_open(store *s, const char *path, failure *why) {
    *s = (store){.path = path};
    if (!path) return true;
    if (!lock_and_catch_up(s, why)) return false;
    return store_unlock(s);
}

void store_close(store *s) {
    EACH (account *, a, s->accounts) {
        free((*a)->name);
        free((*a)->password_hash);
        free(*a);
    }
    EACH (saved_character *, who, s->characters) free_character(*who);
    vector_free(&s->accounts);
    vector_free(&s->characters);
    *s = (store){0};
}
