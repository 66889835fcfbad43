// netd: speaks ACE's protocol, and publishes what it hears as events.
#include <stdio.h>
#include <string.h>

#include "common/base/log.h"
#include "common/base/waker.h"
#include "netd/capture/decode.h"
#include "netd/service.h"

int main(int count, char **arguments) {
    bool decodes = count == 3 && strcmp(arguments[1], "--decode") == 0;
    bool logs = count == 3 && strcmp(arguments[1], "--log") == 0;
    if (count > 1 && !decodes && !logs) {
        bool asked = strcmp(arguments[1], "--help") == 0;
        fputs("usage: netd [--log FILE]\n       netd --decode FILE.pcap\n", asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    if (logs) log_to_file(arguments[2]);

    failure why;
    if (decodes ? decode_capture(arguments[2], stdout, stderr, &why)
                : service_run(waker_watch_stop_signals(), &why))
        return 0;
    return failure_report(decodes ? "arwic" : "netd", &why, 1);
}
