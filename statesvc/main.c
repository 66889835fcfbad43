// statesvc: the process that owns the state.
#include <stdio.h>
#include <string.h>

#include "common/base/log.h"
#include "common/base/waker.h"
#include "statesvc/service.h"

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--log") == 0) {
        log_to_file(argv[2]);
    } else if (argc != 1) {
        fputs("usage: statesvc [--log FILE]\n", stderr);
        return 2;
    }
    failure why;
    if (service_run(waker_watch_stop_signals(), &why)) return 0;
    fprintf(stderr, "%s\n", why.text);
    return 1;
}
