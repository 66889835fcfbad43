#include "scripts/cli/supervisor.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/waker.h"
#include "scripts/cli/logs.h"
#include "scripts/cli/output.h"
#include "scripts/cli/process.h"

enum { CRASH_LOOP = 5, LOG_LINES_SHOWN = 12 };

static const seconds STABLE_AFTER = 10, FIRST_BACKOFF = 0.05;

static json_t *pids_of(const supervisor *s) {
    json_t *pids = json_pack("{si}", "launcher", getpid());
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) {
        pid_t pid = s->posts[kind].now.pid;
        json_object_set_new(pids, child_names[kind], pid ? json_integer(pid) : json_null());
    }
    return pids;
}

static void answer(supervisor *s, size_t index, const char *error) {
    launcher_answer(s->askers[index].fd, error ? json_pack("{ss}", "error", error) : pids_of(s));
    s->askers[index] = s->askers[--s->asker_count];
}

// Returns whether anybody was waiting.
static bool answer_restarts(supervisor *s, child_kind kind, const char *error) {
    size_t before = s->asker_count;
    for (size_t i = before; i-- > 0;)
        if (s->askers[i].waiting_for == ASKER_RESTART && s->askers[i].restarting == kind) answer(s, i, error);
    return s->asker_count < before;
}

void supervisor_stop(supervisor *s, const char *reason) {
    if (reason && !s->stopping) failure_set(&s->failure, "%s", reason);
    s->stopping = true;
}

// netd goes first, while there is a realm to log off from and a statesvc to hear of it.
static bool continue_stopping(supervisor *s) {
    bool running = s->old_window.pid;
    child_stop(&s->old_window);
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) {
        child *c = &s->posts[kind].now;
        if (kind == CHILD_NETD || kind == CHILD_UIPROC || !s->posts[CHILD_NETD].now.pid) child_stop(c);
        running |= c->pid != 0;
    }
    return running;
}

static void give_up(supervisor *s, child_kind kind, const failure *cause) {
    const char *name = child_names[kind];
    failure reason;
    failure_set(&reason, "%s keeps failing (%s); its log is %s", name, cause->text, instance_log(name).text);
    logs_print_tail(name, LOG_LINES_SHOWN, stderr);
    if (kind != CHILD_UIPROC) {
        supervisor_stop(s, reason.text);
        return;
    }
    s->posts[kind].wanted = false;
    print_note(
        "arwic: %s. The connection is still up: `arwic restart uiproc` tries again, and `arwic stop` quits.",
        reason.text);
}

static void handle_crash(supervisor *s, child_kind kind, const failure *cause) {
    post *p = &s->posts[kind];
    bool asked = answer_restarts(s, kind, cause->text);
    if (kind == CHILD_UIPROC && asked) {
        p->now = s->old_window;
        p->wanted = p->now.pid != 0;
        s->old_window = child_idle(kind);
        return;
    }
    if (!p->was_up) {
        supervisor_stop(s, cause->text);
        return;
    }
    if (p->now.up && clock_now() - p->now.started > STABLE_AFTER) p->crashes = 0;
    if (++p->crashes == CRASH_LOOP) {
        give_up(s, kind, cause);
        return;
    }
    print_note("arwic: %s; starting %s again", cause->text, child_names[kind]);
    p->start_at = clock_now() + FIRST_BACKOFF * ((1u << (p->crashes - 1)) - 1);
}

static void start(supervisor *s, child_kind kind) {
    file_path log = instance_log(child_names[kind]);
    file_path save = path_in_data(path_format("practice/%s.json", instance_name()).text);
    const char *const *arguments[CHILD_KINDS] = {
        [CHILD_NETD] = ARGUMENTS("--log", log.text),
        [CHILD_STATESVC] = ARGUMENTS("--log", log.text),
        [CHILD_UIPROC] = ARGUMENTS("--log", log.text, "--ready-fd", READY_FD_TEXT),
        [CHILD_REALM] = ARGUMENTS("--log", log.text, "--dat-dir", s->desc.realm_data, "--port", s->realm_port,
                                  "--save", save.text, "--ready-fd", READY_FD_TEXT),
    };
    failure why;
    s->posts[kind].start_at = NEVER;
    if (!child_start(&s->posts[kind].now, arguments[kind], &why)) handle_crash(s, kind, &why);
}

static void handle_up(supervisor *s, child_kind kind) {
    s->posts[kind].was_up = true;
    if (kind == CHILD_REALM) memcpy(s->realm_port, s->posts[kind].now.greeting, sizeof s->realm_port);
    if (kind == CHILD_UIPROC) child_stop(&s->old_window);
    if (kind != CHILD_UIPROC || !s->old_window.pid) answer_restarts(s, kind, NULL);
}

static void tend(supervisor *s, child_kind kind) {
    post *p = &s->posts[kind];
    failure cause;
    for (child_news news; (news = child_check(&p->now, &cause)) != CHILD_UNCHANGED;) {
        if (s->stopping) continue;
        if (news == CHILD_CAME_UP)
            handle_up(s, kind);
        else if (news == CHILD_CRASHED)
            handle_crash(s, kind, &cause);
        else if (news == CHILD_QUIT && kind == CHILD_UIPROC)
            supervisor_stop(s, NULL);
        else
            p->start_at = clock_now() + (p->now.up ? 0 : FIRST_BACKOFF);
    }
    if (!s->stopping && clock_now() >= p->start_at) start(s, kind);
}

static void tend_old_window(supervisor *s) {
    child_news news = child_check(&s->old_window, &(failure){0});
    if (news != CHILD_UNCHANGED && s->posts[CHILD_UIPROC].now.up) answer_restarts(s, CHILD_UIPROC, NULL);
}

static void restart(supervisor *s, child_kind kind) {
    post *p = &s->posts[kind];
    p->wanted = true;
    p->crashes = 0;
    if (kind == CHILD_UIPROC && p->now.pid && p->now.up && !s->old_window.pid) {
        s->old_window = p->now;
        p->now = child_idle(kind);
    }
    if (p->now.pid)
        child_stop(&p->now);
    else
        p->start_at = clock_now();
}

static void hear(supervisor *s, size_t index) {
    asker *a = &s->askers[index];
    char request[REQUEST_LIMIT + 1] = "";
    if (recv(a->fd, request, REQUEST_LIMIT, MSG_DONTWAIT) < 0) return;
    for (child_kind kind = 0; kind < CHILD_REALM && !s->stopping; kind++) {
        if (strcmp(request, path_format("restart %s", child_names[kind]).text) != 0) continue;
        *a = (asker){a->fd, ASKER_RESTART, kind};
        restart(s, kind);
        return;
    }
    answer(s, index,
           strcmp(request, "status") == 0 ? NULL
           : s->stopping                  ? "Arwic is stopping"
                                          : "no such request");
}

static void serve_askers(supervisor *s) {
    for (int fd;
         s->asker_count < MOST_ASKERS && (fd = accept4(s->claim.listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;)
        s->askers[s->asker_count++] = (asker){fd, ASKER_NEW};
    for (size_t i = s->asker_count; i-- > 0;)
        if (s->askers[i].waiting_for == ASKER_NEW) hear(s, i);
}

static void sleep_until_needed(const supervisor *s, int also) {
    struct pollfd watched[4 + CHILD_KINDS + MOST_ASKERS] = {
        {also, POLLIN},
        {s->stop_signals, POLLIN},
        {s->child_signals, POLLIN},
        {s->asker_count < MOST_ASKERS ? s->claim.listener : -1, POLLIN}};
    size_t count = 4;
    seconds deadline = child_deadline(&s->old_window);
    for (const post *p = s->posts; p < s->posts + CHILD_KINDS; p++) {
        watched[count++] = (struct pollfd){p->now.ready, POLLIN};
        deadline = fmin(deadline, fmin(child_deadline(&p->now), s->stopping ? NEVER : p->start_at));
    }
    for (size_t i = 0; i < s->asker_count; i++)
        if (s->askers[i].waiting_for == ASKER_NEW)
            watched[count++] = (struct pollfd){s->askers[i].fd, POLLIN};
    poll(watched, count, clock_poll_ms(deadline));
}

bool supervisor_step(supervisor *s, int also) {
    if (s->stopping && !continue_stopping(s)) return false;
    sleep_until_needed(s, also);
    if (take_signal(s->stop_signals)) supervisor_stop(s, NULL);
    take_signal(s->child_signals);
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) tend(s, kind);
    tend_old_window(s);
    serve_askers(s);
    return true;
}

bool supervisor_all_up(const supervisor *s) {
    for (const post *p = s->posts; p < s->posts + CHILD_KINDS; p++)
        if (p->wanted && !p->was_up) return false;
    return !s->stopping;
}

bool supervisor_open(supervisor *s, const supervisor_desc *desc, failure *why) {
    static const child_kind slowest_first[] = {CHILD_UIPROC, CHILD_STATESVC, CHILD_NETD, CHILD_REALM};
    *s = (supervisor){.desc = *desc, .old_window = child_idle(CHILD_UIPROC), .realm_port = "0"};
    if (!instance_take(&s->claim, why)) return false;
    s->stop_signals = waker_watch_stop_signals();
    s->child_signals = watch_children();
    for (size_t i = 0; i < CHILD_KINDS; i++) {
        child_kind kind = slowest_first[i];
        bool wanted = kind == CHILD_UIPROC ? desc->window : kind != CHILD_REALM || desc->realm_data;
        s->posts[kind] = (post){child_idle(kind), .start_at = NEVER, .wanted = wanted};
        if (wanted) start(s, kind);
    }
    return true;
}

bool supervisor_close(supervisor *s, failure *why) {
    serve_askers(s);
    instance_release(&s->claim, s->failure.text);
    while (s->asker_count) answer(s, 0, "Arwic has stopped");
    close(s->stop_signals);
    close(s->child_signals);
    return !s->failure.text[0] || failed(why, "%s", s->failure.text);
}
