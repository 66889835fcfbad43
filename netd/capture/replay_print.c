#include "netd/capture/replay_print.h"

#include <errno.h>

#include "netd/capture/replay.h"
#include "proto/bus/json_writer.h"

static const seconds END = 1e7; // of the capture, so late that no stamp before it is 0

static void print_event(void *out, const message *event) {
    buffer line = {0};
    json_write_message_line(&line, event);
    fwrite(line.data, line.size, 1, out);
    buffer_free(&line);
}

bool replay_print(const char *path, FILE *out, failure *why) {
    replay *r = replay_start(&(replay_capture_request){.path = path, .to_end = true},
                             (publisher){.user = out, .publish = print_event}, END);
    while (r && !ferror(out) && replay_step(r, END)) continue;
    replay_end(r, "", END);
    return (fflush(out) == 0 && !ferror(out)) || failed(why, "cannot write the events: %s", strerror(errno));
}
