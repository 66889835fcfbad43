#include "scripts/practice_server/options.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/text.h"
#include "scripts/practice_server/verdict.h"

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_NUMBER, TAKES_SECONDS, TAKES_ANSWERS } option_kind;

typedef struct {
    const char *name, *argument;
    option_kind kind;
    size_t offset;
    uint32_t most; // of a number
    const char *help;
} option;

enum { LONGEST_WAIT = 365 * 24 * 3600 };

#define AT(member) offsetof(realm_options, member)

static const option options[] = {
    {"--dat-dir", "DIR", TAKES_TEXT, AT(dat_dir), 0, "The game data whose tables and iterations it serves."},
    {"--port", "N", TAKES_NUMBER, AT(port), UINT16_MAX - 1, "Listen on N and N + 1; by default, free ones."},
    {"--save", "FILE", TAKES_TEXT, AT(save), 0, "Keep accounts, characters and quests in this file."},
    {"--ready-fd", "N", TAKES_NUMBER, AT(ready_fd), INT32_MAX, "Write the port there, not to the output."},
    {"--log", "FILE", TAKES_TEXT, AT(log), 0, "Log to this file."},
    {"--repeat-wait", "S", TAKES_SECONDS, AT(repeat_wait), 0, "Until the first quest repeats (60)."},
    {"--logoff-wait", "S", TAKES_SECONDS, AT(logoff_wait), 0, "A logoff takes this long (0.2; ACE 6)."},
    {"--account-wait", "S", TAKES_SECONDS, AT(account_wait), 0, "In use after a session (0; ACE 2)."},
    {"--portal-wait", "S", TAKES_SECONDS, AT(portal_wait), 0, "Between two portals (0; ACE 3.5)."},
    {"--question-wait", "S", TAKES_SECONDS, AT(question_wait), 0, "A question stays open (30)."},
    {"--reach-wait", "S", TAKES_SECONDS, AT(reach_wait), 0, "Allowed for walking to a target (15)."},
    {"--create-answer", "LIST", TAKES_ANSWERS, AT(forced_answers), 0,
     "Answer the next creates so: 2 to 7, silence, or 1 to judge as usual."},
    {"--no-olthoi", NULL, TAKES_NOTHING, AT(no_olthoi), 0, "Decline Olthoi characters."},
    {"--closed", NULL, TAKES_NOTHING, AT(closed), 0, "Keep the world closed."},
    {"--ban", "S", TAKES_NUMBER, AT(ban), UINT32_MAX, "Tell every account that it is banned for this long."},
    {"--iteration", "N", TAKES_NUMBER, AT(iteration), UINT32_MAX, "Claim this iteration of the portal DAT."},
    {"--offer-patch", NULL, TAKES_NOTHING, AT(offer_patch), 0, "Offer to patch the client's DAT files."},
    {"--block-second-port", NULL, TAKES_NOTHING, AT(block_second_port), 0, "Ignore what comes to N + 1."},
    {"--loss", "PERCENT", TAKES_NUMBER, AT(loss), 100, "Lose this share of datagrams, each way."},
    {"--seed", "N", TAKES_NUMBER, AT(seed), UINT32_MAX, "Seed the loss."},
    {"--help", NULL, TAKES_NOTHING, AT(help), 0, "Print this."},
};

realm_options realm_defaults(void) {
    return (realm_options){.ready_fd = STDOUT_FILENO,
                           .repeat_wait = 60,
                           .logoff_wait = 0.2,
                           .question_wait = 30,
                           .reach_wait = 15};
}

static bool read_answers(const char *list, realm_options *out, failure *why) {
    for (const char *at = list;; at++) {
        size_t length = strcspn(at, ",");
        uint32_t answer = (uint32_t)(*at - '0');
        if (length == strlen("silence") && strncmp(at, "silence", length) == 0)
            answer = VERDICT_SILENCE;
        else if (length != 1 || answer < VERDICT_OK || answer > VERDICT_ADMIN_DENIED)
            return failed(why, "--create-answer takes codes from 1 to 7 or 'silence', with commas between");
        if (out->forced_answers.count == FORCED_ANSWER_LIMIT)
            return failed(why, "--create-answer takes at most %d answers", FORCED_ANSWER_LIMIT);
        out->forced_answers.items[out->forced_answers.count++] = answer;
        at += length;
        if (!*at) return true;
    }
}

static bool read_value(const option *o, const char *text, realm_options *out, failure *why) {
    void *value = (char *)out + o->offset;
    char *end;
    switch (o->kind) {
    case TAKES_NOTHING: *(bool *)value = true; return true;
    case TAKES_TEXT: *(const char **)value = text; return true;
    case TAKES_ANSWERS: return read_answers(text, out, why);
    case TAKES_NUMBER:
        return (text_to_u32(text, value) && *(uint32_t *)value <= o->most) ||
               failed(why, "%s takes a whole number up to %u, not '%s'", o->name, o->most, text);
    case TAKES_SECONDS: break;
    }
    seconds wait = *(seconds *)value = strtod(text, &end);
    return (end != text && !*end && wait >= 0 && wait <= LONGEST_WAIT) ||
           failed(why, "%s takes seconds, up to a year, not '%s'", o->name, text);
}

static const option *option_named(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strlen(options[i].name) == length && strncmp(options[i].name, word, length) == 0)
            return &options[i];
    return NULL;
}

bool realm_options_parse(const char *const *words, realm_options *out, failure *why) {
    *out = realm_defaults();
    while (*words) {
        const char *word = *words++, *value = strchr(word, '=');
        const option *o = option_named(word, strcspn(word, "="));
        if (!o || (value && !o->argument)) return failed(why, "no option '%s'; see --help", word);
        value = value ? value + 1 : o->argument ? *words++ : "";
        if (!value) return failed(why, "%s needs a value: %s", o->name, o->argument);
        if (!read_value(o, value, out, why)) return false;
    }
    return out->help || out->dat_dir || failed(why, "--dat-dir is needed; see --help");
}

void realm_options_print(FILE *out) {
    enum { COLUMN = 24 };
    fputs("Usage: realm --dat-dir DIR [OPTIONS]\n\nRuns a practice realm on 127.0.0.1. S is seconds.\n\n",
          out);
    for (const option *o = options; o < options + COUNT_OF(options); o++)
        fprintf(out, "  %s %-*s%s\n", o->name, COLUMN - (int)strlen(o->name), o->argument ? o->argument : "",
                o->help);
}
