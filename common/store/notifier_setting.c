#include "common/store/notifier_setting.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/autostart.h"
#include "common/store/settings.h"

bool notifier_setting_is(const char *key) { return strcasecmp(key, "notifications") == 0; }

// With --detach it forks at once, so this hardly waits.
static bool start_notifier(failure *why) {
    file_path program = path_of_program("notifier");
    char *const words[] = {program.text, "--autostart", "--detach", NULL};
    pid_t pid;
    int error = posix_spawn(&pid, program.text, NULL, NULL, words, environ);
    if (error) return failed(why, "cannot run %s: %s", program.text, strerror(error));
    TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
    return true;
}

bool notifier_setting_apply(failure *why) {
    if (settings_notifications() != NOTIFICATIONS_ON) return autostart_remove(why);
    file_path named = path_of_program("../../bin/arwic");
    file_path arwic;
    if (!realpath(named.text, arwic.text))
        return failed(why, "cannot find %s: %s", named.text, strerror(errno));
    if (notifier_setting_check_bus(NULL) && !start_notifier(why)) return false;
    failure cause;
    return autostart_write(arwic.text, &cause) ||
           failed(why, "notifications will not start at login: %s", cause.text);
}

bool notifier_setting_check_bus(failure *why) {
    const char *address = getenv("DBUS_SESSION_BUS_ADDRESS");
    const char *runtime = path_from_variable("XDG_RUNTIME_DIR");
    if (address && address[0]) return true;
    if (runtime && file_exists(path_format("%s/bus", runtime).text)) return true;
    return failed(why, "notifications need a D-Bus session bus, and there is none");
}
