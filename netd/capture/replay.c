// Replay reads the file twice: a scan finds where to stop and how long the capture is up to there, and the
// second pass publishes the events.
#include "netd/capture/replay.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "netd/capture/capture.h"
#include "proto/ace/observer_events.h"

enum { ITEMS_PER_STEP = 2048 };

struct replay {
    replay_capture_request wanted;
    publisher to;
    capture *capture;
    arena memory;
    bool scanned, finished;

    uint32_t last_connection; // the latest that the scan has met
    observer_events events;
    seconds now;

    arrival leaving;      // where the final logoff or disconnect begins; record 0 if there is none
    uint64_t last_record; // to be published
    seconds length;       // of the capture up to there
    char *next_line;      // as in replay_finished; NULL until the scan has found it
    failure lack;         // what the scan found the capture to lack
    seconds began, due;
    const observation *waiting; // until `due`
};

static bool is_paced(const replay *r) { return r->wanted.speed > 0; }

// With no pacing the stamps lie in the past, so that countdowns read as they did at the last record.
static void publish(void *user, const message *event, arrival arrived) {
    const replay *r = user;
    seconds at = is_paced(r) ? r->now : r->began - (r->length - arrived.time);
    publisher_send(&r->to, event, ORIGIN_REPLAYED, at);
}

static void finish(replay *r, const char *error, seconds now) {
    if (!r->finished)
        publisher_send(&r->to,
                       event_of(replay_finished, .messages = r->events.messages, .error = error,
                                .next_line = r->next_line),
                       ORIGIN_REPLAYED, now);
    r->finished = true;
}

void replay_end(replay *r, const char *reason, seconds now) {
    if (!r) return;
    finish(r, reason, now);
    capture_close(r->capture);
    observer_events_free(&r->events);
    arena_free(&r->memory);
    free(r->next_line);
    free((char *)r->wanted.path);
    free(r);
}

// Opening a pipe would block the loop, and it could not be read twice.
static bool open_capture(replay *r, failure *why) {
    struct stat status;
    if (*r->wanted.path != '/') return failed(why, "%s is not an absolute path", r->wanted.path);
    if (stat(r->wanted.path, &status) == 0 && !S_ISREG(status.st_mode))
        return failed(why, "%s is not an ordinary file", r->wanted.path);
    capture_close(r->capture);
    r->capture = capture_open(r->wanted.path, why);
    return r->capture;
}

replay *replay_start(const replay_capture_request *wanted, publisher to, seconds now) {
    replay *r = memory_allocate(1, sizeof *r);
    *r = (replay){.wanted = *wanted, .to = to, .last_record = wanted->until ? wanted->until : UINT64_MAX};
    r->wanted.path = memory_copy_text(wanted->path);
    r->events = (observer_events){.user = r, .publish = publish};
    failure why;
    if (!open_capture(r, &why)) {
        replay_end(r, why.text, now);
        return NULL;
    }
    capture_mark(r->capture, r->last_record);
    return r;
}

// The scan.

static bool may_be_next_line(const replay *r, const observation *item) {
    return !r->next_line && item->message.deliverable.record > r->last_record;
}

// Nearly all that a server sends does not.
static bool concerns_the_scan(const replay *r, const observation *item) {
    if (item->kind != OBSERVED_MESSAGE) return false;
    return item->from == SIDE_CLIENT || may_be_next_line(r, item) ||
           game_header_of(item->message.payload).opcode == OPCODE_CHARACTER_LOG_OFF;
}

// MESSAGE_UNKNOWN for an item that has no event of use to the scan.
static message event_in(replay *r, const observation *item) {
    message m = {0};
    arena_reset(&r->memory);
    if (concerns_the_scan(r, item)) game_decode(item->from, item->message.payload, &m, &r->memory);
    return m;
}

// It shows whether `until` falls within an answer of many lines.
static void note_next_line(replay *r, const observation *item, const message *event) {
    if (!may_be_next_line(r, item)) return;
    if (event->type == EVENT_system_chat) r->next_line = memory_copy_text(event->system_chat->text);
    if (event->type == EVENT_talk_sent) r->next_line = memory_copy_text("");
}

static void scan_item(replay *r, const observation *item) {
    if (item->connection < r->last_connection) return;
    message event = event_in(r, item);
    message_type type = event.type;
    note_next_line(r, item, &event);
    bool plays_on = item->connection > r->last_connection || observer_events_is_lobby_request(type);
    if (plays_on) r->leaving = (arrival){0};
    r->last_connection = item->connection;
    bool leaves = item->kind == OBSERVED_DISCONNECT || type == EVENT_logoff_sent || type == EVENT_logged_off;
    if (leaves && !r->leaving.record) r->leaving = item->message.deliverable;
}

static void end_scan(replay *r, seconds now) {
    capture_summary summary = capture_summary_of(r->capture);
    r->length = summary.marked_time;
    if (!r->wanted.to_end && r->leaving.record && r->leaving.record <= r->last_record) {
        r->last_record = r->leaving.record - 1;
        r->length = r->leaving.time;
    }
    r->scanned = true;
    r->began = now;
    capture_check_whole(r->capture, &r->lack);
    failure why = r->lack;
    if (summary.datagrams && open_capture(r, &why))
        publisher_send(&r->to, event_of(replay_started, 0), ORIGIN_REPLAYED,
                       is_paced(r) ? now : now - r->length);
    else
        finish(r, why.text, now);
}

// Publishing.

// False if it has to wait, or is past the end.
static bool publish_when_due(replay *r, const observation *item, seconds now) {
    if (item->message.deliverable.record > r->last_record) {
        finish(r, r->wanted.until ? "" : r->lack.text, now);
        return false;
    }
    if (is_paced(r)) {
        if (!r->events.connection) r->began = now - item->message.deliverable.time / r->wanted.speed;
        r->due = r->began + item->message.deliverable.time / r->wanted.speed;
    }
    r->now = now;
    r->waiting = r->events.connection && r->due > now ? item : NULL;
    if (!r->waiting) observer_events_take(&r->events, item);
    return !r->waiting;
}

static void read_more(replay *r, seconds now) {
    if (capture_advance(r->capture)) return;
    if (r->scanned)
        finish(r, r->lack.text, now);
    else
        end_scan(r, now);
}

bool replay_step(replay *r, seconds now) {
    for (int i = 0; i < ITEMS_PER_STEP; i++) {
        const observation *item = r->waiting ? r->waiting : capture_next(r->capture);
        if (!item) {
            read_more(r, now);
            break;
        }
        if (!r->scanned)
            scan_item(r, item);
        else if (!publish_when_due(r, item, now))
            break;
    }
    return !r->finished;
}

seconds replay_deadline(const replay *r) { return r->waiting ? r->due : 0; }
