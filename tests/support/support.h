// What every test includes: cmocka, and the places that tests read from and write to.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#include "common/base/clock.h"
#include "common/base/paths.h"

// cmocka's failures never return, which its header does not tell the compiler and the analyser.
#define fail_test(...)                                                                                       \
    do {                                                                                                     \
        fail_msg(__VA_ARGS__);                                                                               \
        __builtin_unreachable();                                                                             \
    } while (0)

#define require(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) fail_test("%s", #condition);                                                       \
    } while (0)

// For a call that fills in the failure `why`: require_ok(file_read(path, limit, &out, &why), why);
#define require_ok(call, why)                                                                                \
    do {                                                                                                     \
        if (!(call)) fail_test("%s: %s", #call, (why).text);                                                 \
    } while (0)

void assert_contains(const char *text, const char *part);

// How much a running process has used, in all its threads.
seconds processor_time(pid_t pid);

// A file under tests/data.
file_path test_data(const char *name);

// A file of the reference data that is not part of Arwic, such as other people's captures: under
// $ARWIC_REFERENCE_DATA, or a folder beside the checkout. Skips the test when it is absent.
file_path reference_data(const char *name);

// A new empty folder, removed when the test program ends.
file_path scratch_folder(void);

// Points HOME and every XDG variable into a new scratch folder, and returns it. The session bus, and with it
// the developer's keyring, is then out of reach.
file_path scratch_home(void);

// Writes `text` to `name` in a new scratch folder.
file_path scratch_file(const char *name, const char *text);
