#include "scripts/cli/password.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/text.h"

enum { LONGEST_TYPED = 1024 };

static const char VARIABLE[] = "ARWIC_PASSWORD";

void password_take_from_environment(call *c) {
    char *value = getenv(VARIABLE);
    if (!value) return;
    if (value[0]) c->password = arena_text(&c->memory, value, strlen(value));
    unsetenv(VARIABLE);
    // /proc/PID/environ shows the original "NAME=value", wherever environ points now.
    explicit_bzero(value - sizeof VARIABLE, sizeof VARIABLE + strlen(value));
}

// Ctrl-C ends the line instead of the process, which would leave the terminal without echo.
static char *prompt(int terminal, const char *account, arena *memory) {
    struct termios before, hidden;
    if (tcgetattr(terminal, &before) != 0) return NULL;
    hidden = before;
    hidden.c_lflag &= ~(tcflag_t)(ECHO | ISIG);
    hidden.c_cc[VEOL] = before.c_cc[VINTR];
    tcsetattr(terminal, TCSANOW, &hidden);
    dprintf(terminal, "Password for %s: ", text_printable(memory, account));
    char *typed = arena_take(memory, LONGEST_TYPED + 1, 1);
    ssize_t length = read(terminal, typed, LONGEST_TYPED);
    tcsetattr(terminal, TCSAFLUSH, &before);
    dprintf(terminal, "\n");
    if (length < 2 || typed[length - 1] != '\n') return NULL;
    typed[length - 1] = '\0';
    return typed;
}

bool password_require(call *c, const char *account, failure *why) {
    if (c->password) return true;
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0) return failed(why, "there is no terminal to ask for the password on; set %s", VARIABLE);
    c->password = prompt(terminal, account, &c->memory);
    close(terminal);
    c->deadline = clock_now() + c->timeout;
    return c->password || failed(why, "no password was given");
}

void password_forget(call *c) {
    if (c->password) explicit_bzero(c->password, strlen(c->password));
    c->password = NULL;
}
