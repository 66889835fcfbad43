// The commands for chat and the server's questions.
#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "scripts/cli/follow.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/quest.h"

static void print_as_json(const app_state *s, chat_tab tab) {
    seconds boot_time = clock_wall() - clock_now();
    json_writer json = print_json_open();
    json_write_array(&json, NULL);
    for (size_t i = 0; i < s->chat.count; i++) {
        const chat_line *line = s->chat.rows[i];
        if (!chat_tab_shows(tab, line)) continue;
        json_write_row(&json, NULL);
        json_write_fields(&json, chat_line_schema(), line);
        json_write_integer(&json, "time", (int64_t)(boot_time + line->arrived));
        json_write_object_end(&json);
    }
    json_write_array_end(&json);
    print_json_close(&json);
}

static bool run_chat(invocation *inv, failure *why) {
    unsigned tab = CHAT_TAB_ALL;
    if (!invocation_option_choice(inv, "--tab", chat_tab_choice(), &tab, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (invocation_has_option(inv, "--json")) {
        print_as_json(s, tab);
        return true;
    }
    for (size_t i = 0; i < s->chat.count; i++)
        if (chat_tab_shows(tab, s->chat.rows[i])) follow_print_line(s->chat.rows[i]);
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
    if (!text_is_utf8(inv->arguments[0], strlen(inv->arguments[0])))
        return failed(why, "the text is not UTF-8");
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_say(inv, inv->arguments[0], why);
}

// clang-format off
static const command commands[] = {
    {"chat", .run = run_chat,
     .summary = "Print the last 1,000 lines of chat.",
     .options = {{"--tab", "NAME", "Only one tab's: local, tells, fellowship, allegiance, general, trade and so on."},
                 JSON_OPTION}},
    {"answer", "yes|no", .run = run_answer,
     .summary = "Answer the server's question."},
    {"say", "TEXT...", .run = run_say,
     .summary = "Speak, or give a command that starts with / or @.",
     .details = "`arwic say /help` lists the commands. Fails if the server answers with an error."},
};
// clang-format on

const command_group chat_commands = {"Playing", commands, COUNT_OF(commands)};
