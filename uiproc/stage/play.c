// Plays a stage's entries: messages through the replayer, and steps through the interface.
#include "uiproc/stage/input_steps.h"

static void forget_outcomes(stage *s) {
    json_array_clear(s->sent);
    s->refusal.text[0] = '\0';
}

static bool play_message(stage *s, const recording_entry *entry, failure *why) {
    forget_outcomes(s);
    s->shows_state = false;
    if (!replayer_step(s->replayer, why)) return false;
    replayer_outcome outcome = replayer_last_outcome(s->replayer);
    if (!outcome.refused && !outcome.ignored) return true;
    failure_set(&s->refusal, "%s", outcome.reason);
    return entry->may_fail || failed(why, "%s was %s: %s", message_name(entry->type),
                                     outcome.refused ? "refused" : "ignored", outcome.reason);
}

static bool take_step(stage *s, const step *given, stage_checker *check, void *user, failure *why) {
    s->has_had_input = true; // an expectation too runs the interface, which may send something
    if (step_is_expectation(given->verb)) return !check || check(user, s, given, why);
    stage_screen(s);
    forget_outcomes(s);
    return input_step_take(s, given, why);
}

static bool play_step(stage *s, size_t index, stage_checker *check, void *user, failure *why) {
    if (!replayer_step(s->replayer, why)) return false;
    const char *text = recording_step(&s->recording, index, &s->memory, why);
    if (!text) return false;
    json_t *json = json_loads(text, 0, NULL);
    step given;
    bool taken = step_from_json(json, &given, &s->memory, why) && take_step(s, &given, check, user, why);
    json_decref(json);
    return taken && (!s->wrong_id.text[0] || failed(why, "%s", s->wrong_id.text));
}

bool stage_play(stage *s, size_t count, stage_checker *check, void *user, failure *why) {
    s->keeps_sent = check != NULL;
    for (size_t i = replayer_position(s->replayer); i < count; i++) {
        const recording_entry *entry = &s->recording.entries.items[i];
        arena_reset(&s->memory);
        bool played = entry->is_step ? play_step(s, i, check, user, why) : play_message(s, entry, why);
        if (!played) return false;
    }
    return true;
}
