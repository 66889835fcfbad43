// Linked into every program of a sanitized build: leaks that are not ours.
//
// nng 1.5 loses the messages still queued when a pipe closes, and the pipes of a stuck listener.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libnng.so\n"; }

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) { return "print_suppressions=0"; }
