#include "scripts/practice_server/sheet_json.h"

#define MEMBER(name) #name, offsetof(saved_sheet, name)

static const struct {
    const char *key;
    size_t offset;
} numbers[] = {{MEMBER(health)},        {MEMBER(stamina)}, {MEMBER(mana)},        {MEMBER(level)},
               {MEMBER(skill_credits)}, {MEMBER(deaths)},  {MEMBER(death_level)}, {MEMBER(vitae_xp)},
               {MEMBER(born)},          {MEMBER(age)}};

static const struct {
    const char *key;
    size_t offset;
    const schema *(*type)(void);
} records[] = {
    {MEMBER(options), option_bits_schema}, {MEMBER(sanctuary), place_schema}, {MEMBER(corpse), place_schema}};

static void *member_at(const saved_sheet *sheet, size_t offset) { return (char *)sheet + offset; }

static void write_item(json_writer *w, const possession *one) {
    json_write_object(w, NULL);
    json_write_text(w, "name", item_kinds[one->kind].name);
    json_write_integer(w, "id", one->guid);
    json_write_integer(w, "count", one->count);
    if (one->uses) json_write_integer(w, "uses", one->uses);
    if (one->pack) json_write_integer(w, "pack", one->pack);
    if (one->location) json_write_integer(w, "location", one->location);
    json_write_object_end(w);
}

static void write_contacts(json_writer *w, const char *key, const contact_list *list) {
    json_write_array(w, key);
    EACH (const uint32_t, id, *list) json_write_integer(w, NULL, *id);
    json_write_array_end(w);
}

static void write_sheet(json_writer *w, const saved_sheet *sheet) {
    json_write_object(w, "sheet");
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_write_integer(w, numbers[i].key, *(uint32_t *)member_at(sheet, numbers[i].offset));
    for (size_t i = 0; i < COUNT_OF(records); i++)
        json_write_record(w, records[i].key, records[i].type(), member_at(sheet, records[i].offset));
    json_write_integer(w, "xp", (int64_t)sheet->xp);
    json_write_integer(w, "unspent_xp", (int64_t)sheet->unspent_xp);
    json_write_bool(w, "cannot_recall", sheet->cannot_recall);
    json_write_array(w, "stats");
    EACH (const character_stat, stat, sheet->stats) json_write_record(w, NULL, character_stat_schema(), stat);
    json_write_array_end(w);
    json_write_array(w, "enchantments");
    EACH (const enchantment, one, sheet->enchantments) json_write_record(w, NULL, enchantment_schema(), one);
    json_write_array_end(w);
    write_contacts(w, "friends", &sheet->friends);
    write_contacts(w, "squelched", &sheet->squelched);
    json_write_object_end(w);
}

void sheet_json_write(json_writer *w, const saved_character *who) {
    json_write_array(w, "items");
    EACH (const possession, one, who->items) write_item(w, one);
    json_write_array_end(w);
    if (who->sheet.stats.count) write_sheet(w, &who->sheet);
}

bool sheet_json_read_number(const json_t *json, uint32_t *out) {
    *out = (uint32_t)json_integer_value(json);
    return !json || (json_is_integer(json) && *out == json_integer_value(json));
}

static bool read_member(const json_t *object, const char *key, uint32_t *out) {
    return sheet_json_read_number(json_object_get(object, key), out);
}

static bool read_item(const json_t *json, possessions *all) {
    const char *name = json_string_value(json_object_get(json, "name"));
    possession one = {.kind = name ? item_kind_named(name) : NO_ITEM};
    bool has_numbers = read_member(json, "id", &one.guid) && read_member(json, "count", &one.count) &&
                       read_member(json, "uses", &one.uses) && read_member(json, "pack", &one.pack) &&
                       read_member(json, "location", &one.location);
    if (!has_numbers || !one.kind || !one.guid || possessions_find(all, one.guid)) return false;
    if (!one.count || one.count > item_kind_max_stack(one.kind)) return false;
    vector_push(all, one);
    return true;
}

static bool read_items(const json_t *list, possessions *all) {
    if (!json_is_array(list) || json_array_size(list) > POSSESSION_LIMIT) return false;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_item(json_array_get(list, i), all)) return false;
    EACH (const possession, one, *all) {
        const possession *pack = possessions_find(all, one->pack);
        if (one->pack && (!pack || !item_kind_is_pack(pack->kind) || item_kind_is_pack(one->kind)))
            return false;
    }
    return true;
}

// None of these records has a text or a list, so nothing points into the arena.
static bool read_record(const json_t *json, const schema *type, void *out) {
    arena memory = {0};
    failure why;
    bool valid = json && record_from_json(json, type, out, &memory, &why);
    arena_free(&memory);
    return valid;
}

static bool read_length(const json_t *list, size_t limit, size_t *out) {
    if (!json_is_array(list) || json_array_size(list) > limit) return false;
    *out = json_array_size(list);
    return true;
}

static bool read_contacts(const json_t *list, contact_list *out) {
    bool valid = read_length(list, CONTACT_LIMIT, &out->count);
    for (size_t i = 0; valid && i < out->count; i++)
        valid = sheet_json_read_number(json_array_get(list, i), &out->items[i]);
    return valid;
}

static bool read_lists(const json_t *json, saved_sheet *out) {
    const json_t *stats = json_object_get(json, "stats"),
                 *enchantments = json_object_get(json, "enchantments");
    bool valid = read_length(stats, STAT_LIMIT, &out->stats.count) &&
                 read_length(enchantments, ENCHANTMENT_LIMIT, &out->enchantments.count);
    for (size_t i = 0; valid && i < out->stats.count; i++)
        valid = read_record(json_array_get(stats, i), character_stat_schema(), &out->stats.items[i]);
    for (size_t i = 0; valid && i < out->enchantments.count; i++)
        valid =
            read_record(json_array_get(enchantments, i), enchantment_schema(), &out->enchantments.items[i]);
    return valid && read_contacts(json_object_get(json, "friends"), &out->friends) &&
           read_contacts(json_object_get(json, "squelched"), &out->squelched);
}

static bool read_sheet(json_t *json, saved_sheet *out) {
    json_int_t xp, unspent_xp;
    int cannot_recall;
    if (json_unpack(json, "{sI sI sb}", "xp", &xp, "unspent_xp", &unspent_xp, "cannot_recall",
                    &cannot_recall) != 0)
        return false;
    out->xp = (uint64_t)xp;
    out->unspent_xp = (uint64_t)unspent_xp;
    out->cannot_recall = cannot_recall;
    bool valid = xp >= 0 && unspent_xp >= 0;
    for (size_t i = 0; valid && i < COUNT_OF(numbers); i++)
        valid = read_member(json, numbers[i].key, member_at(out, numbers[i].offset));
    for (size_t i = 0; valid && i < COUNT_OF(records); i++)
        valid = read_record(json_object_get(json, records[i].key), records[i].type(),
                            member_at(out, records[i].offset));
    return valid && read_lists(json, out);
}

bool sheet_json_read(json_t *json, saved_character *out) {
    json_t *sheet = json_object_get(json, "sheet");
    return read_items(json_object_get(json, "items"), &out->items) &&
           (!sheet || read_sheet(sheet, &out->sheet));
}
