#include "uiproc/timeline/timeline.h"

#include "common/base/progress.h"
#include "common/dat/set.h"
#include "uiproc/tester/expect_values.h"

// Pictures are left to `arwic test`.
static bool check_expectation(void *unused, stage *s, const step *expectation, failure *why) {
    (void)unused;
    stage_screen(s);
    test_result result = {0};
    if (expectation->verb == STEP_EXPECT_PICTURE || expect_values(s, expectation, &result, why)) return true;
    if (!result.expected.text[0]) return false;
    return failed(why, "%s: expected %s, got %s", why->text, result.expected.text, result.got.text);
}

static bool play_next(timeline *t, failure *why) {
    return stage_play(&t->stage, replayer_position(t->stage.replayer) + 1, check_expectation, NULL, why);
}

// It rises with every change in any session.
static uint64_t state_version(const timeline *t) {
    uint64_t sum = 0;
    EACH (const session, s, replayer_sessions(t->stage.replayer)->open)
        for (state_part part = 0; part < STATE_PARTS; part++) sum += s->state->versions[part];
    return sum;
}

static void mark_entries(timeline *t, progress *shown) {
    enum { ENTRIES_BETWEEN_REPORTS = 4096 };
    const replayer *p = t->stage.replayer;
    t->marks = memory_allocate(t->count, sizeof *t->marks);
    t->first_step = t->count;
    uint64_t version = state_version(t);
    for (size_t i = 0; i < t->count; i++) {
        const recording_entry *entry = timeline_entry(t, i);
        if (entry->is_step && i < t->first_step) t->first_step = i;
        failure why;
        bool fails = !play_next(t, &why);
        bool refused = entry->was_recorded && replayer_last_outcome(p).refused;
        uint64_t before = version;
        version = state_version(t);
        t->marks[i] = (entry_mark){.phase = (uint8_t)replayer_state(p)->connection->phase,
                                   .changed = version != before,
                                   .is_problem = fails || refused || entry->type == EVENT_message_unreadable,
                                   .fails = fails};
        if (i % ENTRIES_BETWEEN_REPORTS == 0) progress_show(shown, "Playing", 100 * i / t->count, "%");
    }
}

static void show_reading(void *shown, size_t bytes) { progress_show(shown, "Reading", bytes >> 20, " MB"); }

static bool was_made_with(const recording *r, const char *folder) {
    dat_set *set = folder ? dat_set_open(folder, NULL) : NULL;
    if (!set) return false;
    dat_iterations its = dat_set_iterations(set);
    dat_set_close(set);
    return its.portal == r->portal_iteration && its.language == r->language_iteration;
}

static bool fits_game_data(const timeline *t, failure *why) {
    return recording_fits_game_data(&t->stage.recording, replayer_state(t->stage.replayer)->connection, why);
}

static bool open_stage(timeline *t, const source *from, const char *dat_dir, progress *shown, failure *why) {
    t->dat_dir = path_format("%s", dat_dir ? dat_dir : from->dat_dir.text);
    return stage_open(&t->stage,
                      &(stage_desc){.path = t->desc.path ? t->desc.path : "the journal",
                                    .lines = from->lines,
                                    .progress = show_reading,
                                    .progress_user = shown,
                                    .dat_dir = t->dat_dir.text[0] ? t->dat_dir.text : NULL,
                                    .fonts = t->desc.fonts},
                      why);
}

static bool open_with_best_data(timeline *t, const source *from, progress *shown, failure *why) {
    const timeline_desc *d = &t->desc;
    const char *first_choice = !d->dat_dir && t->kind == SOURCE_CAPTURE ? d->own_dat_dir : d->dat_dir;
    if (!open_stage(t, from, first_choice, shown, why)) return false;
    bool may_choose_again = t->kind == SOURCE_RECORDING && t->modified && !d->dat_dir;
    if (!may_choose_again || fits_game_data(t, NULL) || !was_made_with(&t->stage.recording, d->own_dat_dir))
        return true;
    stage_close(&t->stage);
    return open_stage(t, from, d->own_dat_dir, shown, why);
}

// A capture's last entry says what it lacks.
static bool check_whole(timeline *t, failure *why) {
    const char *lack = replayer_state(t->stage.replayer)->playback->error;
    if (t->kind == SOURCE_CAPTURE && lack[0]) {
        failure_set(&t->warning, "%s", lack);
        return t->count > 1 || failed(why, "%s", lack);
    }
    if (!fits_game_data(t, &t->warning))
        failure_set(&t->warning, "%s; --dat-dir chooses the data", t->warning.text);
    return true;
}

static bool read_and_play(timeline *t, progress *shown, failure *why) {
    source from;
    t->modified = source_modified(t->desc.path);
    bool read = source_open(&from, t->desc.path, why);
    t->kind = from.kind;
    if (read) read = open_with_best_data(t, &from, shown, why);
    source_close(&from);
    if (!read) return false;
    t->count = t->stage.recording.entries.count;
    if (!t->count) return failed(why, "%s: it has no lines to play", t->stage.desc.path);
    mark_entries(t, shown);
    return check_whole(t, why);
}

timeline *timeline_open(const timeline_desc *desc, failure *why) {
    timeline *t = memory_allocate(1, sizeof *t);
    t->desc = *desc;
    t->current = SIZE_MAX;
    progress shown = progress_begin();
    bool opened = read_and_play(t, &shown, why);
    progress_clear(&shown);
    if (opened) return t;
    timeline_close(t);
    return NULL;
}

void timeline_close(timeline *t) {
    if (!t) return;
    stage_close(&t->stage);
    free(t->marks);
    json_decref(t->sent);
    arena_free(&t->memory);
    free(t);
}

// The interface keeps what steps did to it, and checkpoints do not, so steps are taken again each time.
bool timeline_go_before(timeline *t, size_t index, failure *why) {
    t->current = SIZE_MAX;
    size_t start = t->first_step ? t->first_step - 1 : 0; // the first step may expect what that entry sent
    if (index < start) start = index;
    if (!stage_seek(&t->stage, start, why)) return false;
    failure unheeded;
    for (size_t i = start; i < index; i++) play_next(t, &unheeded);
    return true;
}

bool timeline_show(timeline *t, size_t index, failure *why) {
    stage *s = &t->stage;
    if (!timeline_go_before(t, index, why) || !replayer_mark(s->replayer, why)) return false;
    bool is_expectation = timeline_entry(t, index)->is_step && !timeline_entry(t, index)->is_input;
    if (play_next(t, &t->outcome)) failure_set(&t->outcome, "%s", is_expectation ? "" : s->refusal.text);
    arena_reset(&t->memory);
    t->changes = replayer_changes(s->replayer, &t->memory);
    json_decref(t->sent);
    t->sent = is_expectation ? NULL : json_copy(s->sent);
    t->current = index;
    t->shown++;
    return true;
}

const char *timeline_name(const timeline *t) {
    if (!t->desc.path) return "Live journal";
    return strcmp(t->desc.path, "-") == 0 ? "Standard input" : basename(t->desc.path);
}

size_t timeline_entry_at_line(const timeline *t, size_t line) {
    size_t count = recording_count_through(&t->stage.recording, line);
    return count ? count - 1 : 0;
}

size_t timeline_entry_of_interest(timeline *t) {
    for (size_t i = 0; i < t->count; i++)
        if (t->marks[i].fails) return i;
    size_t end = recording_count_in_play(&t->stage.recording);
    while (end > 1 &&
           (!t->marks[end - 1].changed || timeline_entry(t, end - 1)->type == EVENT_replay_finished))
        end--;
    return end ? end - 1 : 0;
}
