#include "statesvc/route_runner.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

// A recording holds its own answers.
static bool wants_route(const app_state *s) {
    return s->route->status == ROUTE_STATUS_WANTED && s->connection->live && !s->route->muted;
}

static void *plan(void *user) {
    route_runner *r = user;
    route_job_run(r->job, &r->cache);
    eventfd_write(r->done_fd, 1);
    return NULL;
}

// Returns 0, or why the thread could not be started.
static int start(route_runner *r, core *c, const session *s) {
    r->done_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (r->done_fd < 0) return errno;
    r->job = route_job_new(s->state, &c->machine->data);
    r->session = s->id;
    int error = pthread_create(&r->thread, NULL, plan, r);
    if (!error) return 0;
    close(r->done_fd);
    route_job_free(r->job);
    r->job = NULL;
    return error;
}

static route_job *join(route_runner *r) {
    pthread_join(r->thread, NULL);
    close(r->done_fd);
    route_job *job = r->job;
    r->job = NULL;
    return job;
}

static bool is_still_wanted(const route_runner *r, const core *c) {
    const app_state *s = sessions_find(&c->machine->sessions, r->session);
    return s && wants_route(s) && s->route->number == r->job->number && !atomic_load(&r->job->cancel);
}

static bool collect(route_runner *r, core *c) {
    bool wanted = is_still_wanted(r, c);
    if (!wanted) atomic_store(&r->job->cancel, true);
    if (eventfd_read(r->done_fd, &(eventfd_t){0}) != 0) return false;
    route_job *job = join(r);
    if (wanted)
        core_apply_to_session(c, r->session, &(message){.type = EVENT_route_planned, .body = &job->answer});
    route_job_free(job);
    return wanted;
}

bool route_runner_run(route_runner *r, core *c) {
    if (r->job && collect(r, c)) return true;
    if (r->job) return false;
    bool anybody_in_world = false;
    EACH (const session, s, c->machine->sessions.open) {
        anybody_in_world |= s->state->connection->phase == PHASE_WORLD;
        if (!wants_route(s->state)) continue;
        int error = start(r, c, s);
        if (!error) return false;
        core_apply_to_session(
            c, s->id, event_of(route_planned, .number = s->state->route->number, .error = strerror(error)));
        return true;
    }
    if (!anybody_in_world) route_cache_close(&r->cache);
    return false;
}

int route_runner_fd(const route_runner *r) { return r->job ? r->done_fd : -1; }

void route_runner_close(route_runner *r) {
    if (r->job) {
        atomic_store(&r->job->cancel, true);
        route_job_free(join(r));
    }
    route_cache_close(&r->cache);
}
