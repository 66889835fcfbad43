// Owns the server's yes-or-no questions: the open one, and those that wait behind it.
#include "common/base/text.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

enum { WAITING_LIMIT = 16 };

typedef struct {
    const char *title;
    const char *after_name; // the server sends only a player's name, which starts this sentence
    const char *after_text; // the server says what would happen, and this asks
    bool ends_by_itself;    // the server takes silence for No
} question_wording;

static question_wording wording_of(uint32_t kind) {
    switch (kind) {
    case CONFIRMATION_SWEAR_ALLEGIANCE:
        return (question_wording){.title = "Allegiance",
                                  .after_name = "offers you allegiance. Will you be their patron?",
                                  .ends_by_itself = true};
    case CONFIRMATION_FELLOWSHIP:
        return (question_wording){.title = "Fellowship",
                                  .after_name = "invites you to a fellowship. Will you join it?",
                                  .ends_by_itself = true};
    case CONFIRMATION_ALTER_SKILL:
        return (question_wording){.title = "Change a skill", .after_text = "Will you change the skill?"};
    case CONFIRMATION_ALTER_ATTRIBUTE:
        return (question_wording){.title = "Move attribute points",
                                  .after_text = "Will you move the points?"};
    case CONFIRMATION_CRAFT_INTERACTION:
        return (question_wording){.title = "Crafting",
                                  .after_text = "Will you try it? Failing can destroy the items."};
    case CONFIRMATION_AUGMENTATION:
        return (question_wording){.title = "Augmentation", .after_text = "Will you take the augmentation?"};
    case CONFIRMATION_YES_NO: return (question_wording){.title = "Question"};
    default: return (question_wording){.title = "Question", .after_text = "Do you agree?"};
    }
}

static const char *sentence_of(machine *m, const waiting_question *asked) {
    question_wording wording = wording_of(asked->kind);
    const char *text = asked->text;
    if (wording.after_name)
        return arena_format(&m->scratch, "%s %s", text[0] ? text : "A player", wording.after_name);
    if (!text[0]) return wording.after_text ? wording.after_text : "Do you agree?";
    if (!wording.after_text || text[strlen(text) - 1] == '?') return text;
    return arena_format(&m->scratch, "%s %s", text, wording.after_text);
}

static void open_question(machine *m, const waiting_question *asked) {
    state_set(m->state, PART_question,
              &(question_state){.open = true,
                                .number = m->state->question->number + 1,
                                .kind = asked->kind,
                                .context = asked->context,
                                .text = sentence_of(m, asked),
                                .title = wording_of(asked->kind).title,
                                .binding = asked->kind != CONFIRMATION_YES_NO});
}

static void open_next(machine *m) {
    app_state *s = m->state;
    if (!s->waiting_questions.count) {
        state_set(s, PART_question, &(question_state){.number = s->question->number});
        return;
    }
    open_question(m, s->waiting_questions.rows[0]);
    state_remove(s, PART_waiting_questions, s->waiting_questions.rows[0]->kind);
}

// The server holds one question of each kind, so a second of a kind means that the first is over.
static void take_question(machine *m, const question_asked_event *event) {
    const app_state *s = m->state;
    waiting_question asked = {.kind = event->kind,
                              .context = event->context,
                              .text = text_clipped(&m->scratch, event->text, CHAT_TEXT_LIMIT)};
    if (!s->question->open || s->question->kind == asked.kind)
        open_question(m, &asked);
    else if (s->waiting_questions.count < WAITING_LIMIT)
        state_put(m->state, PART_waiting_questions, &asked);
}

// Returns whether that question was open or waiting.
static bool close_question(machine *m, uint32_t kind, uint32_t context) {
    const question_state *open = m->state->question;
    const waiting_question *waiting = state_find(m->state, PART_waiting_questions, kind);
    if (open->open && open->kind == kind && open->context == context)
        open_next(m);
    else if (waiting && waiting->context == context)
        state_remove(m->state, PART_waiting_questions, kind);
    else
        return false;
    return true;
}

// ACE asks nothing more of a kind until it has an answer, even to a question that it has withdrawn. It logs a
// second answer as an error.
static void take_lapse(machine *m, const question_closed_event *lapsed) {
    if (!close_question(m, lapsed->kind, lapsed->context)) return;
    if (!wording_of(lapsed->kind).ends_by_itself)
        entry_request(m,
                      event_of(answer_sent, .kind = lapsed->kind, .context = lapsed->context, .yes = false));
    chat_log_add_plain(m, (chat_line){.kind = CHAT_NOTICE, .late = true},
                       "A question lapsed unanswered, which counts as No.");
}

static void answer(machine *m, bool yes) {
    const question_state *question = m->state->question;
    if (!question->open) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "the server has asked no question");
    } else if (require_server(m)) {
        entry_request(
            m, event_of(answer_sent, .kind = question->kind, .context = question->context, .yes = yes));
        open_next(m);
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_answer) answer(m, entry->answer->yes);
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_question_asked: take_question(m, entry->question_asked); break;
    case EVENT_question_closed: take_lapse(m, entry->question_closed); break;
    case EVENT_answer_sent: close_question(m, entry->answer_sent->kind, entry->answer_sent->context); break;
    default: break;
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_waiting_questions);
    open_next(m);
}

const owner questions_owner = {.apply = apply, .reset = reset};
