#include "common/base/private_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const private_file *f, failure *why) {
    return failed(why, "cannot write %s: %s", f->path.text, strerror(errno));
}

static int open_descriptor(private_file *f, bool force) {
    struct stat old;
    if (stat(f->path.text, &old) == 0 && !S_ISREG(old.st_mode))
        return open(f->path.text, O_WRONLY | O_CLOEXEC);
    if (!force) {
        f->unkept = f->path;
        return open(f->path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    }
    file_path resolved;
    if (realpath(f->path.text, resolved.text)) f->path = resolved; // keep a symbolic link a link
    f->unkept = path_format("%s.new-XXXXXX", f->path.text);
    return mkostemp(f->unkept.text, O_CLOEXEC);
}

bool private_file_open(private_file *f, const char *path, bool force, failure *why) {
    *f = (private_file){.stream = stdout, .path = path_format("%s", path)};
    if (strcmp(path, "-") == 0) return true;
    int fd = open_descriptor(f, force);
    if (fd < 0 && errno == EEXIST) return failed(why, "%s exists already; add --force to replace it", path);
    if (fd < 0) return fail_to_write(f, why);
    f->stream = fdopen(fd, "w");
    if (!f->stream) abort();
    return true;
}

bool private_file_keep(private_file *f, failure *why) {
    if (fflush(f->stream) != 0 || ferror(f->stream)) return fail_to_write(f, why);
    if (f->unkept.text[0] && rename(f->unkept.text, f->path.text) != 0) return fail_to_write(f, why);
    f->unkept.text[0] = '\0';
    return true;
}

void private_file_close(private_file *f) {
    if (f->stream != stdout) fclose(f->stream);
    if (f->unkept.text[0]) unlink(f->unkept.text);
}
