// The commands for chat and the server's questions.
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"

static bool run_chat(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (!invocation_has_option(inv, "--json")) {
        quest_print_chat_after(s, 0);
        return true;
    }
    json_writer json = print_json_open();
    json_write_array(&json, NULL);
    for (size_t i = 0; i < s->chat.count; i++) {
        json_write_row(&json, NULL);
        json_write_fields(&json, chat_line_schema(), s->chat.rows[i]);
        json_write_object_end(&json);
    }
    json_write_array_end(&json);
    print_json_close(&json);
    return true;
}

static bool run_answer(invocation *inv, failure *why) {
    enum { ANSWER_YES, ANSWER_NO };
    unsigned answer;
    if (!invocation_argument_choice(inv, 0, ARGUMENTS("yes", "no"), &answer, why)) return false;
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_answer(inv, answer == ANSWER_YES, why);
}

static bool run_say(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_say(inv, inv->arguments[0], why);
}

// clang-format off
static const command commands[] = {
    {"chat", .run = run_chat,
     .summary = "Print the last 1,000 lines of chat.",
     .options = {JSON_OPTION}},
    {"answer", "yes|no", .run = run_answer,
     .summary = "Answer the server's question."},
    {"say", "TEXT...", .run = run_say,
     .summary = "Speak, or give the server an @command.",
     .details = "`@tell NAME, TEXT` and `@emote TEXT` work as in the game."},
};
// clang-format on

const command_group chat_commands = {"Playing", commands, COUNT_OF(commands)};
