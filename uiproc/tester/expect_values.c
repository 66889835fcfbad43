#include "uiproc/tester/expect_values.h"

#include "uiproc/stage/elements.h"
#include "uiproc/tester/state_path.h"

typedef struct {
    stage *stage;
    const step *step;
    test_result *result;
    failure *why;
} check;

static const char *shown(const check *c, const json_t *json) {
    return state_json_text(json, &c->stage->memory);
}

// Always false.
static bool differs(const check *c, const char *what, const char *expected, const char *got) {
    failure_set(&c->result->expected, "%s", expected);
    failure_set(&c->result->got, "%s", got);
    return failed(c->why, "%s", what);
}

// The keys "is" and "contains".
static bool check_content(const check *c, const json_t *got) {
    const json_t *whole = step_value(c->step, "is");
    const json_t *part = step_value(c->step, "contains");
    if (whole && !state_value_matches(whole, got, step_number(c->step, "within", 0)))
        return differs(c, c->step->text, shown(c, whole), shown(c, got));
    if (!part ||
        strstr(json_is_string(got) ? json_string_value(got) : shown(c, got), json_string_value(part)))
        return true;
    return differs(c, c->step->text, arena_format(&c->stage->memory, "text with %s", shown(c, part)),
                   shown(c, got));
}

static bool check_count(const check *c, const json_t *got) {
    const json_t *count = step_value(c->step, "count");
    if (!count) return true;
    if (!json_is_array(got)) return differs(c, c->step->text, "a list", shown(c, got));
    if ((double)json_array_size(got) == json_number_value(count)) return true;
    arena *memory = &c->stage->memory;
    return differs(c, arena_format(memory, "the count of %s", c->step->text), shown(c, count),
                   arena_format(memory, "%zu", json_array_size(got)));
}

static bool check_state(const check *c) {
    const app_state *state = replayer_state(c->stage->replayer);
    if (step_value(c->step, "session"))
        state = sessions_find(replayer_sessions(c->stage->replayer),
                              (uint32_t)step_number(c->step, "session", 0));
    if (!state) return failed(c->why, "there is no such session");
    json_t *got = state_path_value(state, c->step->text, &c->stage->memory, c->why);
    bool met = got && check_count(c, got) && check_content(c, got);
    json_decref(got);
    return met;
}

static bool check_absent(const check *c, element_choice choice) {
    element_matches found = {0};
    bool met = elements_find_all(c->stage, choice, &found, c->why) &&
               (!found.count || differs(c, c->step->text, "not shown", "shown"));
    vector_free(&found);
    return met;
}

static bool check_element(const check *c) {
    static const char *const flags[] = {"enabled", "selected", "focused"};
    element_choice choice = element_choice_of(c->step, c->step->text);
    if (json_is_false(step_value(c->step, "shown"))) return check_absent(c, choice);
    const json_t *listed = elements_find_one(c->stage, choice, c->why);
    if (!listed) return false;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const json_t *wanted = step_value(c->step, flags[i]);
        const json_t *got = json_object_get(listed, flags[i]);
        if (wanted && !json_equal(wanted, got))
            return differs(c, arena_format(&c->stage->memory, "whether %s is %s", c->step->text, flags[i]),
                           shown(c, wanted), shown(c, got));
    }
    return check_content(c, json_object_get(listed, "text"));
}

static bool check_texts(const check *c, const element_matches *candidates) {
    bool wanted = c->step->verb == STEP_EXPECT_TEXT;
    const char *expected =
        arena_format(&c->stage->memory, "%stext with \"%s\"", wanted ? "" : "no ", c->step->text);
    failure all = {""};
    EACH (const json_t *const, listed, *candidates) {
        const json_t *text = json_object_get(*listed, "text");
        if (strstr(json_string_value(text), c->step->text))
            return wanted || differs(c, "the screen", expected, shown(c, text));
        if (json_string_length(text))
            failure_set(&all, "%s%s%s", all.text, all.text[0] ? ", " : "", shown(c, text));
    }
    return !wanted || differs(c, "the screen", expected, all.text[0] ? all.text : "no text");
}

static bool check_text(const check *c) {
    element_matches candidates = {0};
    bool met = elements_find_all(c->stage, element_choice_of(c->step, NULL), &candidates, c->why) &&
               check_texts(c, &candidates);
    vector_free(&candidates);
    return met;
}

static bool check_sent(const check *c) {
    bool wanted = c->step->verb == STEP_EXPECT_SENT;
    const json_t *with = step_value(c->step, "with");
    const char *expected = arena_format(&c->stage->memory, "%s%s%s%s", wanted ? "" : "no ", c->step->text,
                                        with ? " with " : "", with ? shown(c, with) : "");
    failure all = {""};
    for (size_t i = 0; i < json_array_size(c->stage->sent); i++) {
        const json_t *sent = json_array_get(c->stage->sent, i);
        const char *type = json_string_value(json_object_get(sent, "type"));
        bool same_type = strcmp(type, c->step->text) == 0;
        if (same_type && (!with || state_value_matches(with, sent, 0)))
            return wanted || differs(c, "what was sent", expected, shown(c, sent));
        failure_set(&all, "%s%s%s", all.text, i ? ", " : "", same_type ? shown(c, sent) : type);
    }
    return !wanted || differs(c, "what was sent", expected, all.text[0] ? all.text : "nothing");
}

static bool check_refused(const check *c) {
    const char *reason = c->stage->refusal.text;
    return strstr(reason, c->step->text) ||
           differs(c, "the refusal", arena_format(&c->stage->memory, "text with \"%s\"", c->step->text),
                   reason[0] ? reason : "none");
}

bool expect_values(stage *s, const step *given, test_result *result, failure *why) {
    check c = {.stage = s, .step = given, .result = result, .why = why};
    switch (given->verb) {
    case STEP_EXPECT_STATE: return check_state(&c);
    case STEP_EXPECT_ELEMENT: return check_element(&c);
    case STEP_EXPECT_TEXT:
    case STEP_EXPECT_NO_TEXT: return check_text(&c);
    case STEP_EXPECT_SENT:
    case STEP_EXPECT_NOT_SENT: return check_sent(&c);
    default: return check_refused(&c);
    }
}
