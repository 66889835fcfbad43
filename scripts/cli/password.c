#include "scripts/cli/password.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/store/account_process.h"
#include "common/store/remembered.h"
#include "proto/bus/typed_text.h"
#include "scripts/cli/print.h"

enum { MAX_TYPED = 1024 };

static const char VARIABLE[] = "ARWIC_PASSWORD";

void password_take_from_environment(invocation *inv) {
    char *value = getenv(VARIABLE);
    if (!value) return;
    if (value[0]) inv->password = arena_text(&inv->memory, value, strlen(value));
    unsetenv(VARIABLE);
    // /proc/PID/environ shows the original "NAME=value", wherever environ points now.
    explicit_bzero(value - sizeof VARIABLE, sizeof VARIABLE + strlen(value));
}

void password_take_from_keyring(invocation *inv, const char *address, const char *account) {
    remembered_accounts all = remembered_load(&inv->memory);
    if (inv->password || !remembered_find(&all, address, account)) return;
    account_job job = {.task = ACCOUNT_TASK_LOOK_UP, .address = address, .account = account};
    account_job_done_event answer = account_process_run(&job, &inv->memory);
    invocation_restart_timeout(inv);
    if (answer.problem[0])
        print_note("arwic: %s", answer.problem);
    else if (answer.password[0])
        inv->password = (char *)answer.password; // it is in inv->memory
}

bool password_can_be_remembered(invocation *inv) {
    const char *problem =
        account_process_run(&(account_job){.task = ACCOUNT_TASK_LIST}, &inv->memory).problem;
    invocation_restart_timeout(inv);
    if (problem[0]) print_note("arwic: the password will not be remembered. %s", problem);
    return !problem[0];
}

// Ctrl-C is made to end the line, because ending the process would leave the terminal without echo.
static char *prompt(int terminal, const char *account, arena *memory) {
    struct termios before, hidden;
    if (tcgetattr(terminal, &before) != 0) return NULL;
    hidden = before;
    hidden.c_lflag &= ~(tcflag_t)(ECHO | ISIG);
    hidden.c_cc[VEOL] = before.c_cc[VINTR];
    tcsetattr(terminal, TCSANOW, &hidden);
    dprintf(terminal, "Password for %s: ", text_printable(memory, account));
    char *typed = arena_take(memory, MAX_TYPED + 1, 1);
    ssize_t length = read(terminal, typed, MAX_TYPED);
    tcsetattr(terminal, TCSAFLUSH, &before);
    dprintf(terminal, "\n");
    if (length < 2 || typed[length - 1] != '\n') return NULL;
    typed[length - 1] = '\0';
    return typed;
}

bool password_require(invocation *inv, const char *account, failure *why) {
    if (inv->password) return true;
    if (!typed_text_check_account(account, why)) return false; // the prompt would show it
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0) return failed(why, "there is no terminal to ask for the password on; set %s", VARIABLE);
    inv->password = prompt(terminal, account, &inv->memory);
    close(terminal);
    invocation_restart_timeout(inv);
    return inv->password || failed(why, "no password was given");
}

void password_forget(invocation *inv) {
    if (inv->password) explicit_bzero(inv->password, strlen(inv->password));
    inv->password = NULL;
}
