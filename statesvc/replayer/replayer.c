#include "statesvc/replayer/replayer.h"

#include "common/base/paths.h"
#include "statesvc/due_ticks.h"
#include "statesvc/route_job.h"

static const seconds CHECKPOINT_WORK = 0.02;
enum { WORK_TO_CHECKPOINT_COST = 4 };

typedef struct {
    size_t position;
    seconds now;
    buffer sessions;
} checkpoint;

struct replayer {
    replayer_desc desc;
    machine *machine;
    size_t position;
    seconds now;
    replayer_outcome outcome;
    uint64_t commands; // given from outside since the last seek

    VECTOR(checkpoint) checkpoints;
    seconds next_checkpoint_in; // of work beyond the last
    session_list before;        // as of replayer_mark
    route_cache routes;
    arena memory, output_memory;
};

static void add_checkpoint(replayer *p) {
    seconds began = clock_now();
    checkpoint next = {.position = p->position, .now = p->now};
    sessions_pack_snapshot(&p->machine->sessions, &next.sessions);
    vector_push(&p->checkpoints, next);
    p->next_checkpoint_in = fmax(CHECKPOINT_WORK, WORK_TO_CHECKPOINT_COST * (clock_now() - began));
}

replayer *replayer_open(const replayer_desc *desc, failure *why) {
    replayer *p = memory_allocate(1, sizeof *p);
    p->desc = *desc;
    p->machine = machine_new_for_playback();
    p->before = sessions_new(false);
    p->now = desc->recording->first_at;
    p->outcome.reason = "";
    file_path folder = desc->dat_dir ? path_format("%s", desc->dat_dir) : path_of_sample_data();
    machine_apply(p->machine, command_of(configure, .offline_dat_dir = folder.text, .dat_dir = ""));
    if (p->machine->refused) {
        failure_set(why, "%s", p->machine->reason.text);
        replayer_close(p);
        return NULL;
    }
    add_checkpoint(p);
    return p;
}

void replayer_close(replayer *p) {
    if (!p) return;
    machine_free(p->machine);
    sessions_free(&p->before);
    EACH (checkpoint, c, p->checkpoints) buffer_free(&c->sessions);
    vector_free(&p->checkpoints);
    route_cache_close(&p->routes);
    arena_free(&p->memory);
    arena_free(&p->output_memory);
    free(p);
}

size_t replayer_position(const replayer *p) { return p->position; }
seconds replayer_now(const replayer *p) { return p->now; }
const session_list *replayer_sessions(const replayer *p) { return &p->machine->sessions; }
replayer_outcome replayer_last_outcome(const replayer *p) { return p->outcome; }

const app_state *replayer_state(const replayer *p) {
    const app_state *own = sessions_own(&p->machine->sessions);
    const app_state *shown = sessions_find(&p->machine->sessions, own->relay->shown);
    return shown ? shown : own;
}

static void hand_over(replayer *p, buffer *packed) {
    reader in = reader_of(packed->data, packed->size);
    message m;
    while (p->desc.on_output && reader_left(&in) && message_unpack(&in, &m, &p->output_memory, NULL)) {
        p->desc.on_output(p->desc.user, &m);
        arena_reset(&p->output_memory);
    }
    packed->size = 0;
}

static void apply(replayer *p, const message *entry) {
    machine *m = p->machine;
    machine_apply(m, entry);
    hand_over(p, &m->requests);
    hand_over(p, &m->reports);
}

static replayer_outcome outcome_of(const machine *m) {
    return (replayer_outcome){
        .refused = m->refused, .ignored = m->ignored || m->unheeded, .reason = m->reason.text};
}

// A recording holds the routes that were planned while it was made. Time that a test lets pass has none.
static void plan_wanted_routes(replayer *p, seconds at) {
    for (size_t i = 0; i < p->machine->sessions.open.count; i++) {
        session s = p->machine->sessions.open.items[i];
        while (s.state->route->status == ROUTE_STATUS_WANTED && s.state->connection->phase == PHASE_WORLD) {
            route_job *job = route_job_new(s.state, &p->machine->data);
            route_job_run(job, &p->routes);
            apply(p, &(message){.type = EVENT_route_planned,
                                .origin = ORIGIN_INJECTED,
                                .at = at,
                                .session = s.id,
                                .body = &job->answer});
            route_job_free(job);
        }
    }
}

static void run_ticks_before(replayer *p, const message *entry) {
    message tick;
    for (;;) {
        if (entry->type == EVENT_time_passed) plan_wanted_routes(p, p->now);
        if (!due_tick_before(p->machine, entry, &p->now, &tick)) break;
        apply(p, &tick);
    }
}

static bool play_entry(replayer *p, failure *why) {
    recording *r = p->desc.recording;
    p->outcome = (replayer_outcome){.reason = ""};
    if (!r->entries.items[p->position].is_step) {
        message entry;
        arena_reset(&p->memory);
        if (!recording_message(r, p->position, &entry, &p->memory, why)) return false;
        run_ticks_before(p, &entry);
        apply(p, &entry);
        p->outcome = outcome_of(p->machine);
    }
    p->position++;
    return true;
}

bool replayer_step(replayer *p, failure *why) {
    bool is_new = !p->commands && p->position >= p->checkpoints.items[p->checkpoints.count - 1].position;
    if (!is_new) return play_entry(p, why);
    seconds began = clock_now();
    if (!play_entry(p, why)) return false;
    p->next_checkpoint_in -= clock_now() - began;
    if (p->next_checkpoint_in <= 0) add_checkpoint(p);
    return true;
}

replayer_outcome replayer_command(replayer *p, const message *command) {
    message entry = *command;
    p->commands++;
    entry.origin = ORIGIN_INJECTED;
    entry.at = p->now;
    if (!entry.seed) entry.seed = p->commands;
    if (!entry.session) entry.session = replayer_state(p)->connection->session;
    apply(p, &entry);
    return outcome_of(p->machine);
}

static bool restore_nearest(replayer *p, size_t position, failure *why) {
    const checkpoint *nearest = &p->checkpoints.items[p->checkpoints.count - 1];
    while (nearest->position > position) nearest--;
    if (!p->commands && p->position <= position && p->position >= nearest->position) return true;
    p->position = nearest->position;
    p->now = nearest->now;
    p->commands = 0;
    p->outcome = (replayer_outcome){.reason = ""};
    return sessions_restore(&p->machine->sessions, buffer_span(&nearest->sessions), why);
}

bool replayer_seek(replayer *p, size_t position, failure *why) {
    size_t count = p->desc.recording->entries.count;
    if (position > count) position = count;
    if (!restore_nearest(p, position, why)) return false;
    while (p->position < position)
        if (!replayer_step(p, why)) return false;
    return true;
}

bool replayer_mark(replayer *p, failure *why) {
    buffer packed = {0};
    sessions_pack_snapshot(&p->machine->sessions, &packed);
    bool copied = sessions_restore(&p->before, buffer_span(&packed), why);
    buffer_free(&packed);
    return copied;
}

state_differences replayer_changes(const replayer *p, arena *memory) {
    return state_differences_between(&p->before, &p->machine->sessions, memory);
}
