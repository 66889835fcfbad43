#include "scripts/cli/command_line.h"

enum { DEFAULT_TIMEOUT = 30, MAX_NAME_WORDS = 2 };

static const option_spec version_option[] = {{"--version"}, {0}};

// The table that declares an option. Until the command is known, any command's table will do, since it is
// needed only to tell whether a value follows.
static const option_spec *find_option_table(const invocation *inv, const char *word) {
    if (options_find(command_common_options, word)) return command_common_options;
    if (options_find(version_option, word)) return version_option;
    if (inv->command) return options_find(inv->command->options, word) ? inv->command->options : NULL;
    for (const command *each = command_next(inv->groups, NULL); each; each = command_next(inv->groups, each))
        if (options_find(each->options, word)) return each->options;
    return NULL;
}

static bool take_option(invocation *inv, const char *const **words, failure *why) {
    const char *word = **words;
    const option_spec *table = find_option_table(inv, word);
    if (!table && strncmp(word, "--password", strlen("--password")) == 0)
        return usage_failed(inv, why,
                            "the password comes from a prompt or ARWIC_PASSWORD, never from an argument");
    if (!table) return usage_failed(inv, why, "there is no option %.*s", (int)strcspn(word, "="), word);
    if (!options_read(table, words, &inv->options[inv->option_count], why))
        return usage_failed(inv, why, "%s", why->text);
    inv->option_count++;
    return true;
}

// Words are collected as arguments until they spell a command's name.
static void take_word(invocation *inv, const char *word) {
    inv->arguments[inv->argument_count] = word;
    inv->argument_count++;
    if (inv->command || inv->argument_count > MAX_NAME_WORDS) return;
    const char *name =
        inv->argument_count == 1 ? word : arena_format(&inv->memory, "%s %s", inv->arguments[0], word);
    inv->command = command_find(inv->groups, name);
    if (!inv->command) return;
    memset(inv->arguments, 0, inv->argument_count * sizeof *inv->arguments);
    inv->argument_count = 0;
}

static bool check_arguments(invocation *inv, failure *why) {
    const char *pattern = inv->command->arguments ? inv->command->arguments : "";
    size_t least = 0, most = 0;
    for (const char *word = pattern; *word; word += strspn(word, " ")) {
        most++;
        if (*word != '[') least++;
        word += strcspn(word, " ");
    }
    if (inv->argument_count < least) return usage_failed(inv, why, "expected %s", pattern);
    if (inv->argument_count <= most || inv->command->separate_arguments) return true;
    if (inv->command->trailing)
        return usage_failed(inv, why, "expected `--` before %s", inv->command->trailing);
    if (!strstr(pattern, "..."))
        return usage_failed(inv, why, "did not expect '%s'%s", inv->arguments[most],
                            most ? " (put quotes around a name with spaces)" : "");
    for (size_t i = most; i < inv->argument_count; i++)
        inv->arguments[most - 1] =
            arena_format(&inv->memory, "%s %s", inv->arguments[most - 1], inv->arguments[i]);
    inv->arguments[most] = NULL;
    inv->argument_count = most;
    return true;
}

static bool check_options(invocation *inv, failure *why) {
    for (size_t i = 0; i < inv->option_count; i++)
        if (!find_option_table(inv, inv->options[i].option->name))
            return usage_failed(inv, why, "there is no option %s", inv->options[i].option->name);
    for (const option_spec *o = inv->command->options; o->name; o++) {
        if (o->required && !invocation_has_option(inv, o->name))
            return usage_failed(inv, why, "expected %s %s", o->name, o->value ? o->value : "");
    }
    inv->timeout = DEFAULT_TIMEOUT;
    if (!invocation_option_positive(inv, "--timeout", &inv->timeout, why)) return false;
    invocation_restart_timeout(inv);
    return true;
}

bool command_line_parse(invocation *inv, command_group_list groups, int argc, char **argv, failure *why) {
    inv->groups = groups;
    inv->arguments = arena_take(&inv->memory, (size_t)argc + 1, sizeof *inv->arguments);
    inv->options = arena_take(&inv->memory, (size_t)argc, sizeof *inv->options);
    if (argc > 1 && strcmp(argv[1], "help") == 0) argv[1] = (char *)"--help";
    bool options_ended = false;
    for (const char *const *word = (const char *const *)argv + 1; *word;) {
        bool forwarded =
            inv->command && inv->command->forwards_arguments && !options_find(command_common_options, *word);
        if (options_ended || forwarded || !options_is_option(*word)) {
            take_word(inv, *word);
            word++;
        } else if (strcmp(*word, "--") == 0) {
            options_ended = true;
            word++;
            if (!inv->command || !inv->command->trailing) continue;
            inv->trailing = argv + (word - (const char *const *)argv);
            break;
        } else if (!take_option(inv, &word, why)) {
            return false;
        }
    }
    if (invocation_has_option(inv, "--help") || invocation_has_option(inv, "--version")) return true;
    if (!inv->command && !inv->argument_count) inv->command = command_find(groups, "");
    if (!inv->command) return true;
    if (!check_options(inv, why)) return false;
    if (inv->command->forwards_arguments) return true;
    return check_arguments(inv, why);
}
