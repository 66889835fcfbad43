#include "scripts/practice_server/store_json.h"

#include "proto/bus/json_writer.h"

static void write_quest(json_writer *w, const char *name, const quest_record *q) {
    json_write_object(w, name);
    json_write_bool(w, "under_way", q->under_way);
    json_write_integer(w, "steps", q->steps);
    json_write_integer(w, "caught", q->caught);
    json_write_double(w, "started", q->started);
    json_write_double(w, "finished", q->finished);
    json_write_object_end(w);
}

static void write_character(json_writer *w, const saved_character *who) {
    json_write_object(w, NULL);
    json_write_text(w, "account", who->account);
    json_write_text(w, "name", who->name);
    json_write_double(w, "last_played", who->last_played);
    json_write_double(w, "deleted", who->deleted);
    json_write_record(w, "place", place_schema(), &who->place);

    json_write_object(w, "carried");
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++)
        if (who->carried[id]) json_write_integer(w, village_items[id].name, who->carried[id]);
    json_write_object_end(w);

    json_write_object(w, "quests");
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++)
        if (who->quests[id].started) write_quest(w, village_quests[id].name, &who->quests[id]);
    json_write_object_end(w);

    json_write_array(w, "contracts");
    for (size_t i = 0; i < who->contracts.count; i++) json_write_integer(w, NULL, who->contracts.items[i]);
    json_write_array_end(w);
    json_write_object_end(w);
}

char *store_to_json(const store *s) {
    buffer text = {0};
    json_writer w = json_writer_open(&text, JSON_STYLE_COMPACT);
    json_write_object(&w, NULL);
    json_write_integer(&w, "version", STORE_VERSION);
    json_write_object(&w, "accounts");
    EACH (account *, a, s->accounts) json_write_text(&w, (*a)->name, (*a)->password_hash);
    json_write_object_end(&w);
    json_write_array(&w, "characters");
    EACH (saved_character *, who, s->characters) write_character(&w, *who);
    json_write_array_end(&w);
    json_write_object_end(&w);
    json_writer_close(&w);
    buffer_add_u8(&text, 0);
    return (char *)text.data;
}

static bool number_from_json(const json_t *json, uint32_t *out) {
    *out = (uint32_t)json_integer_value(json);
    return !json || (json_is_integer(json) && *out == json_integer_value(json));
}

static bool quest_from_json(json_t *json, quest_record *out) {
    int under_way = false;
    json_t *steps, *caught;
    if (!json) return true;
    if (json_unpack(json, "{sb so so sF sF}", "under_way", &under_way, "steps", &steps, "caught", &caught,
                    "started", &out->started, "finished", &out->finished) != 0)
        return false;
    out->under_way = under_way;
    return number_from_json(steps, &out->steps) && number_from_json(caught, &out->caught);
}

static bool belongings_from_json(json_t *carried, json_t *progress, json_t *contracts, saved_character *out) {
    bool valid = json_is_object(carried) && json_is_object(progress) && json_is_array(contracts) &&
                 json_array_size(contracts) <= CONTRACT_LIMIT;
    for (item_id id = NO_ITEM + 1; valid && id < ITEM_COUNT; id++)
        valid = number_from_json(json_object_get(carried, village_items[id].name), &out->carried[id]);
    for (quest_id id = NO_QUEST + 1; valid && id < QUEST_COUNT; id++)
        valid = quest_from_json(json_object_get(progress, village_quests[id].name), &out->quests[id]);
    if (valid) out->contracts.count = json_array_size(contracts);
    for (size_t i = 0; valid && i < out->contracts.count; i++)
        valid = number_from_json(json_array_get(contracts, i), &out->contracts.items[i]);
    return valid;
}

static bool character_from_json(json_t *json, store *out, failure *why) {
    const char *account_name, *name;
    seconds last_played, deleted;
    json_t *where, *carried, *progress, *contracts;
    json_error_t error;
    if (json_unpack_ex(json, &error, 0, "{ss ss sF sF so so so so}", "account", &account_name, "name", &name,
                       "last_played", &last_played, "deleted", &deleted, "place", &where, "carried", &carried,
                       "quests", &progress, "contracts", &contracts) != 0)
        return failed(why, "character %zu: %s", out->characters.count + 1, error.text);
    saved_character *who = store_add_character(out, account_name, name);
    who->last_played = last_played;
    who->deleted = deleted;

    arena memory = {0};
    bool placed = record_from_json(where, place_schema(), &who->place, &memory, why);
    arena_free(&memory);
    if (placed && belongings_from_json(carried, progress, contracts, who)) return true;
    return failed(why, "character %zu: a wrong place, item, quest or contract", out->characters.count);
}

static bool lists_from_json(json_t *accounts, json_t *characters, store *out, failure *why) {
    const char *name;
    json_t *value;
    size_t index;
    if (!json_is_object(accounts) || !json_is_array(characters)) return failed(why, "a list is missing");
    json_object_foreach(accounts, name, value) {
        if (!json_is_string(value)) return failed(why, "an account has no password hash");
        store_add_account(out, name, json_string_value(value));
    }
    json_array_foreach(characters, index, value) {
        if (!character_from_json(value, out, why)) return false;
    }
    return true;
}

store_read_result store_from_json(span text, store *out, failure *why) {
    json_error_t error;
    json_t *root = json_loadb((const char *)text.data, text.size, 0, &error);
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    store_read_result reading = STORE_DAMAGED;
    if (version > STORE_VERSION)
        reading = STORE_TOO_NEW;
    else if (version != STORE_VERSION)
        failure_set(why, "%s", root ? "it has no version" : error.text);
    else if (lists_from_json(json_object_get(root, "accounts"), json_object_get(root, "characters"), out,
                             why))
        reading = STORE_READ;
    json_decref(root);
    return reading;
}
