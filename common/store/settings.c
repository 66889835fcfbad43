// The file is read a line at a time, so that an edit can leave every other line as the player wrote it.
#include "common/store/settings.h"

#include <ini.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/dat/folder.h"
#include "proto/bus/typed_text.h"

enum { SETTINGS_VERSION = 1, FILE_LIMIT = 256 << 10, LINE_LIMIT = PATH_MAX, MOST_SERVERS = 100 };

static const double SMALLEST_SCALE = 0.5, LARGEST_SCALE = 4;

typedef struct {
    const char *text;        // without its ending
    const char *key, *value; // empty for a comment, a heading or a blank line
    arena *memory;
} setting_line;

typedef struct {
    settings values;
    server_entry *servers;
    arena *memory;
} loading;

static bool is_comment(const char *text) { return text[0] == '#' || text[0] == ';'; }

// The quote that ends a value in quotes, after which only a comment may follow; or NULL.
static const char *closing_quote(const char *value) {
    if (value[0] != '"' && value[0] != '\'') return NULL;
    for (const char *at = strchr(value + 1, value[0]); at; at = strchr(at + 1, value[0])) {
        const char *after = at + 1 + strspn(at + 1, " \t");
        if (!*after || is_comment(after)) return at;
    }
    return NULL;
}

// A comment starts at a # or ; that begins a word.
static char *without_comment(const char *value, arena *memory) {
    size_t length = 0;
    for (const char *word = value; *word && !is_comment(word); word += strspn(word, " \t")) {
        word += strcspn(word, " \t");
        length = (size_t)(word - value);
    }
    return arena_text(memory, value, length);
}

static int keep_pair(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    setting_line *line = user;
    char *name = arena_text(line->memory, key, strlen(key));
    for (char *c = strpbrk(name, "- "); c; c = strpbrk(c, "- ")) *c = '_';
    line->key = name;
    const char *quote = closing_quote(value);
    if (quote)
        line->value = arena_text(line->memory, value + 1, (size_t)(quote - value) - 1);
    else if (strcasecmp(name, "dat_dir") == 0 && !is_comment(value))
        line->value = arena_text(line->memory, value, strlen(value)); // a path may hold any character
    else
        line->value = without_comment(value, line->memory);
    return 1;
}

// Moves *rest past one line. False if the line makes no sense.
static bool next_line(const char **rest, setting_line *line, arena *memory) {
    size_t length = strcspn(*rest, "\r\n");
    *line = (setting_line){arena_text(memory, *rest, length), "", "", memory};
    *rest += length;
    *rest += strncmp(*rest, "\r\n", 2) == 0 ? 2 : **rest != '\0';
    char *plain = arena_text(memory, line->text, length); // pasted text may hold no-break spaces
    for (char *at = plain; (at = strstr(at, "\u00A0")); *at = ' ') memmove(at + 1, at + 2, strlen(at + 1));
    ini_allow_inline_comments = false;
    ini_max_line = LINE_LIMIT + 3;
    return length <= LINE_LIMIT && ini_parse_string(plain, keep_pair, line) == 0;
}

static bool take_version(loading *l, const char *value, failure *why) {
    (void)l;
    uint32_t version;
    return (text_to_u32(value, &version) && version <= SETTINGS_VERSION) ||
           failed(why, "this Arwic reads version %d, not '%s'", SETTINGS_VERSION, value);
}

static bool take_dat_dir(loading *l, const char *value, failure *why) {
    const char *home = getenv("HOME");
    if (home && strncmp(value, "~/", 2) == 0) value = arena_format(l->memory, "%s%s", home, value + 1);
    l->values.dat_dir = value;
    return !value[0] || value[0] == '/' ||
           failed(why, "write the folder's whole path, starting with / or ~/");
}

static bool take_skin(loading *l, const char *value, failure *why) {
    unsigned skin;
    if (!choice_find(skin_kind_choice(), value, &skin, why)) return false;
    l->values.skin = skin;
    return true;
}

static bool take_unspent_credits(loading *l, const char *value, failure *why) {
    static const char *const options[] = {"refuse", "ask", NULL};
    unsigned ask;
    if (!choice_find(&(choice_schema){"unspent_credits", "", options}, value, &ask, why)) return false;
    l->values.ask_unspent_credits = ask;
    return true;
}

const char *const SETTINGS_NOTIFICATIONS[] = {"window", "on", "off", NULL};

static bool take_notifications(loading *l, const char *value, failure *why) {
    unsigned chosen;
    if (!choice_find(&(choice_schema){"notifications", "", SETTINGS_NOTIFICATIONS}, value, &chosen, why))
        return false;
    l->values.notifications = chosen;
    return true;
}

static bool take_scale(loading *l, const char *value, failure *why) {
    char *end;
    double scale = l->values.scale = strtod(value, &end);
    return (!*end && (scale == 0 || (scale >= SMALLEST_SCALE && scale <= LARGEST_SCALE))) ||
           strcasecmp(value, "auto") == 0 ||
           failed(why, "'%s' is not auto or a number from %g to %g, such as 1.5", value, SMALLEST_SCALE,
                  LARGEST_SCALE);
}

// "HOST[:PORT] ACCOUNT"
static server_entry server_of(const char *value, arena *memory) {
    size_t length = strcspn(value, " \t");
    const char *address = arena_text(memory, value, length), *account = value + length;
    return (server_entry){address, address, account + strspn(account, " \t"), .dat_dir = ""};
}

static bool take_server(loading *l, const char *value, failure *why) {
    if (!value[0]) return failed(why, "write HOST[:PORT], a space and the account");
    if (l->values.servers.count == MOST_SERVERS) return failed(why, "at most %d can be saved", MOST_SERVERS);
    server_entry server = server_of(value, l->memory);
    // A password that was written into the account goes no further than the file.
    server.account = arena_text(l->memory, server.account,
                                typed_text_account_length(server.account, strlen(server.account)));
    l->servers[l->values.servers.count] = server;
    l->values.servers.count++;
    return true;
}

static const struct {
    const char *key;
    bool (*take)(loading *l, const char *value, failure *why);
} known[] = {{"dat_dir", take_dat_dir},
             {"skin", take_skin},
             {"unspent_credits", take_unspent_credits},
             {"scale", take_scale},
             {"notifications", take_notifications},
             {"server", take_server},
             {"version", take_version}};

static bool take(loading *l, const setting_line *line, failure *why) {
    const char *keys = "";
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(line->key, known[i].key) == 0)
            return known[i].take(l, line->value, why) || failed(why, "%s: %s", known[i].key, why->text);
        keys = arena_format(l->memory, "%s%s%s", keys, i ? ", " : "", known[i].key);
    }
    return failed(why, "there is no setting '%s'; there are %s", line->key, keys);
}

static loading start_loading(arena *memory) {
    server_entry *servers = arena_take(memory, MOST_SERVERS, sizeof *servers);
    return (loading){{.dat_dir = "", .servers.items = servers}, servers, memory};
}

file_path settings_path(void) { return path_in_config("settings.ini"); }

// Only a later Arwic knows what the lines of its file mean.
static bool check_version(const char *rest, arena *memory, failure *why) {
    while (*rest) {
        setting_line line;
        failure cause;
        next_line(&rest, &line, memory);
        if (strcasecmp(line.key, "version") == 0 && !take_version(NULL, line.value, &cause))
            return failed(why, "%s is left as it is: %s", settings_path().text, cause.text);
    }
    return true;
}

// A missing file reads as the start of a new one.
static const char *read_settings(arena *memory, failure *why) {
    if (!file_exists(settings_path().text))
        return arena_format(memory, "# Arwic's settings. Passwords are never kept.\nversion = %d\n",
                            SETTINGS_VERSION);
    buffer file = {0};
    bool read = file_read_text(settings_path().text, FILE_LIMIT, &file, why);
    const char *text = read ? arena_text(memory, (const char *)file.data, file.size) : NULL;
    buffer_free(&file);
    return text && check_version(text, memory, why) ? text : NULL;
}

// What follows " ; " is a comment, unless a folder has that in its name.
static const char *folder_meant(const char *written, arena *memory) {
    file_path folder = dat_folder_on_disk(written);
    char *comment = strstr(folder.text, " ; ");
    if (comment && !file_exists(folder.text)) {
        while (comment > folder.text && comment[-1] == ' ') comment--;
        *comment = '\0';
    }
    return arena_format(memory, "%s", folder.text);
}

bool settings_load(settings *out, arena *memory, failure *why) {
    loading l = start_loading(memory);
    *out = l.values;
    const char *rest = read_settings(memory, why);
    for (int number = 1; rest && *rest; number++) {
        setting_line line;
        failure cause = {"write a setting as NAME = VALUE"};
        if (strcspn(rest, "\r\n") > LINE_LIMIT)
            failure_set(&cause, "longer than the limit of %d bytes", LINE_LIMIT);
        if (!next_line(&rest, &line, memory) || (line.key[0] && !take(&l, &line, &cause)))
            return failed(why, "%s, line %d: %s", settings_path().text, number, cause.text);
    }
    *out = l.values;
    out->dat_dir = folder_meant(out->dat_dir, memory);
    return rest != NULL;
}

notifications_setting settings_notifications(void) {
    arena memory = {0};
    loading l = {0};
    failure ignored;
    const char *rest = read_settings(&memory, &ignored);
    while (rest && *rest) {
        setting_line line;
        next_line(&rest, &line, &memory);
        if (strcasecmp(line.key, "notifications") == 0) take_notifications(&l, line.value, &ignored);
    }
    arena_free(&memory);
    return l.values.notifications;
}

typedef enum { REPLACE_VALUE, PUT_FIRST, REMOVE } edit_kind;

static bool same_server(const char *a, const char *b, arena *memory) {
    server_entry x = server_of(a, memory), y = server_of(b, memory);
    return text_compare_folded(x.address, y.address) == 0 && text_compare_folded(x.account, y.account) == 0;
}

static void write_line(buffer *out, const char *text) {
    buffer_add(out, text, strlen(text));
    buffer_add_u8(out, '\n');
}

static void edit_lines(buffer *out, const char *rest, edit_kind kind, const setting_line *edit) {
    size_t written = 0; // lines with the edit's key
    while (*rest) {
        setting_line line;
        next_line(&rest, &line, edit->memory);
        if (strcasecmp(line.key, edit->key) != 0) {
            write_line(out, line.text);
            continue;
        }
        if (kind != REMOVE && !written++) write_line(out, edit->text);
        if (kind != REPLACE_VALUE && !same_server(line.value, edit->value, edit->memory) &&
            written++ < MOST_SERVERS)
            write_line(out, line.text);
    }
    if (kind != REMOVE && !written) write_line(out, edit->text);
}

// The line that gives `key` this value, if it would read back as that.
static bool make_line(const char *key, const char *value, setting_line *line, arena *memory, failure *why) {
    const char *written = arena_format(memory, "%s = %s", key, value);
    if (!next_line(&written, line, memory) || *written || strcmp(line->value, value) != 0)
        return failed(why, "'%s' cannot be written in the settings file", value);
    loading trial = start_loading(memory);
    failure cause;
    return take(&trial, line, &cause) || failed(why, "%s", cause.text);
}

bool settings_check(const char *key, const char *value, failure *why) {
    arena memory = {0};
    setting_line line;
    bool valid = make_line(key, value, &line, &memory, why);
    arena_free(&memory);
    return valid;
}

static bool edit_file(edit_kind kind, const char *key, const char *value, arena *memory, failure *why) {
    setting_line edit;
    if (!make_line(key, value, &edit, memory, why)) return false;
    const char *old = read_settings(memory, why);
    if (!old) return false;
    buffer contents = {0};
    edit_lines(&contents, old, kind, &edit);
    bool saved = file_replace(settings_path().text, buffer_span(&contents), why);
    buffer_free(&contents);
    return saved;
}

static bool edit_settings(edit_kind kind, const char *key, const char *value, failure *why) {
    int lock = file_lock_folder_of(settings_path().text, why);
    if (lock < 0) return false;
    arena memory = {0};
    bool saved = edit_file(kind, key, value, &memory, why);
    arena_free(&memory);
    close(lock);
    return saved;
}

bool settings_set(const char *key, const char *value, failure *why) {
    return edit_settings(REPLACE_VALUE, key, value, why);
}

static char *server_value(const char *address, const char *account) {
    return memory_format_text("%s%s%s", address, account[0] ? " " : "", account);
}

bool settings_check_server(const char *address, const char *account, failure *why) {
    if (strpbrk(address, " \t")) return failed(why, "'%s' is not a server's address", address);
    if (strchr(account, ':')) return typed_text_check_account(account, why);
    char *value = server_value(address, account);
    bool valid = settings_check("server", value, why);
    free(value);
    return valid;
}

static bool edit_server(edit_kind kind, const char *address, const char *account, failure *why) {
    if (!settings_check_server(address, account, why)) return false;
    char *value = server_value(address, account);
    bool saved = edit_settings(kind, "server", value, why);
    free(value);
    return saved;
}

bool settings_remember_server(const char *address, const char *account, failure *why) {
    return edit_server(PUT_FIRST, address, account, why);
}

bool settings_forget_server(const char *address, const char *account, failure *why) {
    return edit_server(REMOVE, address, account, why);
}
