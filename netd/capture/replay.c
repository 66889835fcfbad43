// Replay reads the file twice: a survey finds where to stop and how long that takes, then events go out.
//
// The state is that of one client, so of connections that overlap only the latest to begin is followed.
#include "netd/capture/replay.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "netd/capture/capture.h"
#include "proto/ace/roster.h"

enum { ITEMS_PER_STEP = 2048 };

struct replay {
    replay_capture_request wanted;
    publisher to;
    capture *capture;
    arena memory;
    bool surveyed, finished;

    uint32_t connection; // the one followed
    bool connected;
    bool anonymous; // joined in the middle, and no message has yet shown who plays
    server_roster roster;

    arrival leaving;      // where the final logoff or disconnect begins; record 0 if there is none
    uint64_t last_record; // to be published
    seconds length;       // of the capture up to there
    seconds began, due;
    const flow_item *waiting; // until `due`
    uint32_t messages;
};

static void finish(replay *r, const char *error, seconds now) {
    if (!r->finished)
        publish_event(&r->to, event_of(replay_finished, r->messages, error), ORIGIN_REPLAYED, now);
    r->finished = true;
}

void replay_end(replay *r, const char *reason, seconds now) {
    if (!r) return;
    finish(r, reason, now);
    capture_close(r->capture);
    server_roster_free(&r->roster);
    arena_free(&r->memory);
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
    r->connection = 0;
    return r->capture;
}

replay *replay_start(const replay_capture_request *wanted, publisher to, seconds now) {
    replay *r = memory_allocate(1, sizeof *r);
    *r = (replay){.wanted = *wanted, .to = to, .last_record = wanted->until ? wanted->until : UINT64_MAX};
    r->wanted.path = memory_copy_text(wanted->path);
    failure why;
    if (!open_capture(r, &why)) {
        replay_end(r, why.text, now);
        return NULL;
    }
    capture_mark(r->capture, r->last_record);
    return r;
}

// The item's event: none for a message that has none.
static message event_in(replay *r, const flow_item *item) {
    message m = {0};
    arena_reset(&r->memory);
    if (item->news == FLOW_MESSAGE) game_decode(item->from, item->message.payload, &m, &r->memory);
    return m;
}

static bool is_paced(const replay *r) { return r->wanted.speed > 0; }

// The survey.

static bool resumes_play(message_type type) {
    return type == EVENT_enter_request_sent || type == EVENT_enter_sent || type == EVENT_create_sent ||
           type == EVENT_delete_sent || type == EVENT_restore_sent;
}

static void survey_item(replay *r, const flow_item *item) {
    if (item->connection < r->connection) return;
    message_type type = event_in(r, item).type;
    if (item->connection > r->connection || resumes_play(type)) r->leaving = (arrival){0};
    r->connection = item->connection;
    bool leaves = item->news == FLOW_CLOSED || type == EVENT_logoff_sent || type == EVENT_logged_off;
    if (leaves && !r->leaving.record) r->leaving = item->message.deliverable;
}

static void end_survey(replay *r, seconds now) {
    capture_summary summary = capture_summary_of(r->capture);
    r->length = summary.marked_time;
    if (!r->wanted.to_end && r->leaving.record && r->leaving.record <= r->last_record) {
        r->last_record = r->leaving.record - 1;
        r->length = r->leaving.time;
    }
    r->surveyed = true;
    r->began = now;
    failure why = summary.damage;
    if (!summary.datagrams && !*why.text)
        failure_set(&why, "%s holds none of the game's traffic", r->wanted.path);
    if (summary.datagrams && open_capture(r, &why))
        publish_event(&r->to, event_of(replay_started, 0), ORIGIN_REPLAYED,
                      is_paced(r) ? now : now - r->length);
    else
        finish(r, why.text, now);
}

// Publishing.

// At once, the stamps lie in the past, so that countdowns read as they did at the last record.
static void publish(const replay *r, const message *event, const flow_item *item, seconds now) {
    seconds at = is_paced(r) ? now : r->began - (r->length - item->message.deliverable.time);
    publish_event(&r->to, event, ORIGIN_REPLAYED, at);
}

static void disconnect(replay *r, const flow_item *item, seconds now) {
    if (r->connected) publish(r, event_of(disconnected, ""), item, now);
    r->connected = false;
}

// Every event names the player, and without that nothing is known to be carried.
static void identify_player(replay *r, message_type type, const flow_item *item, seconds now) {
    uint32_t player = game_heading_of(item->message.payload).player;
    if (player) publish(r, event_of(player_created, player), item, now);
    r->anonymous =
        !player && type != EVENT_player_created && type != EVENT_character_list && !resumes_play(type);
}

static void publish_message(replay *r, const flow_item *item, seconds now) {
    r->messages++;
    message m = event_in(r, item);
    if (r->anonymous) identify_player(r, m.type, item, now);
    if (m.type == MESSAGE_UNKNOWN) return;
    server_roster_observe(&r->roster, &m);
    if (m.type == EVENT_delete_sent) {
        delete_sent_event *sent = (delete_sent_event *)m.body;
        sent->id = server_roster_id_at(&r->roster, sent->slot);
    }
    publish(r, &m, item, now);
    // Other clients take a patch and play on.
    if (game_is_fatal(&m) && m.type != EVENT_patch_offered) disconnect(r, item, now);
}

// A connection that is joined in the middle has no `connecting`, which would keep the state out of the world.
static void publish_item(replay *r, const flow_item *item, seconds now) {
    if (item->connection < r->connection) return;
    if (item->connection > r->connection || item->news == FLOW_OPENED) {
        disconnect(r, item, now);
        server_roster_free(&r->roster);
        r->connection = item->connection;
        r->connected = true;
        r->anonymous = item->news != FLOW_OPENED;
    }
    if (item->news == FLOW_OPENED) {
        const char *address = (const char *)item->message.payload.data;
        publish(r, event_of(connecting, address, address + strlen(address) + 1), item, now);
    }
    if (item->news == FLOW_CLOSED) disconnect(r, item, now);
    if (item->news == FLOW_MESSAGE && r->connected) publish_message(r, item, now);
}

// False if it has to wait, or is past the end.
static bool offer_item(replay *r, const flow_item *item, seconds now) {
    if (item->message.deliverable.record > r->last_record) {
        finish(r, "", now);
        return false;
    }
    if (is_paced(r)) {
        if (!r->connection) r->began = now - item->message.deliverable.time / r->wanted.speed;
        r->due = r->began + item->message.deliverable.time / r->wanted.speed;
    }
    r->waiting = r->connection && r->due > now ? item : NULL;
    if (!r->waiting) publish_item(r, item, now);
    return !r->waiting;
}

static void read_on(replay *r, seconds now) {
    if (capture_advance(r->capture)) return;
    if (r->surveyed)
        finish(r, capture_summary_of(r->capture).damage.text, now);
    else
        end_survey(r, now);
}

bool replay_step(replay *r, seconds now) {
    for (int i = 0; i < ITEMS_PER_STEP; i++) {
        const flow_item *item = r->waiting ? r->waiting : capture_next(r->capture);
        if (!item) {
            read_on(r, now);
            break;
        }
        if (!r->surveyed)
            survey_item(r, item);
        else if (!offer_item(r, item, now))
            break;
    }
    return !r->finished;
}

seconds replay_deadline(const replay *r) { return r->waiting ? r->due : 0; }
