#include "scripts/cli/private_instance.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/waker.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"
#include "scripts/cli/supervisor/launcher_process.h"

// The cache stays the user's, as compiled shaders make the pictures quicker.
static bool use_temporary_home(const char *command_name, file_path *home, failure *why) {
    const char *temporary = getenv("TMPDIR");
    *home = path_format("%s/arwic-%s-XXXXXX", temporary && temporary[0] == '/' ? temporary : "/tmp",
                        command_name);
    if (!mkdtemp(home->text)) return failed(why, "cannot make %s: %s", home->text, strerror(errno));
    static const char *const variables[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
                                            "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) setenv(variables[i], home->text, 1);
    unsetenv("ARWIC_INSTANCE");
    return true;
}

static bool run_in_home(invocation *inv, launch_purpose purpose, private_instance_job *job, failure *why) {
    launch_plan plan = {.purpose = purpose};
    launcher_process launcher;
    if (!launch_plan_make(inv, &plan, why)) return false;
    if (!launcher_process_start(&launcher, inv, &plan, LAUNCHER_PRIVATE, why)) return false;
    if (!launcher_process_await_start(&launcher, inv, why)) return false;
    bool done = job(inv, why);
    launcher_process_end(&launcher, inv);
    return done;
}

bool private_instance_run(invocation *inv, launch_purpose purpose, private_instance_job *job, failure *why) {
    file_path home;
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    inv->stop_signals = waker_watch_stop_signals();
    if (!use_temporary_home(inv->command->name[0] ? inv->command->name : "demo", &home, why)) return false;
    bool done = run_in_home(inv, purpose, job, why);
    instance_empty_folder(home.text);
    rmdir(home.text);
    return done;
}
