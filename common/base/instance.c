#include "common/base/instance.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"

enum { LONGEST_INSTANCE_NAME = 40 };

const char *instance_name(void) {
    const char *name = getenv("ARWIC_INSTANCE");
    return name && name[0] ? name : "default";
}

bool instance_folder(file_path *out, failure *why) {
    const char *name = instance_name();
    if (strlen(name) > LONGEST_INSTANCE_NAME || strcmp(path_escape(name).text, name) != 0)
        return failed(why, "'%s' cannot name an instance: use up to %d letters, digits, '-', '_' or '.'",
                      name, LONGEST_INSTANCE_NAME);

    const char *runtime = path_from_variable("XDG_RUNTIME_DIR");
    file_path all = runtime ? path_format("%s/arwic", runtime) : path_format("/tmp/arwic-%u", getuid());
    struct stat about;
    if (!file_make_folders(all.text, why)) return false;
    if (lstat(all.text, &about) != 0 || !S_ISDIR(about.st_mode) || about.st_uid != getuid() ||
        ((about.st_mode & 077) && chmod(all.text, 0700) != 0))
        return failed(why, "%s must be a folder that belongs to you alone", all.text);
    *out = path_format("%s/%s", all.text, name);
    return file_make_folders(out->text, why);
}
