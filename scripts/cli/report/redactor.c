// The messages are walked once for each step, since a name may be mentioned before its owner appears.
#include "scripts/cli/report/redactor.h"

#include <ctype.h>

#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "common/rules/name.h"
#include "common/rules/quest_lines.h"
#include "proto/bus/codes.h"
#include "proto/bus/typed_text.h"
#include "scripts/cli/report/quest_text.h"

enum { FIRST_STAND_IN_ID = 0x6F000001, LETTERS = 26 };

typedef enum { FIND_OBJECTS, FIND_NAMES, REPLACE } step;

static const char PRIVATE_TEXT[] = "(private)", PRIVATE_PATH[] = "(path)";

redactor redactor_new(void) {
    redactor r = {.words = vocabulary_new(), .object_names = json_object()};
    for (size_t i = 0; i < TEXT_CONTENTS; i++) r.stand_ins[i] = json_object();
    return r;
}

void redactor_free(redactor *r) {
    vocabulary_free(&r->words);
    for (size_t i = 0; i < TEXT_CONTENTS; i++) json_decref(r->stand_ins[i]);
    json_decref(r->object_names);
    vector_free(&r->player_ids);
    arena_free(&r->memory);
}

static bool consists_of(const char *text, const char *characters) { return !text[strspn(text, characters)]; }

// Names.

static char *in_lower_case(redactor *r, const char *text) {
    char *lower = arena_format(&r->memory, "%s", text);
    for (char *c = lower; *c; c++) *c = (char)tolower((unsigned char)*c);
    return lower;
}

// "A" to "Z", then "Aa" and so on, since a character's name takes no digits.
static const char *in_letters(redactor *r, size_t number) {
    if (number < LETTERS) return arena_format(&r->memory, "%c", (char)('A' + number));
    return arena_format(&r->memory, "%s%c", in_letters(r, number / LETTERS - 1),
                        (char)('a' + number % LETTERS));
}

static const char *new_stand_in(redactor *r, text_content content) {
    size_t number = json_object_size(r->stand_ins[content]);
    if (content == HOLDS_ACCOUNT) return arena_format(&r->memory, "account%zu", number + 1);
    if (content == HOLDS_SERVER) return arena_format(&r->memory, "server%zu.invalid", number + 1);
    return arena_format(&r->memory, "%s %s", content == HOLDS_OBJECT ? "Object" : "Player",
                        in_letters(r, number));
}

static const char *stand_in(redactor *r, text_content content, const char *name) {
    if (!name[0]) return "";
    const char *key = in_lower_case(r, name);
    if (!json_object_get(r->stand_ins[content], key)) {
        json_object_set_new_nocheck(r->stand_ins[content], key, json_string(new_stand_in(r, content)));
        if (content != HOLDS_OBJECT) vocabulary_forbid(&r->words, name);
    }
    return json_string_value(json_object_get(r->stand_ins[content], key));
}

// A name as typed and as sent has one stand-in. What is typed for a name may also be an amount, or no name
// yet.
static const char *character_stand_in(redactor *r, const char *name) {
    if (consists_of(name, "0123456789 '-")) return arena_format(&r->memory, "%s", name);
    const char *bare = name + (name[0] == '+');
    character_name finished = name_finish(bare);
    const char *replaced = stand_in(r, HOLDS_CHARACTER, name_check(bare, NULL) ? finished.text : bare);
    return bare == name ? replaced : arena_format(&r->memory, "+%s", replaced);
}

// An address with and without the usual port is one server.
static const char *server_stand_in(redactor *r, const char *server) {
    const char *colon = strrchr(server, ':');
    uint32_t port;
    if (colon && text_to_u32(colon + 1, &port) && port == DEFAULT_SERVER_PORT)
        server = arena_text(&r->memory, server, (size_t)(colon - server));
    return stand_in(r, HOLDS_SERVER, server);
}

static const char *account_at_server_stand_in(redactor *r, const char *text) {
    const char *at = strrchr(text, '@');
    if (!at) return stand_in(r, HOLDS_ACCOUNT, text);
    const char *account = stand_in(r, HOLDS_ACCOUNT, arena_text(&r->memory, text, (size_t)(at - text)));
    return arena_format(&r->memory, "%s@%s", account, server_stand_in(r, at + 1));
}

// Objects.

static bool is_player_or_unknown(const schema *type, const void *record) {
    if (type == world_object_schema()) {
        const world_object *object = record;
        return !guid_is_world_object(object->id) || object->kind == OBJECT_PLAYER;
    }
    const object_created_event *created = record;
    return !guid_is_world_object(created->id) || (created->description & OBJECT_DESCRIPTION_PLAYER);
}

static bool contains_words(const char *text, const char *words) {
    for (const char *found = strstr(text, words); found; found = strstr(found + 1, words)) {
        bool begins = found == text || !isalpha((unsigned char)found[-1]);
        if (begins && !isalpha((unsigned char)found[strlen(words)])) return true;
    }
    return false;
}

static bool holds_known_name(redactor *r, const char *text) {
    const char *lower = in_lower_case(r, text);
    for (text_content content = HOLDS_CHARACTER; content <= HOLDS_SERVER; content++) {
        const char *known;
        json_t *unused;
        json_object_foreach(r->stand_ins[content], known, unused) {
            if (contains_words(lower, known)) return true;
        }
    }
    return false;
}

// Corpses, pets and houses carry the names of players who need not be anywhere near.
static bool is_named_after_somebody(redactor *r, const char *name) {
    const char *lower = in_lower_case(r, name);
    if (contains_words(lower, "corpse of") || strstr(lower, "'s ") || strstr(lower, "s' ")) return true;
    return holds_known_name(r, name);
}

static void choose_objects_to_show(redactor *r) {
    const char *name;
    json_t *unused;
    json_object_foreach(r->object_names, name, unused) {
        json_object_set_new(r->object_names, name, json_boolean(!is_named_after_somebody(r, name)));
    }
}

static const char *object_or_character(redactor *r, const char *name, step now) {
    json_t *shown = json_object_get(r->object_names, name);
    if (!shown) return character_stand_in(r, name);
    return now != REPLACE || json_is_true(shown) ? name : stand_in(r, HOLDS_OBJECT, name);
}

// Quests.

static const char *shown_quest_text(void *user, const char *text) {
    redactor *r = user;
    if (!holds_known_name(r, text)) return text;
    r->private_texts++;
    return PRIVATE_TEXT;
}

// What is left of a text that tells of quests; NULL for any other.
static const char *quest_replacement(redactor *r, text_content content, const void *record,
                                     const char *text) {
    switch (content) {
    case HOLDS_QUEST_TEXT: return shown_quest_text(r, text);
    case HOLDS_SYSTEM_LINE: return quest_text_of_system_line(record, shown_quest_text, r, &r->memory);
    case HOLDS_TELL:
        return guid_is_world_object(((const tell_event *)record)->speaker_id)
                   ? quest_text_of_wait(text, &r->memory)
                   : NULL;
    case HOLDS_SAID: return quest_text_of_request(text, &r->memory);
    default: return NULL;
    }
}

// Fields.

static const char *replacement(redactor *r, text_content content, const char *text, step now) {
    switch (content) {
    case HOLDS_CHARACTER: return character_stand_in(r, text);
    case HOLDS_ACCOUNT: return stand_in(r, HOLDS_ACCOUNT, text);
    case HOLDS_SERVER: return server_stand_in(r, text);
    case HOLDS_ACCOUNT_AT_SERVER: return account_at_server_stand_in(r, text);
    case HOLDS_QUEST_SOURCE:
        return strcmp(text, UNNAMED_TIMER) == 0 ? text : object_or_character(r, text, now);
    case HOLDS_OBJECT:
    case HOLDS_SPEAKER: return object_or_character(r, text, now);
    default: break;
    }
    if (now != REPLACE) return text;
    if (content == HOLDS_OWN_SENTENCE) return vocabulary_filter(&r->words, text, &r->memory);
    if (content == HOLDS_KEYWORD && consists_of(text, "abcdefghijklmnopqrstuvwxyz0123456789_")) return text;
    if (content == HOLDS_PATH) {
        r->paths++;
        return PRIVATE_PATH;
    }
    r->private_texts++;
    return PRIVATE_TEXT;
}

static bool names_a_room(const schema *type, const void *record) {
    const game_error_event *notice = record;
    if (type != game_error_event_schema()) return false;
    bool about_room = notice->code == WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL ||
                      notice->code == WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL;
    return about_room && chat_channel_of_room(notice->argument) != CHAT_CHANNEL_LOCAL;
}

static void visit_text(redactor *r, const schema *type, char *record, const field *f, step now) {
    void *value = record + f->offset;
    const char *text = f->kind == FIELD_CHARS ? value : *(const char **)value;
    if (!text || !text[0] || names_a_room(type, record)) return;
    text_content content = text_fields_content(type, f);
    if (content == HOLDS_OBJECT && is_player_or_unknown(type, record)) content = HOLDS_CHARACTER;
    if (now == FIND_OBJECTS) {
        if (content == HOLDS_OBJECT) json_object_set_new(r->object_names, text, json_false());
        return;
    }
    const char *replaced = now == REPLACE ? quest_replacement(r, content, record, text) : NULL;
    if (!replaced) replaced = replacement(r, content, text, now);
    if (now != REPLACE) return;
    if (f->kind == FIELD_CHARS)
        text_copy(value, f->count, replaced);
    else
        *(const char **)value = replaced;
}

static void visit_number(redactor *r, uint32_t *number, step now) {
    if (!guid_is_player(*number)) return;
    size_t rank = 0;
    while (rank < r->player_ids.count && r->player_ids.items[rank] < *number) rank++;
    if (now == REPLACE)
        *number = FIRST_STAND_IN_ID + (uint32_t)rank;
    else if (rank == r->player_ids.count || r->player_ids.items[rank] != *number)
        vector_insert(&r->player_ids, rank, *number);
}

// A link is a range of its line's text, so each one's name is put before what is left of that.
static void restore_links(redactor *r, chat_line *line) {
    const char *names = "";
    for (size_t i = 0; i < line->links.count; i++) {
        chat_link *link = (chat_link *)&line->links.items[i];
        link->start = (uint32_t)strlen(names);
        link->length = (uint32_t)strlen(link->name);
        names = arena_format(&r->memory, "%s%s ", names, link->name);
    }
    line->text = arena_format(&r->memory, "%s%s", names, line->text);
}

static void visit_record(redactor *r, const schema *type, void *record, step now) {
    EACH (const field, f, type->fields) {
        void *value = (char *)record + f->offset;
        if (f->kind == FIELD_TEXT || f->kind == FIELD_CHARS) visit_text(r, type, record, f, now);
        bool is_hash = type == quest_flag_schema() && f->offset == offsetof(quest_flag, key);
        if (f->kind == FIELD_U32 && !is_hash) visit_number(r, value, now);
        if (f->kind == FIELD_NESTED) visit_record(r, f->record(), value, now);
        for (size_t i = 0; f->kind == FIELD_U32S && i < f->count; i++)
            visit_number(r, (uint32_t *)value + i, now);
        if (f->kind != FIELD_LIST) continue;
        const any_list *list = value;
        for (size_t i = 0; i < list->count; i++)
            visit_record(r, f->record(), (char *)list->items + i * f->record()->size, now);
    }
    if (now == REPLACE && type == chat_line_schema()) restore_links(r, record);
}

static void visit_messages(redactor *r, const message *messages, size_t count, step now) {
    for (size_t i = 0; i < count; i++)
        visit_record(r, message_schema(messages[i].type), (void *)messages[i].body, now);
}

void redactor_apply(redactor *r, const message *messages, size_t count) {
    visit_messages(r, messages, count, FIND_OBJECTS);
    visit_messages(r, messages, count, FIND_NAMES);
    choose_objects_to_show(r);
    visit_messages(r, messages, count, REPLACE);
}
