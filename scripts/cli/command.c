#include "scripts/cli/command.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "scripts/cli/process.h"

enum { DEFAULT_TIMEOUT = 30, LONGEST_TIME = 1000000 };

const command_group *const command_groups[] = {&running_commands, &playing_commands, &build_commands,
                                               &testing_commands, &dat_commands,     NULL};

const option_spec common_options[] = {
    {"--instance", "NAME", "Which of several running clients is meant (default: $ARWIC_INSTANCE)."},
    {"--timeout", "SECONDS", "How long to wait for an answer (default: 30)."},
    {"--dat-dir", "DIR", "The folder with client_portal.dat and client_local_English.dat."},
    {"--help", NULL, "Describe the command."},
    {0},
};

static const option_spec version_option[] = {{"--version"}, {0}};

const command *next_command(const command *previous) {
    bool passed = !previous;
    for (const command_group *const *group = command_groups; *group; group++)
        EACH (const command, each, **group) {
            if (passed) return each;
            passed = each == previous;
        }
    return NULL;
}

// The table that declares an option. Until the command is known, any command's table will do, since it is
// needed only to tell whether a value follows.
static const option_spec *find_option_table(const command *known, const char *word) {
    if (options_find(common_options, word)) return common_options;
    if (options_find(version_option, word)) return version_option;
    if (known) return options_find(known->options, word) ? known->options : NULL;
    for (const command *each = next_command(NULL); each; each = next_command(each))
        if (options_find(each->options, word)) return each->options;
    return NULL;
}

static const command *find_command(const char *name) {
    for (const command *each = next_command(NULL); each; each = next_command(each)) {
        if (strcmp(each->name, name) == 0) return each;
    }
    return NULL;
}

static bool take_option(call *c, const char *const **words, failure *why) {
    const char *word = **words;
    const option_spec *table = find_option_table(c->command, word);
    if (!table && strncmp(word, "--password", strlen("--password")) == 0)
        return wrong_call(c, why,
                          "the password comes from a prompt or ARWIC_PASSWORD, never from an argument");
    if (!table) return wrong_call(c, why, "there is no option %.*s", (int)strcspn(word, "="), word);
    if (!options_read(table, words, &c->given[c->given_count], why))
        return wrong_call(c, why, "%s", why->text);
    c->given_count++;
    return true;
}

// Words gather as arguments until they spell a command's name.
static void take_word(call *c, const char *word) {
    c->arguments[c->argument_count++] = word;
    if (c->command || c->argument_count > 2) return;
    c->command = find_command(
        c->argument_count == 1 ? word : arena_format(&c->memory, "%s %s", c->arguments[0], word));
    while (c->command && c->argument_count) c->arguments[--c->argument_count] = NULL;
}

static bool check_arguments(call *c, failure *why) {
    const char *pattern = c->command->arguments ? c->command->arguments : "";
    size_t least = 0, most = 0;
    for (const char *word = pattern; *word; word += strcspn(word, " "), word += strspn(word, " ")) {
        most++;
        least += *word != '[';
    }
    if (c->argument_count < least) return wrong_call(c, why, "expected %s", pattern);
    if (c->argument_count <= most) return true;
    if (!strstr(pattern, "..."))
        return wrong_call(c, why, "did not expect '%s'%s", c->arguments[most],
                          most ? " (put quotes around a name with spaces)" : "");
    for (size_t i = most; i < c->argument_count; i++)
        c->arguments[most - 1] = arena_format(&c->memory, "%s %s", c->arguments[most - 1], c->arguments[i]);
    c->arguments[c->argument_count = most] = NULL;
    return true;
}

static bool check_options(call *c, failure *why) {
    for (size_t i = 0; i < c->given_count; i++)
        if (!find_option_table(c->command, c->given[i].option->name))
            return wrong_call(c, why, "there is no option %s", c->given[i].option->name);
    for (const option_spec *o = c->command->options; o->name; o++) {
        if (o->required && !option_given(c, o->name))
            return wrong_call(c, why, "expected %s %s", o->name, o->value ? o->value : "");
    }
    c->timeout = DEFAULT_TIMEOUT;
    if (!option_positive(c, "--timeout", &c->timeout, why)) return false;
    c->deadline = clock_now() + c->timeout;
    return true;
}

bool call_parse(call *c, int argc, char **argv, failure *why) {
    c->arguments = arena_take(&c->memory, (size_t)argc + 1, sizeof *c->arguments);
    c->given = arena_take(&c->memory, (size_t)argc, sizeof *c->given);
    if (argc > 1 && strcmp(argv[1], "help") == 0) argv[1] = (char *)"--help";
    bool options_ended = false;
    for (const char *const *word = (const char *const *)argv + 1; *word;) {
        bool forwarded = c->command && c->command->forwards && !options_find(common_options, *word);
        if (options_ended || forwarded || !options_is_option(*word)) {
            take_word(c, *word);
            word++;
        } else if (strcmp(*word, "--") == 0) {
            options_ended = true;
            word++;
        } else if (!take_option(c, &word, why)) {
            return false;
        }
    }
    if (option_given(c, "--help") || option_given(c, "--version")) return true;
    if (!c->command && !c->argument_count) c->command = find_command("");
    return !c->command || (check_options(c, why) && (c->command->forwards || check_arguments(c, why)));
}

const char *option_text(const call *c, const char *name) {
    for (size_t i = c->given_count; i-- > 0;)
        if (strcmp(c->given[i].option->name, name) == 0) return c->given[i].text;
    return NULL;
}

bool option_given(const call *c, const char *name) { return option_text(c, name) != NULL; }

bool option_u32(call *c, const char *name, uint32_t *out, failure *why) {
    const char *text = option_text(c, name);
    return !text || text_to_u32(text, out) ||
           wrong_call(c, why, "%s takes a whole number up to %u, not '%s'", name, UINT32_MAX, text);
}

bool option_positive(call *c, const char *name, double *out, failure *why) {
    const char *text = option_text(c, name);
    if (!text) return true;
    char *end;
    *out = strtod(text, &end);
    return (!*end && *out > 0 && *out <= LONGEST_TIME) ||
           wrong_call(c, why, "%s takes a number above 0 and up to %d, not '%s'", name, LONGEST_TIME, text);
}

bool option_choice(call *c, const char *name, const choice_schema *choice, unsigned *out, failure *why) {
    const char *text = option_text(c, name);
    return !text || choice_find(choice, text, out, why) || wrong_call(c, why, "%s: %s", name, why->text);
}

bool argument_choice(call *c, size_t index, const char *const *words, unsigned *out, failure *why) {
    return choice_find(&(choice_schema){"choice", "", words}, c->arguments[index], out, why) ||
           wrong_call(c, why, "%s", why->text);
}

bool argument_u32(call *c, size_t index, uint32_t *out, failure *why) {
    return text_to_u32(c->arguments[index], out) ||
           wrong_call(c, why, "'%s' is not an id: write a number, in decimal or as 0x and hex digits",
                      c->arguments[index]);
}

bool become_program(const char *name, const char *const *arguments, failure *why) {
    return process_become(path_of_program(name).text, arguments, why);
}
