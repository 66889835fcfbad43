#include "scripts/practice_server/store_json.h"

#include "scripts/practice_server/sheet_json.h"

static void write_flag(json_writer *w, const held_flag *flag) {
    json_write_object(w, flag->name.text);
    json_write_integer(w, "count", flag->count);
    json_write_integer(w, "changed_at", flag->changed_at);
    json_write_object_end(w);
}

static void write_character(json_writer *w, const saved_character *who) {
    json_write_object(w, NULL);
    json_write_text(w, "account", who->account);
    json_write_text(w, "name", who->name);
    json_write_double(w, "last_played", who->last_played);
    json_write_double(w, "deleted", who->deleted);
    json_write_record(w, "place", place_schema(), &who->place);
    if (who->appearance.heritage) json_write_record(w, "appearance", appearance_schema(), &who->appearance);
    sheet_json_write(w, who);

    json_write_object(w, "flags");
    EACH (const held_flag, flag, who->flags) write_flag(w, flag);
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

static bool flags_from_json(json_t *flags, registry *out) {
    const char *name;
    json_t *flag;
    json_object_foreach(flags, name, flag) {
        json_int_t count, changed_at;
        if (json_unpack(flag, "{sI sI}", "count", &count, "changed_at", &changed_at) != 0) return false;
        if (count != (int32_t)count || changed_at != (uint32_t)changed_at) return false;
        registry_set(out, name, (int32_t)count, (uint32_t)changed_at);
    }
    return json_is_object(flags);
}

static bool is_unix_time(seconds time) { return time >= 0 && time <= UINT32_MAX; }

// Version 1 has a record for each quest in place of its flags.
static bool quest_from_json(json_t *json, quest_id id, registry *out) {
    int under_way;
    int steps, caught;
    seconds started, finished;
    if (json_unpack(json, "{sb si si sF sF}", "under_way", &under_way, "steps", &steps, "caught", &caught,
                    "started", &started, "finished", &finished) != 0)
        return false;
    if (steps < 0 || caught < 0 || !is_unix_time(started) || !is_unix_time(finished)) return false;
    const struct {
        bool held;
        int32_t count;
        seconds changed_at;
    } flags[FLAG_ROLE_COUNT] = {
        [FLAG_STARTED] = {under_way, 1, started},
        [FLAG_TIMER] = {under_way && village_quests[id].time_limit, 1, started},
        [FLAG_PROGRESS] = {under_way && village_quests[id].goal, steps, started},
        [FLAG_CAUGHT] = {under_way && caught, caught, started},
        [FLAG_FINISHED] = {!under_way && finished, 1, finished},
        [FLAG_WAIT] = {finished > 0, 1, finished},
    };
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++)
        if (flags[role].held)
            registry_set(out, village_flag_name(id, role).text, flags[role].count,
                         (uint32_t)flags[role].changed_at);
    return true;
}

static bool quests_from_json(json_t *quests, registry *out) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        json_t *record = json_object_get(quests, village_quests[id].name);
        if (record && !quest_from_json(record, id, out)) return false;
    }
    return json_is_object(quests);
}

// Versions 1 and 2 have no sheet, and only a count of each kind of item.
static bool counts_from_json(json_t *carried, possessions *out) {
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++) {
        uint32_t count;
        if (!sheet_json_read_number(json_object_get(carried, item_kinds[id].name), &count)) return false;
        if (out->count + count / item_kind_max_stack(id) >= POSSESSION_LIMIT) return false;
        possessions_outfit(out, id, count);
    }
    return json_is_object(carried);
}

static bool contracts_from_json(json_t *contracts, saved_character *out) {
    bool valid = json_is_array(contracts) && json_array_size(contracts) <= CONTRACT_LIMIT;
    if (valid) out->contracts.count = json_array_size(contracts);
    for (size_t i = 0; valid && i < out->contracts.count; i++)
        valid = sheet_json_read_number(json_array_get(contracts, i), &out->contracts.items[i]);
    return valid;
}

static bool character_from_json(json_t *json, json_int_t version, store *out, failure *why) {
    const char *account_name, *name;
    seconds last_played, deleted;
    json_t *where, *progress, *contracts;
    json_error_t error;
    if (json_unpack_ex(json, &error, 0, "{ss ss sF sF so so so}", "account", &account_name, "name", &name,
                       "last_played", &last_played, "deleted", &deleted, "place", &where,
                       version == 1 ? "quests" : "flags", &progress, "contracts", &contracts) != 0)
        return failed(why, "character %zu: %s", out->characters.count + 1, error.text);
    saved_character *who = store_add_character(out, account_name, name);
    who->last_played = last_played;
    who->deleted = deleted;

    arena memory = {0};
    bool placed = record_from_json(where, place_schema(), &who->place, &memory, why);
    const json_t *choices = json_object_get(json, "appearance");
    bool dressed = !choices || record_from_json(choices, appearance_schema(), &who->appearance, &memory, why);
    arena_free(&memory);
    bool has_flags =
        version == 1 ? quests_from_json(progress, &who->flags) : flags_from_json(progress, &who->flags);
    bool has_items = version < 3 ? counts_from_json(json_object_get(json, "carried"), &who->items)
                                 : sheet_json_read(json, who);
    if (placed && dressed && has_flags && has_items && contracts_from_json(contracts, who)) return true;
    return failed(why, "character %zu: a wrong place, appearance, sheet, item, quest or contract",
                  out->characters.count);
}

static bool lists_from_json(json_t *accounts, json_t *characters, json_int_t version, store *out,
                            failure *why) {
    const char *name;
    json_t *value;
    size_t index;
    if (!json_is_object(accounts) || !json_is_array(characters)) return failed(why, "a list is missing");
    json_object_foreach(accounts, name, value) {
        if (!json_is_string(value)) return failed(why, "an account has no password hash");
        store_add_account(out, name, json_string_value(value));
    }
    json_array_foreach(characters, index, value) {
        if (!character_from_json(value, version, out, why)) return false;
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
    else if (version < 1)
        failure_set(why, "%s", root ? "it has no version" : error.text);
    else if (lists_from_json(json_object_get(root, "accounts"), json_object_get(root, "characters"), version,
                             out, why))
        reading = STORE_READ;
    json_decref(root);
    return reading;
}
