#include "scripts/cli/help.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 100, NAME_WIDTH = 26 };

static const char ABOUT[] = "a character builder and quest tracker for Asheron's Call servers that run ACE";
static const char CONVENTIONS[] =
    "Results go to standard output and everything else to standard error. Exit status 0 is success, 1 a "
    "failure, 2 a wrong call. Commands that act on the server return when it has answered.";

static const char *or_empty(const char *text) { return text ? text : ""; }

static const char *join_words(arena *memory, const char *first, const char *second) {
    return arena_format(memory, "%s%s%s", first, first[0] && second && second[0] ? " " : "",
                        or_empty(second));
}

// The second word of the name if the first is `prefix`, or else NULL.
static const char *subcommand_name(const command *c, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(c->name, prefix, length) == 0 && c->name[length] == ' ' ? c->name + length + 1 : NULL;
}

static const char *usage(const command *c, arena *memory) {
    const char *text = join_words(memory, join_words(memory, "arwic", c->name), c->arguments);
    for (const option_spec *o = c->options; o->name; o++)
        text = arena_format(memory, o->required ? "%s %s" : "%s [%s]", text,
                            join_words(memory, o->name, o->value));
    return c->trailing ? arena_format(memory, "%s [-- %s]", text, c->trailing) : text;
}

// Prints from column `column`, and starts further lines at `indent`.
static void print_wrapped(const char *text, int column, int indent) {
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " \n");
        if (!first && (text[-1] == '\n' || column + 1 + length > PAGE_WIDTH)) {
            printf("\n%*s", indent, "");
            column = indent;
        } else if (!first) {
            putchar(' ');
            column++;
        }
        printf("%.*s", length, text);
        column += length;
        text += length;
        if (*text) text++;
    }
    putchar('\n');
}

static void print_entry(const char *name, const char *text) {
    int printed = printf("  %-*s", NAME_WIDTH - 3, name);
    if (printed >= NAME_WIDTH) printf("\n%*s", NAME_WIDTH - 1, "");
    putchar(' ');
    print_wrapped(text, NAME_WIDTH, NAME_WIDTH);
}

static void print_options(const char *title, const option_spec *options, arena *memory) {
    if (options->name) printf("\n%s:\n", title);
    for (const option_spec *o = options; o->name; o++)
        print_entry(join_words(memory, o->name, o->value), or_empty(o->help));
}

void help_print_command(const command *c) {
    arena memory = {0};
    int indent = printf("Usage: ");
    print_wrapped(usage(c, &memory), indent, indent + 2);
    putchar('\n');
    print_wrapped(join_words(&memory, c->summary, c->details), 0, 0);
    print_options("Options", c->options, &memory);
    print_options("Options of every command", command_common_options, &memory);
    arena_free(&memory);
}

const char *help_subcommand_names(command_group_list groups, const char *prefix, arena *memory) {
    const char *names = "";
    for (const command *c = command_next(groups, NULL); c; c = command_next(groups, c)) {
        const char *rest = subcommand_name(c, prefix);
        if (rest) names = arena_format(memory, "%s%s%s", names, names[0] ? ", " : "", rest);
    }
    return names;
}

static void print_command_list(command_group_list groups, const char *prefix, arena *memory) {
    const char *heading = "";
    for (; *groups; groups++) {
        EACH (const command, c, **groups) {
            if (prefix && !subcommand_name(c, prefix)) continue;
            if (strcmp(heading, (*groups)->heading) != 0) printf("\n%s:\n", (*groups)->heading);
            heading = (*groups)->heading;
            print_entry(c->name[0] ? join_words(memory, c->name, c->arguments) : "(no command)", c->summary);
        }
    }
}

bool help_print_overview(command_group_list groups, const char *prefix) {
    arena memory = {0};
    bool any = !prefix || help_subcommand_names(groups, prefix, &memory)[0];
    if (any) {
        printf("Arwic, %s.\n\nUsage: arwic [COMMAND] [OPTIONS]\n", ABOUT);
        print_command_list(groups, prefix, &memory);
        print_options("Options of every command", command_common_options, &memory);
        print_entry("--version", "Print Arwic's version.");
        putchar('\n');
        print_wrapped(CONVENTIONS, 0, 0);
    }
    arena_free(&memory);
    return any;
}

// Prints `macro` as it is, then `text` escaped for roff.
static void print_roff(const char *macro, const char *text) {
    printf("%s\\&", macro);
    for (; *text; text++) {
        switch (*text) {
        case '\n': fputs("\n.br\n\\&", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '"': fputs("\\(dq", stdout); break;
        default: putchar(*text);
        }
    }
    putchar('\n');
}

static void print_roff_entry(const char *name, const char *text) {
    print_roff(".TP\n.B ", name);
    print_roff("", text);
}

static void print_roff_options(const option_spec *options, arena *memory) {
    for (const option_spec *o = options; o->name; o++)
        print_roff_entry(join_words(memory, o->name, o->value), or_empty(o->help));
}

void help_print_manual_page(command_group_list groups) {
    arena memory = {0};
    printf(".TH ARWIC 6 \"\" \"Arwic %s\" Games\n.nh\n.ad l\n.SH NAME\narwic \\- %s\n", ARWIC_VERSION, ABOUT);
    puts(".SH SYNOPSIS\n.B arwic\n.RI [ COMMAND \"] [\" OPTIONS ]");
    print_roff(".SH DESCRIPTION\n", CONVENTIONS);
    puts(".SH OPTIONS OF EVERY COMMAND");
    print_roff_options(command_common_options, &memory);
    const char *heading = "";
    for (command_group_list group = groups; *group; group++) {
        if (strcmp(heading, (*group)->heading) != 0) print_roff(".SH ", (*group)->heading);
        heading = (*group)->heading;
        EACH (const command, c, **group) {
            print_roff_entry(usage(c, &memory), join_words(&memory, c->summary, c->details));
            puts(".RS");
            print_roff_options(c->options, &memory);
            puts(".RE");
        }
    }
    puts(".SH ENVIRONMENT");
    print_roff_entry("ARWIC_INSTANCE", "The same as --instance.");
    print_roff_entry("ARWIC_PASSWORD", "The password for play --server. No other process sees it.");
    puts(".SH FILES");
    print_roff_entry("$XDG_CONFIG_HOME/arwic/settings.ini", "Settings and saved servers.");
    print_roff_entry("$XDG_DATA_HOME/arwic/", "The ledger, builds and the practice realm's characters.");
    print_roff_entry("$XDG_STATE_HOME/arwic/", "Logs.");
    print_roff_entry("$XDG_RUNTIME_DIR/arwic/", "Each instance's sockets and journal.");
    arena_free(&memory);
}

// Prints the choices of a pattern such as "modern|retail". For any other, bash completes file names.
static void print_choices(const char *pattern) {
    if (!pattern || !strchr(pattern, '|')) return;
    for (const char *c = pattern; *c; c++)
        if (isupper((unsigned char)*c)) return;
    for (; *pattern; pattern++) putchar(isalnum((unsigned char)*pattern) ? *pattern : ' ');
}

static void print_completion_rows(const char *name, const option_spec *options) {
    printf("        ['options %s']='", name);
    for (const option_spec *o = options; o->name; o++) printf("%s ", o->name);
    puts("'");
    for (const option_spec *o = options; o->name; o++) {
        if (!o->value) continue;
        printf("        ['value %s']='", o->name);
        print_choices(o->value);
        puts("'");
    }
}

// The words that may follow "arwic " or, for a command's first word, that word.
static void print_next_words(command_group_list groups, const char *after) {
    printf("        ['after %s']='", after);
    for (const command *c = command_next(groups, NULL); c; c = command_next(groups, c)) {
        if (strcmp(c->name, after) == 0) print_choices(c->arguments);
        const char *rest = after[0] ? subcommand_name(c, after) : c->name;
        if (rest) printf("%.*s ", (int)strcspn(rest, " "), rest);
    }
    puts("'");
}

void help_print_bash_completion(command_group_list groups) {
    arena memory = {0};
    puts("# Bash completion for arwic, from `arwic manual bash`.\n_arwic() {\n    local -A table=(");
    print_completion_rows("*", command_common_options);
    for (const command *c = command_next(groups, NULL); c; c = command_next(groups, c)) {
        print_completion_rows(c->name, c->options);
        print_next_words(groups, c->name);
        if (strchr(c->name, ' '))
            print_next_words(groups, arena_text(&memory, c->name, strcspn(c->name, " ")));
    }
    arena_free(&memory);
    puts("    )\n"
         "    local word=$2 previous=$3 command='' words i\n"
         "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
         "        words=${command:+$command }${COMP_WORDS[i]}\n"
         "        [[ ${table[\"after $words\"]+set} ]] && command=$words\n"
         "    done\n"
         "    if [[ ${table[\"value $previous\"]+set} ]]; then\n"
         "        words=${table[\"value $previous\"]}\n"
         "    elif [[ $word == -* ]]; then\n"
         "        words=\"${table[\"options $command\"]} ${table['options *']}\"\n"
         "    else\n"
         "        words=${table[\"after $command\"]}\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\" | sort -u)\n"
         "}\n"
         "complete -o default -F _arwic arwic");
}
