#include "scripts/cli/password.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/text.h"
#include "proto/bus/typed_text.h"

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
