#include "common/base/instance.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"

enum { LONGEST_INSTANCE_NAME = 40 };

const char *instance_name(void) {
    const char *name = getenv("ARWIC_INSTANCE");
    return name && name[0] ? name : "default";
}

// False unless `path` is a real folder of this user's, which ends up closed to everyone else.
static bool make_private(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return false;
    if (!S_ISDIR(status.st_mode) || status.st_uid != getuid()) return false;
    if (!(status.st_mode & 077)) return true;
    return chmod(path, 0700) == 0;
}

bool instance_folder(file_path *out, failure *why) {
    const char *name = instance_name();
    if (strlen(name) > LONGEST_INSTANCE_NAME || strcmp(path_escape(name).text, name) != 0)
        return failed(why, "'%s' cannot name an instance: use up to %d letters, digits, '-', '_' or '.'",
                      name, LONGEST_INSTANCE_NAME);

    const char *runtime = path_from_variable("XDG_RUNTIME_DIR");
    file_path parent = runtime ? path_format("%s/arwic", runtime) : path_format("/tmp/arwic-%u", getuid());
    if (!file_make_folders(parent.text, why)) return false;
    if (!make_private(parent.text))
        return failed(why, "%s must be a folder that belongs to you alone", parent.text);
    *out = path_format("%s/%s", parent.text, name);
    return file_make_folders(out->text, why);
}

static int open_window_lock(int flags) {
    file_path folder;
    if (!instance_folder(&folder, NULL)) return -1;
    return open(path_format("%s/window.lock", folder.text).text, O_RDONLY | O_CLOEXEC | flags, 0600);
}

void instance_mark_window(void) {
    int fd = open_window_lock(O_CREAT);
    if (fd >= 0) fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
}

bool instance_has_window(void) {
    int fd = open_window_lock(0);
    if (fd < 0) return false;
    struct flock lock = {.l_type = F_WRLCK};
    bool held = fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return held;
}
