#include "scripts/notifier/service.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/base/log.h"
#include "common/store/database.h"
#include "common/store/settings.h"
#include "scripts/notifier/announcer.h"
#include "scripts/notifier/desktop.h"
#include "scripts/notifier/file_watch.h"

static const seconds SETTLE = 1.5;        // of quiet after a write, as a hand-in passes through other stages
static const seconds LONGEST_SETTLE = 10; // under constant writes
static const seconds SAVE_TIME = 0.3;     // during which an editor may leave no settings file
static const seconds FIRST_RETRY = 2, LONGEST_RETRY = 900;
static const seconds FAR_FUTURE = 7e9; // Unix time that the kernel's timers can still hold

// It differs after any write but a notifier's own.
typedef struct {
    ino_t inode;
    int64_t revision;
} ledger_stamp;

typedef struct {
    service_mode mode;
    notifications_setting setting;
    bool ended;
    desktop desktop;
    file_watch ledger, settings;
    int alarm; // on the wall clock
    announcer announcer;
    ledger_stamp stamp;
    seconds check_at;         // on the boot clock; or NEVER
    seconds unsettled_since;  // the first write that has not been looked at; or NEVER
    seconds read_settings_at; // or NEVER
    seconds retry_pause;
    bool owes;          // the last check failed
    bool awaits_daemon; // because there is no daemon
    failure reported;
} service;

// A problem that lasts is reported once.
static void report(service *s, const failure *problem) {
    if (!problem->text[0] || strcmp(problem->text, s->reported.text) == 0) return;
    s->reported = *problem;
    failure printed = *problem;
    if (s->mode == SERVICE_BY_HAND)
        failure_report("arwic", &printed, EXIT_FAILURE);
    else
        log_line("%s", problem->text);
}

// It goes off at once after a suspend that passed `at`, and whenever the clock is set.
static void set_alarm(service *s, seconds at) {
    seconds milliseconds = ceil(fmin(at, FAR_FUTURE) * 1000) + 1;
    struct itimerspec when = {.it_value = {.tv_sec = (time_t)(milliseconds / 1000),
                                           .tv_nsec = (long)fmod(milliseconds, 1000) * 1000000}};
    bool set = timerfd_settime(s->alarm, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &when, NULL) == 0;
    if (!set && errno == ECANCELED) s->check_at = 0;
}

static void check_soon(service *s) {
    if (s->unsettled_since == NEVER) s->check_at = 0;
}

static void read_stamp(database *db, void *user) {
    *(ledger_stamp *)user = (ledger_stamp){
        .inode = db->inode, .revision = database_run(db, "SELECT revision FROM ledger", SQL_NO_VALUES)};
}

static void notice_ledger(service *s) {
    file_watch_renew(&s->ledger);
    ledger_stamp stamp = {0};
    database_read(read_stamp, &stamp, FIRST_RETRY, NULL);
    if (stamp.inode == s->stamp.inode && stamp.revision == s->stamp.revision) return;
    s->stamp = stamp;
    s->unsettled_since = fmin(s->unsettled_since, clock_now());
    s->check_at = fmin(clock_now() + SETTLE, s->unsettled_since + LONGEST_SETTLE);
}

static void notice_settings(service *s) {
    file_watch_renew(&s->settings);
    s->read_settings_at = clock_now() + SAVE_TIME;
}

static void read_setting(service *s) {
    s->read_settings_at = NEVER;
    notifications_setting setting = settings_notifications();
    bool changed = setting != s->setting;
    s->setting = setting;
    if (s->mode == SERVICE_AUTOSTART && setting != NOTIFICATIONS_ON) s->ended = true;
    if (s->mode == SERVICE_BY_HAND && changed && setting == NOTIFICATIONS_OFF) s->ended = true;
    if (changed) check_soon(s);
}

static bool deliver(const notification *n, void *user, failure *why) {
    service *s = user;
    s->awaits_daemon = !desktop_check_daemon(&s->desktop, why);
    if (s->awaits_daemon || !desktop_notify(&s->desktop, n->title, n->body, why)) return false;
    s->reported.text[0] = '\0';
    return true;
}

static void check(service *s) {
    bool silent = s->mode == SERVICE_FOR_WINDOW && s->setting == NOTIFICATIONS_OFF;
    seconds next = NEVER;
    failure why;
    s->check_at = NEVER;
    s->unsettled_since = NEVER;
    s->awaits_daemon = false;
    s->owes = !silent && !announcer_run(&s->announcer, clock_wall(), &next, &why);
    if (s->owes) report(s, &why);
    if (s->owes && !s->awaits_daemon) s->check_at = clock_now() + s->retry_pause;
    s->retry_pause = s->owes ? fmin(2 * s->retry_pause, LONGEST_RETRY) : FIRST_RETRY;
    set_alarm(s, next);
    notice_ledger(s);
    malloc_trim(0);
}

static void notice_desktop(service *s) {
    desktop_pump(&s->desktop);
    if (s->desktop.replaced || s->desktop.disconnected) s->ended = true;
    if (!s->desktop.daemon_started) return;
    s->desktop.daemon_started = false;
    if (s->owes) s->check_at = fmin(s->check_at, clock_now() + SETTLE);
}

static void wait_for_news(service *s) {
    enum { STOP, ALARM, LEDGER, SETTINGS, DESKTOP };
    struct pollfd fds[] = {[STOP] = {.fd = s->desktop.stop_signals, .events = POLLIN},
                           [ALARM] = {.fd = s->alarm, .events = POLLIN},
                           [LEDGER] = {.fd = s->ledger.fd, .events = POLLIN},
                           [SETTINGS] = {.fd = s->settings.fd, .events = POLLIN},
                           [DESKTOP] = {.fd = s->desktop.fd, .events = POLLIN}};
    poll(fds, COUNT_OF(fds), clock_poll_ms(fmin(s->check_at, s->read_settings_at)));
    if (fds[STOP].revents) s->ended = true;
    if (fds[LEDGER].revents) notice_ledger(s);
    if (fds[SETTINGS].revents) notice_settings(s);
    if (clock_now() >= s->read_settings_at) read_setting(s);
    if (fds[ALARM].revents) {
        set_alarm(s, NEVER);
        check_soon(s);
    }
}

static bool start(service *s, int stop_signals, failure *why) {
    if (!desktop_open(&s->desktop, stop_signals, why)) return false;
    s->alarm = timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC);
    if (s->alarm < 0) return failed(why, "cannot make a timer: %s", strerror(errno));
    if (!file_watch_open(&s->ledger, database_path().text, why)) return false;
    if (!file_watch_open(&s->settings, settings_path().text, why)) return false;
    if (s->mode == SERVICE_AUTOSTART) desktop_take_over(&s->desktop);
    failure absence;
    if (!desktop_check_daemon(&s->desktop, &absence)) report(s, &absence);
    notice_ledger(s);
    read_setting(s);
    check_soon(s);
    return true;
}

bool service_run(service_mode mode, int stop_signals, failure *why) {
    service s = {.mode = mode,
                 .setting = settings_notifications(),
                 .alarm = -1,
                 .announcer = {.deliver = deliver, .user = &s},
                 .unsettled_since = NEVER,
                 .retry_pause = FIRST_RETRY};
    bool started = start(&s, stop_signals, why);
    while (started) {
        notice_desktop(&s);
        if (s.ended) break;
        wait_for_news(&s);
        if (!s.ended && clock_now() >= s.check_at) check(&s);
    }
    file_watch_close(&s.settings);
    file_watch_close(&s.ledger);
    if (s.alarm >= 0) close(s.alarm);
    desktop_close(&s.desktop);
    return started && (!s.desktop.disconnected || failed(why, "the D-Bus session bus has gone"));
}
