// The toasts, from the state and from this window, and the banner.
#include "uiproc/panels/condition.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

typedef struct {
    toast *items;
    size_t count;
} toast_list;

// A toast stays long enough to be read.
static seconds expiry_of(const toast *t) { return t->raised + fmin(3.5 + (double)strlen(t->text) / 25, 12); }

static toast_list gather_toasts(frame *f) {
    size_t in_state = f->state->toasts.count, count = in_state + f->host->toast_count;
    toast_list all = {arena_take(f->memory, count + 1, sizeof *all.items), count};
    for (size_t i = 0; i < in_state; i++) all.items[i] = *f->state->toasts.rows[i];
    for (size_t i = 0; i < f->host->toast_count; i++) {
        local_toast *local = &f->host->toasts[i];
        if (!local->raised) local->raised = f->now;
        all.items[in_state + i] =
            (toast){.error = local->error, .text = local->message.text, .raised = local->raised};
    }
    return all;
}

// The newest toast that has not expired and does not repeat one that is already shown; or NULL.
static const toast *next_to_show(toast_list all, const toast *shown[TOASTS_SHOWN], seconds now) {
    const toast *newest = NULL;
    EACH (const toast, t, all) {
        bool repeats = false;
        for (size_t i = 0; i < TOASTS_SHOWN; i++) repeats |= shown[i] && strcmp(shown[i]->text, t->text) == 0;
        if (!repeats && now < expiry_of(t) && (!newest || t->raised >= newest->raised)) newest = t;
    }
    return newest;
}

static void run(frame *f, element *root, void *data) {
    (void)data;
    widget_set_visible(frame_find(f, root, NOTICES_ALARM_GAP), condition_has_alarm(f->state));
    toast_list all = gather_toasts(f);
    const toast *shown[TOASTS_SHOWN] = {0};
    for (size_t i = 0; i < TOASTS_SHOWN; i++) {
        const toast *t = next_to_show(all, shown, f->now);
        shown[i] = t;
        element *e = frame_find(f, root, NOTICES_NEWEST_TOAST + i);
        widget_set_visible(e, t);
        if (!t) continue;
        widget_set_text(e, present_sentence(f, t->text));
        widget_set_icon(e, t->error ? ICON_WARNING : ICON_SCROLL);
        widget_set_state(e, t->error ? TONE_BAD : 0);
        frame_wake_at(f, expiry_of(t));
    }
}

const controller notices_controller = {.run = run};

// Why the state may not be the server's; empty when it is.
static const char *why_doubtful(const connection_state *c) {
    if (c->tainted)
        return "Injected events have tainted this connection: delete, abandon and give are off until the "
               "next login.";
    switch (c->coverage) {
    case COVERAGE_GAP:
        return "Arwic missed some of the game's traffic, so this may be stale. The ledger waits until it is "
               "sure of the character.";
    case COVERAGE_RESUMED:
        return "Arwic missed some of the game's traffic, so this may be stale until the character next "
               "enters the world.";
    case COVERAGE_JOINED_LATE:
        return "Arwic did not see this character enter, so this may be stale. The ledger waits until one "
               "next enters the world.";
    case COVERAGE_WHOLE: break;
    }
    return "";
}

// Empty when there is nothing to say.
static const char *banner_text(const frame *f, bool has_connected) {
    if (has_connected && !f->connected)
        return "Arwic's state service is away. This is the last that it said; the window will catch up when "
               "it is back.";
    const char *unsaved = f->state->storage->problem;
    const char *doubt = why_doubtful(f->state->connection);
    return arena_format(f->memory, "%s%s%s", unsaved, unsaved[0] && doubt[0] ? " " : "", doubt);
}

void notices_show_banner(const frame *f, element *banner, bool has_connected) {
    const char *text = banner_text(f, has_connected);
    widget_set_visible(banner, text[0]);
    widget_set_text(banner, text);
    widget_set_tooltip(banner, text); // a narrow window cuts it short
}
