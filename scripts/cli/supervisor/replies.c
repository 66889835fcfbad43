#include "scripts/cli/supervisor/replies.h"

#include <unistd.h>

#include "common/base/files.h"
#include "scripts/cli/supervisor/control.h"

void replies_send(supervisor *s, size_t index, const char *error) {
    if (error) {
        control_reply_error(s->clients[index].fd, error);
    } else {
        control_status status = {.launcher = getpid(),
                                 .games = s->relay.games,
                                 .lingering = s->lingering,
                                 .stopping = s->stopping};
        for (child_kind kind = 0; kind < CHILD_KINDS; kind++) {
            status.children[kind] = s->slots[kind].current.pid;
            if (child_is_stale(&s->slots[kind].current)) status.stale |= 1u << kind;
        }
        status.launcher_stale = file_modified_ns(path_of_program("../../bin/arwic").text) != s->built;
        control_reply(s->clients[index].fd, &status);
    }
    s->client_count--;
    s->clients[index] = s->clients[s->client_count];
}

bool replies_send_to_restarts(supervisor *s, child_kind kind, const char *error) {
    size_t before = s->client_count;
    for (size_t i = before; i > 0; i--) {
        const control_client *client = &s->clients[i - 1];
        if (client->state == CLIENT_AWAITING_RESTART && client->restarting == kind)
            replies_send(s, i - 1, error);
    }
    return s->client_count < before;
}
