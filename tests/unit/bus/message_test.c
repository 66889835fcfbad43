#include <stdlib.h>

#include "common/base/random.h"
#include "proto/bus/json.h"
#include "proto/bus/json_writer.h"
#include "proto/bus/state.h"
#include "tests/support/support.h"

static arena memory;

static void fill(const schema *type, char *record, rng *random);

static void fill_value(const field *f, void *value, rng *random) {
    static const double numbers[] = {0, -1.5, 922337203685.4775, 1e-9, INFINITY, -INFINITY};
    static const char *const texts[] = {"", "Zoë", "a\"b\\c\n", "%s%n"};
    unsigned options = 0;
    switch (f->kind) {
    case FIELD_BOOL: *(bool *)value = rng_below(random, 2); break;
    case FIELD_U64: *(uint64_t *)value = rng_next(random) >> 11; break;
    case FIELD_F64:
    case FIELD_STAMP: *(double *)value = numbers[rng_below(random, COUNT_OF(numbers))]; break;
    case FIELD_TEXT: *(const char **)value = texts[rng_below(random, COUNT_OF(texts))]; break;
    case FIELD_SECRET: break;
    case FIELD_CHARS: memset(value, 'x', rng_below(random, (uint32_t)f->count)); break;
    case FIELD_ENUM:
        while (f->choice()->options[options]) options++;
        *(unsigned *)value = rng_below(random, options);
        break;
    case FIELD_NESTED: fill(f->record(), value, random); break;
    case FIELD_LIST: {
        size_t count = rng_below(random, 4), size = f->record()->size;
        char *items = arena_take(&memory, count, size);
        for (size_t i = 0; i < count; i++) fill(f->record(), items + i * size, random);
        *(any_list *)value = (any_list){items, count};
        break;
    }
    default:
        for (size_t i = 0; i < (f->count ? f->count : 1); i++)
            ((uint32_t *)value)[i] = (uint32_t)(rng_next(random) >> rng_below(random, 64));
    }
}

static void fill(const schema *type, char *record, rng *random) {
    EACH (const field, f, type->fields) fill_value(f, record + f->offset, random);
}

static void *random_record(const schema *type, rng *random) {
    void *record = arena_take(&memory, 1, type->size);
    fill(type, record, random);
    return record;
}

static json_t *as_json(const message *m) {
    buffer line = {0};
    json_write_message_line(&line, m);
    json_t *json = json_loadb((const char *)line.data, line.size, 0, NULL);
    buffer_free(&line);
    require(json);
    return json;
}

static void assert_same(const message *a, const message *b) {
    if (a->type != b->type || a->at != b->at || a->origin != b->origin || a->seed != b->seed ||
        !record_equal(message_schema(a->type), a->body, b->body))
        fail_test("%s changed on the way", message_name(a->type));
}

static void every_message_survives_msgpack_json_and_copying(void **state) {
    (void)state;
    rng random = {1};
    for (int round = 0; round < 20 * (MESSAGE_TYPES - 1); round++) {
        message sent = {.type = 1 + round % (MESSAGE_TYPES - 1),
                        .origin = round % 3,
                        .at = round / 8.0,
                        .seed = round},
                got;
        sent.body = random_record(message_schema(sent.type), &random);
        failure why;
        buffer packed = {0};
        message_pack(&packed, &sent);
        reader in = reader_of(packed.data, packed.size);
        require_ok(message_unpack(&in, &got, &memory, &why), why);
        require(reader_done(&in));
        assert_same(&sent, &got);
        buffer_free(&packed);

        json_t *json = as_json(&sent);
        require_ok(message_from_json(json, &got, &memory, &why), why);
        json_decref(json);
        assert_same(&sent, &got);

        void *copy = record_clone(message_schema(sent.type), sent.body);
        got.body = copy;
        assert_same(&sent, &got);
        free(copy);
    }
}

static void no_field_is_named_as_the_envelopes(void **state) {
    (void)state;
    for (message_type type = 1; type < MESSAGE_TYPES; type++)
        EACH (const field, f, message_schema(type)->fields)
            if (schema_field(envelope_schema(), f->name)) fail_test("%s.%s", message_name(type), f->name);
}

static void the_password_travels_only_when_asked_for(void **state) {
    (void)state;
    const message *login = command_of(login, .account = "ann", .password = "hunter2");
    buffer plain = {0}, secret = {0};
    message_pack(&plain, login);
    message_pack_with_secrets(&secret, login);
    assert_null(memmem(plain.data, plain.size, "hunter2", 7));
    assert_non_null(memmem(secret.data, secret.size, "hunter2", 7));
    json_t *json = as_json(login);
    assert_null(json_object_get(json, "password"));
    json_decref(json);
    buffer_free(&plain);
    buffer_free(&secret);
}

#define BYTES_OF(text)                                                                                       \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static void hostile_msgpack_is_refused(void **state) {
    (void)state;
    uint8_t deep[2000] = {0x81, 0xA1, 'x'};
    memset(deep + 3, 0x91, sizeof deep - 4);
    const span rows[] = {BYTES_OF(""),
                         BYTES_OF("\xDD\xFF\xFF\xFF\xFF"),
                         BYTES_OF("\xDF\x10\x00\x00\x00"),
                         BYTES_OF("\x81\xA2id"),
                         BYTES_OF("\x81\xA2id\xFF"),
                         BYTES_OF("\x81\xA2id\xCF\x00\x00\x00\x01\x00\x00\x00\x00"),
                         BYTES_OF("\x81\xA4name\xDB\xFF\xFF\xFF\xFF"),
                         BYTES_OF("\x80\x00"),
                         BYTES_OF("\xC1"),
                         {deep, sizeof deep}};
    character out;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (record_unpack(rows[i], character_schema(), &out, &memory, NULL)) fail_test("row %zu", i);
}

static void unknown_keys_and_types_are_skipped(void **state) {
    (void)state;
    character out;
    require(record_unpack((span)BYTES_OF("\x83\xA3new\x92\xCA\0\0\0\0\xD5\1\0\0\xA4name\xA2\xFFx\xA2id\x07"),
                          character_schema(), &out, &memory, NULL));
    assert_int_equal(out.id, 7);
    assert_string_equal(out.name, "?x");
    span later = BYTES_OF("\x98\xA5later\0\0\0\0\0\0\x81\xA1x\x01");
    reader in = reader_of(later.data, later.size);
    message m;
    require(message_unpack(&in, &m, &memory, NULL));
    assert_int_equal(m.type, MESSAGE_UNKNOWN);
}

// Makes the packed option `known` one that this version lacks.
static void rename_option(buffer *packed, const char *known) {
    uint8_t *found = memmem(packed->data, packed->size, known, strlen(known));
    require(found);
    found[0] = 'z';
}

static void an_option_from_a_later_version_loses_nothing_else(void **state) {
    (void)state;
    app_state *later = state_new();
    STATE_EDIT(later, dialog, next.kind = DIALOG_RANDOMIZE, next.text = "Sure?");
    state_put(later, PART_objects, &(world_object){.id = 1, .kind = OBJECT_PORTAL, .stack = 3});
    state_put(later, PART_chat, &(chat_line){.number = 1, .text = "after"});
    for (int as_snapshot = 0; as_snapshot < 2; as_snapshot++) {
        buffer packed = {0};
        snapshot_event snapshot = state_snapshot(later, &memory);
        if (as_snapshot)
            record_pack(&packed, snapshot_event_schema(), &snapshot);
        else
            state_pack_whole(later, &packed);
        rename_option(&packed, "randomize");
        rename_option(&packed, "portal");
        app_state *older = state_new();
        reader in = reader_of(packed.data, packed.size);
        if (as_snapshot) {
            require(record_unpack_next(&in, snapshot_event_schema(), &snapshot, &memory, NULL));
            state_restore(older, &snapshot);
        } else {
            require(state_apply_changes(older, &in, NULL));
        }
        assert_int_equal(older->dialog->kind, DIALOG_MESSAGE);
        assert_string_equal(older->dialog->text, "Sure?");
        require(older->objects.count == 1 && older->chat.count == 1);
        assert_int_equal(older->objects.rows[0]->kind, OBJECT_THING);
        assert_int_equal(older->objects.rows[0]->stack, 3);
        state_free(older);
        buffer_free(&packed);
    }
    state_free(later);
}

static void an_unknown_option_is_never_a_success_or_carried_out(void **state) {
    (void)state;
    buffer packed = {0};
    call_result result = {.refused = REFUSAL_TAINTED, .reason = "no"};
    record_pack(&packed, call_result_schema(), &result);
    rename_option(&packed, "tainted");
    require(record_unpack(buffer_span(&packed), call_result_schema(), &result, &memory, NULL));
    assert_int_equal(result.refused, REFUSAL_INVALID);
    assert_string_equal(result.reason, "no");

    packed.size = 0;
    message_pack(&packed, command_of(set_skin, .skin = SKIN_RETAIL));
    rename_option(&packed, "retail");
    reader in = reader_of(packed.data, packed.size);
    message m;
    failure why;
    assert_false(message_unpack(&in, &m, &memory, &why));
    assert_contains(why.text, "set_skin has a wrong value for skin");
    buffer_free(&packed);
}

static void a_wrong_json_line_names_its_field(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{\"id\":1}", "type: missing"},
        {"{\"type\":\"contract\"}", "no event or command is called 'contract'"},
        {"{\"type\":\"contract_update\",\"stag\":1}", "no field 'stag'; it has id, version, stage"},
        {"{\"type\":\"contract_update\",\"stage\":-1}", "stage: expected a whole number"},
        {"{\"type\":\"contract_table\",\"contracts\":[{},{\"id\":true}]}", "contracts: item 2: id: expected"},
        {"{\"type\":\"sort_contracts\",\"order\":\"age\"}", "order: 'age' is not one of name, status"},
        {"{\"type\":\"login\",\"password\":\"x\"}", "password: is never given in JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        json_t *json = json_loads(rows[i][0], 0, NULL);
        message m;
        failure why;
        assert_false(message_from_json(json, &m, &memory, &why));
        assert_contains(why.text, rows[i][1]);
        json_decref(json);
    }
}

static void a_mirror_follows_any_series_of_changes(void **state) {
    (void)state;
    rng random = {2};
    app_state *source = state_new(), *mirror = state_new();
    state_track_changes(source);
    for (int step = 0; step < 5000; step++) {
        state_part part = rng_below(&random, STATE_PARTS);
        const field *f = &snapshot_event_schema()->fields.items[part];
        void *record = random_record(f->record(), &random);
        uint32_t key = rng_below(&random, 12), roll = rng_below(&random, 20);
        if (roll == 0)
            state_clear(source, part);
        else if (f->kind != FIELD_LIST)
            state_set(source, part, record);
        else if (roll < 7)
            state_remove(source, part, key);
        else
            state_put(source, part, memcpy(record, &key, sizeof key));
        if (rng_below(&random, 30)) continue;

        buffer changes = {0};
        state_pack_changes(source, &changes);
        reader in = reader_of(changes.data, changes.size);
        require(state_apply_changes(mirror, &in, NULL));
        buffer_free(&changes);
        snapshot_event a = state_snapshot(source, &memory), b = state_snapshot(mirror, &memory);
        require(record_equal(snapshot_event_schema(), &a, &b));
    }
    state_free(source);
    state_free(mirror);
}

static void a_burst_through_a_short_table_ships_only_what_is_left(void **state) {
    (void)state;
    app_state *source = state_new(), *mirror = state_new();
    state_put(source, PART_chat, &(chat_line){.number = 1});
    state_put(mirror, PART_chat, &(chat_line){.number = 1});
    state_track_changes(source);
    for (uint32_t number = 2; number <= 5000; number++) {
        state_put(source, PART_chat, &(chat_line){.number = number});
        if (number > 2) state_remove(source, PART_chat, number - 2);
    }
    buffer changes = {0};
    state_pack_changes(source, &changes);
    assert_true(changes.size < 100);
    reader in = reader_of(changes.data, changes.size);
    require(state_apply_changes(mirror, &in, NULL));
    assert_int_equal(mirror->chat.count, 2);
    assert_true(mirror->chat.rows[0]->number == 4999 && mirror->chat.rows[1]->number == 5000);
    buffer_free(&changes);
    state_free(source);
    state_free(mirror);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_survives_msgpack_json_and_copying),
        cmocka_unit_test(no_field_is_named_as_the_envelopes),
        cmocka_unit_test(the_password_travels_only_when_asked_for),
        cmocka_unit_test(hostile_msgpack_is_refused),
        cmocka_unit_test(unknown_keys_and_types_are_skipped),
        cmocka_unit_test(an_option_from_a_later_version_loses_nothing_else),
        cmocka_unit_test(an_unknown_option_is_never_a_success_or_carried_out),
        cmocka_unit_test(a_wrong_json_line_names_its_field),
        cmocka_unit_test(a_mirror_follows_any_series_of_changes),
        cmocka_unit_test(a_burst_through_a_short_table_ships_only_what_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
