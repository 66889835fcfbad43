#include "uiproc/screens/board/subject.h"

#include "uiproc/screens/board/cursor.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"

static const ledger_character *find_stored(const ledger *l, const board_character *wanted) {
    for (size_t i = 0; i < l->everyone.count; i++)
        if (cursor_is_character(wanted, l->everyone.items[i])) return l->everyone.items[i];
    return NULL;
}

static const ledger_character *last_to_play(const ledger *l) {
    const ledger_character *last = NULL;
    for (size_t i = 0; i < l->everyone.count; i++)
        if (!last || l->everyone.items[i]->last_seen > last->last_seen) last = l->everyone.items[i];
    return last;
}

board_subject subject_find(const frame *f, const ledger *l) {
    const connection_state *c = f->state->connection;
    board_character playing = {.server = c->server, .id = c->character};
    const ledger_character *chosen = find_stored(l, &f->state->board->subject);
    if (c->phase == PHASE_WORLD && (!chosen || cursor_is_character(&playing, chosen)))
        return (board_subject){.in_play = true,
                               .stored = find_stored(l, &playing),
                               .character = playing,
                               .name = *c->character_name ? c->character_name : "This character"};
    if (!chosen) chosen = last_to_play(l);
    if (!chosen) return (board_subject){.character.server = "", .name = "No character"};
    return (board_subject){.stored = chosen, .character = cursor_character(chosen), .name = chosen->name};
}

bool subject_has_session_flags(const frame *f, const board_subject *subject) {
    const connection_state *c = f->state->connection;
    return subject->in_play && (f->state->quests->listed != 0 || !subject->stored || !c->live || c->tainted);
}

// Unix time, or 0.
static seconds listed_at(const frame *f, const board_subject *subject) {
    seconds listed = f->state->quests->listed;
    if (!subject_has_session_flags(f, subject)) return subject->stored ? subject->stored->flags_listed_at : 0;
    return listed != 0 ? words_wall_time(f) - (f->now - listed) : 0;
}

// Why the flags are no fresher, and what the player can do about it.
static const char *advice(const frame *f, const board_subject *subject, bool command_off, bool ever_listed) {
    const quests_state *quests = f->state->quests;
    if (subject->in_play && quests->query != QUERY_IDLE) return "Waiting for the server's answer…";
    if (subject->in_play ? quests->command_off : command_off)
        return ever_listed
                   ? "The server now has @myquests turned off."
                   : "The server has @myquests turned off, so only the contracts that it holds are known.";
    if (!subject->in_play)
        return ever_listed ? ""
                           : "Enter the world with it, or refresh. Beside your game, type /myquests there.";
    if (frame_is_watching(f)) return "Type /myquests in the game, and Arwic reads the answer.";
    if (quests->listed != 0) return "";
    return quests->list ? "The server gave no answer to @myquests." : "Arwic has not asked the server yet.";
}

static const char *knowledge_of(frame *f, const board_subject *subject, bool command_off) {
    if (!subject->in_play && !subject->stored)
        return "No character is on record yet. Enter the world with one to see where it stands.";
    seconds at = listed_at(f, subject);
    const char *then = advice(f, subject, command_off, at != 0);
    if (at == 0) return arena_format(f->memory, "%s's quest flags are not known. %s", subject->name, then);
    return arena_format(f->memory, "The server listed %s's quest flags %s. %s", subject->name,
                        words_age(f, at), then);
}

void subject_run_knowledge(frame *f, element *root, const board_subject *subject, bool command_off) {
    widget_set_text(frame_find(f, root, BOARD_KNOWLEDGE_TEXT), knowledge_of(f, subject, command_off));
    element *ask = frame_find(f, root, BOARD_ASK);
    bool own = subject->in_play && f->state->connection->live && !frame_is_watching(f);
    bool idle = f->state->quests->query == QUERY_IDLE;
    widget_set_visible(ask, own);
    widget_set_enabled(ask, idle);
    if (own && idle && present_pressed(f, ask, KEY_F1 + 4, 0)) frame_send(f, command_of(ask_flags, 0));
}
