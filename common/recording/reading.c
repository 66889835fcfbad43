// Each line is parsed once, given its time, and spooled to disk as msgpack.
#include <errno.h>
#include <float.h>
#include <strings.h>

#include "common/base/files.h"
#include "common/recording/json_lines.h"
#include "common/recording/step.h"
#include "proto/ace/game.h"
#include "proto/bus/json_plain.h"

static const double MAX_STAMP = 1e12;   // room for Unix time, while differences stay exact to a millisecond
static const seconds FIRST_TIME = 1000; // of a file that gives none
static const seconds DEFAULT_START = 946728000; // noon on 2000-01-01, UTC
static const seconds MAX_UTC_OFFSET = 24 * 3600;

typedef struct {
    recording *recording;
    seconds clock;
    seconds delay; // what `advance` lines have put off the times after them by
    seconds lead;  // that a first line advances by
    bool stamped;  // some line has given a time
    uint64_t commands;
    buffer packed;
    arena memory;
} reading;

static bool read_header(recording *r, json_t *json, failure *why) {
    double version = RECORDING_VERSION;
    json_unpack(json, "{s?F}", "version", &version);
    if (version > RECORDING_VERSION)
        return failed(why, "version: this Arwic reads recordings of version %d, not %g", RECORDING_VERSION,
                      version);
    json_error_t error;
    const char *type;
    const char *dat_dir = NULL;
    double portal = 0;
    double language = 0;
    double utc_offset = 0;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{ss s?F s?F s?F s?F s?F s?s}", "type", &type, "version",
                       &version, "portal_iteration", &portal, "language_iteration", &language, "boot_time",
                       &r->boot_time, "utc_offset", &utc_offset, "dat_dir", &dat_dir) != 0)
        return failed(why,
                      "a header has the numbers version, portal_iteration, language_iteration, boot_time and "
                      "utc_offset, and the folder dat_dir: %s",
                      error.text);
    if (fmin(portal, language) < 0 || fmax(portal, language) > UINT32_MAX)
        return failed(why, "a header's iterations are from 0 to %u", UINT32_MAX);
    if (fabs(r->boot_time) > MAX_STAMP)
        return failed(why, "boot_time: expected seconds, up to %g", MAX_STAMP);
    if (fabs(utc_offset) >= MAX_UTC_OFFSET) return failed(why, "utc_offset: expected seconds, under a day");
    r->has_header = true;
    r->portal_iteration = (uint32_t)portal;
    r->language_iteration = (uint32_t)language;
    r->has_iterations = r->portal_iteration || r->language_iteration;
    r->utc_offset = (int32_t)utc_offset;
    free(r->dat_dir);
    r->dat_dir = dat_dir ? memory_copy_text(dat_dir) : NULL;
    return true;
}

// The lines before the first stamp are moved to end at it.
static void set_clock(reading *in, seconds stamp) {
    if (!in->stamped) {
        EACH (recording_entry, earlier, in->recording->entries)
            earlier->at = stamp + (earlier->at - in->clock);
        in->delay = 0;
    }
    in->stamped = true;
    in->clock = stamp + in->delay;
}

// Adds what is in `packed`, at the clock's time.
static bool add_entry(reading *in, recording_entry entry, failure *why) {
    recording *r = in->recording;
    if (in->packed.size > MESSAGE_LIMIT)
        return failed(why, "larger than the limit of %d MB for one message", MESSAGE_LIMIT >> 20);
    if (r->entries.count == RECORDING_ENTRY_LIMIT)
        return failed(why, "more than the limit of %d entries", RECORDING_ENTRY_LIMIT);
    entry.at = in->clock;
    entry.offset = r->spool_size;
    vector_push(&r->entries, entry);
    r->spool_size += in->packed.size;
    if (fwrite_unlocked(in->packed.data, in->packed.size, 1, r->spool) == 1) return true;
    return failed(why, "cannot write a temporary file: %s", strerror(errno));
}

// `watch` prints no header, but its times have nine decimals.
static bool is_finer_than_typed(seconds at) { return at != DBL_MIN && round(at * 1000) / 1000 != at; }

static bool add_message(reading *in, message *m, uint32_t line, failure *why) {
    message_kind kind = message_kind_of(m->type);
    if (kind == MESSAGE_REQUEST)
        return failed(why, "type: %s is a request to netd, and only events and commands can be injected",
                      message_name(m->type));
    if (kind == MESSAGE_REPORT) return true; // `watch` prints reports, but statesvc makes them again
    if (kind == MESSAGE_COMMAND) in->commands++;
    if (kind == MESSAGE_COMMAND && !m->seed) m->seed = in->commands;
    if (m->origin == ORIGIN_LIVE) m->origin = ORIGIN_INJECTED;
    if (m->at != 0) set_clock(in, m->at);
    m->generation = 0;
    in->packed.size = 0;
    message_pack(&in->packed, m);
    recording_entry entry = {.line = line, .type = (uint16_t)m->type, .has_time = m->at != 0};
    entry.was_recorded = entry.has_time && (in->recording->has_header || is_finer_than_typed(m->at));
    entry.may_fail = entry.was_recorded;
    return add_entry(in, entry, why);
}

// An instance that was recorded during an injection moved its stamps. Here the time runs on instead.
static bool undo_clock_move(reading *in, const message *m, failure *why) {
    if (m->at != 0) set_clock(in, m->at);
    in->delay -= m->clock_moved->by;
    return fabs(in->delay) <= MAX_STAMP || failed(why, "by: expected seconds, up to %g", MAX_STAMP);
}

static bool take_message(reading *in, message *m, bool has_time, uint32_t line, failure *why) {
    if (fabs(m->at) > MAX_STAMP) return failed(why, "at: expected seconds, up to %g", MAX_STAMP);
    if (m->at == 0 && has_time) m->at = DBL_MIN; // 0 stands for no stamp
    if (m->type == EVENT_clock_moved) return undo_clock_move(in, m, why);
    if (!add_message(in, m, line, why)) return false;
    // These are a mistake only where a game message in hexadecimal leads to one.
    if (m->type == EVENT_message_unknown || m->type == EVENT_message_unreadable)
        in->recording->entries.items[in->recording->entries.count - 1].may_fail = true;
    return true;
}

static bool read_message(reading *in, json_t *json, uint32_t line, failure *why) {
    message m;
    return message_from_json(json, &m, &in->memory, why) &&
           take_message(in, &m, json_is_number(json_object_get(json, "at")), line, why);
}

static bool read_plain_line(void *user, const char *text, size_t length, size_t line, bool *taken,
                            failure *why) {
    reading *in = user;
    arena_reset(&in->memory);
    message m;
    bool has_time;
    *taken = message_from_plain_json(text, length, &m, &has_time, &in->memory);
    return !*taken || take_message(in, &m, has_time, (uint32_t)line, why);
}

static bool read_game_message(reading *in, const step *given, uint32_t line, failure *why) {
    message m = {0};
    side from = given->verb == STEP_SERVER ? SIDE_SERVER : SIDE_CLIENT;
    game_event_of(from, given->bytes, &m, &in->memory);
    return add_message(in, &m, line, why);
}

static bool read_step(reading *in, json_t *json, uint32_t line, failure *why) {
    step given;
    if (!step_from_json(json, &given, &in->memory, why)) return false;
    if (given.verb == STEP_SERVER || given.verb == STEP_CLIENT)
        return read_game_message(in, &given, line, why);
    size_t entries = in->recording->entries.count;
    if (given.verb == STEP_ADVANCE) {
        if (!entries) in->lead = given.number;
        in->clock += given.number;
        in->delay += given.number;
        return add_message(in, event_of(time_passed, 0), line, why);
    }
    if (given.verb == STEP_EXPECT_REFUSED && entries)
        in->recording->entries.items[entries - 1].may_fail = true;
    char *text = json_dumps(json, 0);
    in->packed.size = 0;
    buffer_add(&in->packed, text, strlen(text));
    free(text);
    return add_entry(
        in, (recording_entry){.line = line, .is_step = true, .is_input = !step_is_expectation(given.verb)},
        why);
}

static const json_t *type_of(json_t *json) {
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        if (strcasecmp(key, "type") == 0) return value;
    }
    return NULL;
}

static bool read_value(void *user, json_t *json, size_t line, failure *why) {
    reading *in = user;
    arena_reset(&in->memory);
    const json_t *type = type_of(json);
    if (json_is_string(type) && strcasecmp(json_string_value(type), "recording") == 0)
        return read_header(in->recording, json, why);
    if (type || !json_is_object(json)) return read_message(in, json, (uint32_t)line, why);
    if (!json_object_get(json, "connection")) return read_step(in, json, (uint32_t)line, why);
    json_object_set_new(json, "type", json_string("snapshot")); // a state that was printed without its type
    return read_message(in, json, (uint32_t)line, why);
}

static void measure(recording *r, seconds lead) {
    r->first_at = r->entries.count ? r->entries.items[0].at - lead : FIRST_TIME;
    r->last_at = r->first_at;
    EACH (const recording_entry, entry, r->entries) {
        r->first_at = fmin(r->first_at, entry->at);
        r->last_at = fmax(r->last_at, entry->at);
    }
    if (r->boot_time == 0) r->boot_time = DEFAULT_START - r->first_at;
}

bool recording_read(recording *r, FILE *in, recording_progress *progress, void *user, failure *why) {
    *r = (recording){.spool = tmpfile()};
    if (!r->spool) return failed(why, "cannot make a temporary file: %s", strerror(errno));
    reading state = {.recording = r, .clock = FIRST_TIME};
    json_lines_desc desc = {.user = &state,
                            .on_value = read_value,
                            .on_line = read_plain_line,
                            .progress = progress,
                            .progress_user = user};
    bool good = json_lines_read(in, &desc, why);
    buffer_free(&state.packed);
    arena_free(&state.memory);
    if (!good) return false;
    measure(r, state.lead);
    return fflush(r->spool) == 0 || failed(why, "cannot write a temporary file: %s", strerror(errno));
}

bool recording_open(recording *r, const char *path, recording_progress *progress, void *user, failure *why) {
    *r = (recording){0};
    bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? stdin : fopen(path, "re");
    if (!file) return failed(why, "cannot read %s: %s", path, strerror(errno));
    bool good = recording_read(r, file, progress, user, why);
    if (!piped) fclose(file);
    return good || failed(why, "%s: %s", file_display_name(path), why->text);
}
