#include "scripts/practice_server/options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/options.h"
#include "scripts/practice_server/creation_check.h"

enum { LONGEST_WAIT = 365 * 24 * 3600 };

static const char USAGE[] =
    "Usage: realm --dat-dir DIR [OPTIONS]\n\nRuns a practice realm on 127.0.0.1. S is seconds.";

static bool parse_answers(const option_spec *option, const char *list, void *all, failure *why) {
    realm_options *out = all;
    for (const char *at = list;; at++) {
        size_t length = strcspn(at, ",");
        uint32_t answer = (uint32_t)(*at - '0');
        if (length == strlen("silence") && strncmp(at, "silence", length) == 0)
            answer = CREATION_NO_ANSWER;
        else if (length != 1 || answer < CREATE_RESPONSE_OK ||
                 answer > CREATE_RESPONSE_ADMIN_PRIVILEGE_DENIED)
            return failed(why, "%s takes codes from 1 to 7 or 'silence', with commas between", option->name);
        if (out->forced_answers.count == FORCED_ANSWER_LIMIT)
            return failed(why, "%s takes at most %d answers", option->name, FORCED_ANSWER_LIMIT);
        out->forced_answers.items[out->forced_answers.count] = answer;
        out->forced_answers.count++;
        at += length;
        if (!*at) return true;
    }
}

static bool parse_seconds(const option_spec *option, const char *text, void *member, failure *why) {
    char *end;
    seconds wait = strtod(text, &end);
    bool in_range = wait >= 0 && wait <= LONGEST_WAIT;
    if (end == text || *end || !in_range)
        return failed(why, "%s takes seconds, up to a year, not '%s'", option->name, text);
    *(seconds *)member = wait;
    return true;
}

static bool parse_interval(const option_spec *option, const char *text, void *member, failure *why) {
    if (!parse_seconds(option, text, member, why)) return false;
    return *(seconds *)member >= 0.01 || failed(why, "%s takes at least 0.01 seconds", option->name);
}

#define FIELD(parser, member) .parse = parser, .offset = offsetof(realm_options, member)

static const option_spec table[] = {
    {"--dat-dir", "DIR", "The game data whose tables and iterations it serves.",
     FIELD(options_parse_text, dat_dir), .required = true},
    {"--port", "N", "Listen on N and N + 1; by default, free ones.", FIELD(options_parse_u32, port),
     .max = UINT16_MAX - 1},
    {"--save", "FILE", "Keep accounts, characters and quests in this file.", FIELD(options_parse_text, save)},
    {"--ready-fd", "N", "Write the port there, not to the output.", FIELD(options_parse_u32, ready_fd),
     .max = INT32_MAX},
    {"--log", "FILE", "Log to this file.", FIELD(options_parse_text, log)},
    {"--start-in-dungeon", NULL, "Start new characters there, and not on the green.",
     FIELD(options_parse_flag, start_in_dungeon)},
    {"--check-steps", NULL, "Log each step that no body could make; so does $ARWIC_CHECK_STEPS.",
     FIELD(options_parse_flag, check_steps)},
    {"--still-animals", NULL, "The animals do not wander; nor with $ARWIC_STILL_ANIMALS.",
     FIELD(options_parse_flag, still_animals)},
    {"--door-wait", "S", "A door stays open (30).", FIELD(parse_seconds, door_wait)},
    {"--repeat-wait", "S", "Until the first quest repeats (60).", FIELD(parse_seconds, repeat_wait)},
    {"--logoff-wait", "S", "A logoff takes this long (0.2; ACE 6).", FIELD(parse_seconds, logoff_wait)},
    {"--account-wait", "S", "In use after a session (0; ACE 2).", FIELD(parse_seconds, account_wait)},
    {"--portal-wait", "S", "Between two portals (0; ACE 3.5).", FIELD(parse_seconds, portal_wait)},
    {"--sight-wait", "S", "From a teleport to the far side's objects (0.25; ACE 1).",
     FIELD(parse_seconds, sight_wait)},
    {"--turn-wait", "S", "People turn before they answer (0; ACE up to 3).", FIELD(parse_seconds, turn_wait)},
    {"--gesture-wait", "S", "Between a person's idle gestures (0 for none).",
     FIELD(parse_seconds, gesture_wait)},
    {"--question-wait", "S", "A question stays open (30).", FIELD(parse_seconds, question_wait)},
    {"--reach-wait", "S", "Allowed for walking to a target (15).", FIELD(parse_seconds, reach_wait)},
    {"--recall-wait", "S", "A recall takes this long (2; ACE 15).", FIELD(parse_seconds, recall_wait)},
    {"--blow-wait", "S", "Between a monster's blows, and until the dead wake (2).",
     FIELD(parse_interval, blow_wait)},
    {"--heartbeat", "S", "Spells run down and vitals recover at this beat (1; ACE 5).",
     FIELD(parse_interval, heartbeat)},
    {"--create-answer", "LIST", "Answer the next creates so: 2 to 7, silence, or 1 to judge as usual.",
     .parse = parse_answers},
    {"--no-olthoi", NULL, "Decline Olthoi characters.", FIELD(options_parse_flag, no_olthoi)},
    {"--no-myquests", NULL, "Turn @myquests off, as ACE does by default.",
     FIELD(options_parse_flag, no_myquests)},
    {"--closed", NULL, "Keep the world closed.", FIELD(options_parse_flag, closed)},
    {"--ban", "S", "Tell every account that it is banned for this long.", FIELD(options_parse_u32, ban),
     .max = UINT32_MAX},
    {"--iteration", "N", "Claim this iteration of the portal DAT.", FIELD(options_parse_u32, iteration),
     .max = UINT32_MAX},
    {"--offer-patch", NULL, "Offer to patch the client's DAT files.", FIELD(options_parse_flag, offer_patch)},
    {"--block-second-port", NULL, "Ignore what comes to N + 1.",
     FIELD(options_parse_flag, block_second_port)},
    {"--loss", "PERCENT", "Lose this share of datagrams, each way.", FIELD(options_parse_u32, loss),
     .max = 100},
    {"--seed", "N", "Seed the loss.", FIELD(options_parse_u32, seed), .max = UINT32_MAX},
    {"--help", NULL, "Print this.", FIELD(options_parse_flag, help)},
    {0},
};

realm_options realm_options_defaults(void) {
    return (realm_options){.ready_fd = STDOUT_FILENO,
                           .check_steps = getenv("ARWIC_CHECK_STEPS") != NULL,
                           .still_animals = getenv("ARWIC_STILL_ANIMALS") != NULL,
                           .door_wait = 30,
                           .repeat_wait = 60,
                           .logoff_wait = 0.2,
                           .sight_wait = 0.25,
                           .question_wait = 30,
                           .recall_wait = 2,
                           .blow_wait = 2,
                           .heartbeat = 1,
                           .reach_wait = 15};
}

bool realm_options_parse(const char *const *words, realm_options *out, failure *why) {
    *out = realm_options_defaults();
    return options_parse(table, words, out, why);
}

void realm_options_print(FILE *out) { options_print_help(USAGE, table, out); }
