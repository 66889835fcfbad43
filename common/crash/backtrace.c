// Writes a backtrace to standard error, which is the log, when the program crashes. libbacktrace is safe in a
// signal handler, and reads function names from the program's file, with lines if it was built with -g.
#include <backtrace.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FRAME_LIMIT = 48, STACK_SIZE = 256 << 10, TIME_LIMIT = 10 }; // the last in seconds

static const int FATAL_SIGNALS[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};

static struct backtrace_state *reader;
static int frames;

static void put(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0) return; // there is nobody else to tell
}

static void ignore_error(void *user, const char *text, int number) {
    (void)user;
    (void)text;
    (void)number;
}

static void take_symbol(void *name, uintptr_t address, const char *symbol, uintptr_t start, uintptr_t size) {
    (void)address;
    (void)start;
    (void)size;
    *(const char **)name = symbol;
}

static int print_line(void *user, uintptr_t address, const char *file, int line, const char *function) {
    (void)user;
    char text[512];
    if (!function) backtrace_syminfo(reader, address, take_symbol, ignore_error, (void *)&function);
    snprintf(text, sizeof text, "  #%d %s", frames, function ? function : "?");
    put(text);
    snprintf(text, sizeof text, " at %s:%d", file ? file : "", line);
    if (file) put(text);
    put("\n");
    frames++;
    return 0;
}

// An address gives several lines where functions were inlined, and none without debug information.
static int print_frame(void *user, uintptr_t address) {
    if (address == UINTPTR_MAX) return 1;
    int before = frames;
    backtrace_pcinfo(reader, address, print_line, ignore_error, user);
    if (frames == before) print_line(user, address, NULL, 0, NULL);
    return frames >= FRAME_LIMIT;
}

// The alarm ends a program that was so damaged that this hangs.
static void on_crash(int number) {
    alarm(TIME_LIMIT);
    char text[128];
    snprintf(text, sizeof text, "%s crashed with SIG%s:\n", program_invocation_short_name,
             sigabbrev_np(number));
    put(text);
    reader = backtrace_create_state("/proc/self/exe", 0, ignore_error, NULL);
    if (reader) backtrace_simple(reader, 2, print_frame, ignore_error, NULL);
    raise(number);
}

// A stack of its own lets the handler run after the main thread's has overflowed. A sanitizer keeps the
// signals that it has taken.
__attribute__((constructor)) static void watch_for_crashes(void) {
    static char stack[STACK_SIZE];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction ours = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS; i++) {
        struct sigaction earlier;
        sigaction(FATAL_SIGNALS[i], NULL, &earlier);
        if (earlier.sa_handler == SIG_DFL) sigaction(FATAL_SIGNALS[i], &ours, NULL);
    }
}
