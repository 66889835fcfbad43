// accounts: reads one `run_account_job` from standard input, and writes its `account_job_done` to standard
// output. It is a program of its own so that no other loads GLib, or waits for a keyring or a name server.
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/files.h"
#include "proto/bus/message.h"
#include "scripts/accounts/jobs.h"

enum { REQUEST_LIMIT = 1 << 16 };
enum { TIME_LIMIT = 120 }; // seconds, in which the player may have to unlock the keyring

int main(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // a core file would hold the password
    alarm(TIME_LIMIT);

    static arena memory;
    static buffer packed;
    message request = {.type = MESSAGE_UNKNOWN};
    if (!isatty(STDIN_FILENO) && file_read("-", REQUEST_LIMIT, &packed, NULL)) {
        reader in = reader_of(packed.data, packed.size);
        if (!message_unpack(&in, &request, &memory, NULL)) request.type = MESSAGE_UNKNOWN;
    }
    if (request.type != REQUEST_run_account_job)
        return failure_report("accounts", &(failure){"Arwic runs this itself; see `arwic passwords`"},
                              EXIT_FAILURE);

    account_job_done_event answer = jobs_run(request.run_account_job, &memory);
    packed.size = 0;
    message_pack_with_secrets(&packed, &(message){.type = EVENT_account_job_done, .body = &answer});
    // GLib's threads are still running, and its objects are not worth releasing.
    _exit(file_write_all(STDOUT_FILENO, buffer_span(&packed)) ? EXIT_SUCCESS : EXIT_FAILURE);
}
