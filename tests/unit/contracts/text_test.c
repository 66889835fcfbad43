#include "common/rules/contract_text.h"
#include "common/rules/surroundings.h"
#include "tests/support/support.h"

#define ACE_NEVER 922337203685.4775

static dat_contract entry_with(const char *progress, const char *repeat_flag, const char *timer_flag) {
    return (dat_contract){.name = "Rats",
                          .description = "",
                          .progress = progress,
                          .npc_start = "",
                          .npc_end = "",
                          .flag_timer = timer_flag,
                          .flag_repeat_time = repeat_flag};
}

static void durations_read_as_retails(void **state) {
    (void)state;
    static const struct {
        seconds value;
        const char *text;
    } rows[] = {
        {0, "0s"},
        {0.9, "0s"},
        {1, "1s"},
        {59.99, "59s"},
        {60, "1m 0s"},
        {61, "1m 1s"},
        {3599, "59m 59s"},
        {3600, "1h 0s"},
        {3601, "1h 1s"},
        {3660, "1h 1m 0s"},
        {72000, "20h 0s"},
        {86399, "23h 59m 59s"},
        {86400, "1d 0s"},
        {90061, "1d 1h 1m 1s"},
        {604800, "7d 0s"},
        {2591999, "29d 23h 59m 59s"},
        {2592000, "1mo 0s"},
        {2682061, "1mo 1d 1h 1m 1s"},
        {31536000, "12mo 5d 0s"},
        {5e9, "1929mo 8h 53m 20s"},
        {-ACE_NEVER, "0s"},
        {NAN, "0s"},
        {INFINITY, "347222mo 6d 16h 0s"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(contract_duration_text(rows[i].value).text, rows[i].text);
}

static void locations_are_map_coordinates(void **state) {
    (void)state;
    static const struct {
        uint32_t cell;
        const char *text;
    } rows[] = {
        {0xA9B40019, "42.1N, 33.6E"},   {0xA9B40001, "42.1N, 33.3E"}, {0xA9B40040, "42.8N, 34.0E"},
        {0x7D64000D, "21.5S, 1.8W"},    {0xDA55001D, "33.5S, 72.8E"}, {0x00000001, "101.9S, 101.9W"},
        {0xFEFE0040, "102.0N, 102.0E"}, {0x7F7F001C, "0.0, 0.0"},     {0x860201AD, "Indoors"},
        {0xA9B40000, "Indoors"},        {0xFFB40001, "Indoors"},      {0, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(contract_location_text(rows[i].cell).text, rows[i].text);
}

static void every_arm_of_the_status(void **state) {
    (void)state;
    static const struct {
        uint32_t stage;
        seconds repeats_in, elapsed;
        const char *flag, *text;
        contract_standing standing;
    } rows[] = {
        {0, 0, 0, "", "", CONTRACT_DONE},
        {1, 0, 0, "", "Available", CONTRACT_READY},
        {2, 50, 0, "", "In Progress", CONTRACT_IN_PROGRESS},
        {3, 0, 0, "", "Done", CONTRACT_DONE},
        {3, 0, 0, "Wait", "Available", CONTRACT_READY},
        {3, 72000, 0, "Wait", "Done (20h 0s to Repeat)", CONTRACT_WAITING},
        {3, 3725, 5, "", "Done (1h 2m 0s to Repeat)", CONTRACT_WAITING},
        {3, 60, 59.6, "Wait", "Done (0s to Repeat)", CONTRACT_WAITING},
        {3, 60, 60, "", "Available", CONTRACT_READY},
        {3, ACE_NEVER, 9, "Wait", "Done", CONTRACT_DONE},
        {3, INFINITY, 9, "Wait", "Done", CONTRACT_DONE},
        {3, -ACE_NEVER, 9, "Wait", "Available", CONTRACT_READY},
        {3, -INFINITY, 9, "", "Done", CONTRACT_DONE},
        {3, NAN, 9, "Wait", "Available", CONTRACT_READY},
        {4, 0, 0, "", "0/5 Rats", CONTRACT_IN_PROGRESS},
        {7, 0, 0, "", "3/5 Rats", CONTRACT_IN_PROGRESS},
        {UINT32_MAX, 0, 0, "", "4294967291/5 Rats", CONTRACT_IN_PROGRESS},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_contract entry = entry_with("%d/5 Rats", rows[i].flag, "");
        held_contract held = {
            .stage = rows[i].stage, .done_in = 99, .repeats_in = rows[i].repeats_in, .arrived = 1000};
        contract_row row = contract_describe(&held, &entry, 1000 + rows[i].elapsed);
        assert_string_equal(row.status.text, rows[i].text);
        assert_int_equal(row.standing, rows[i].standing);
        assert_int_equal(row.changes_at <= 1001.01 + rows[i].elapsed, rows[i].standing == CONTRACT_WAITING);
    }
}

static void a_format_takes_one_integer_and_nothing_else(void **state) {
    (void)state;
    static const struct {
        const char *format, *text;
        uint32_t target;
    } rows[] = {
        {"", "In Progress", 0},
        {"%d/25 Rats", "3/25 Rats", 25},
        {"Slain: %d of 12", "Slain: 3 of 12", 12},
        {"%d Rats", "3 Rats", 0},
        {"%d%% done", "3% done", 0},
        {"%%d", "%d", 0},
        {"%s%n", "%s%n", 0},
        {"%999999999d", "3", 0},
        {"%d and %d", "3 and %d", 0},
        {"100%", "100%", 0},
        {"%d/99999999999999999999", "3/99999999999999999999", 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_contract entry = entry_with(rows[i].format, "", "");
        contract_row row = contract_describe(&(held_contract){.stage = 7}, &entry, 0);
        assert_string_equal(row.status.text, rows[i].text);
        assert_int_equal(row.target, rows[i].target);
    }
}

static void the_timed_row_follows_the_timer_flag(void **state) {
    (void)state;
    static const struct {
        const char *flag;
        seconds done_in;
        const char *text;
    } rows[] = {{"", 300, "None"},     {"T", 300, "4m 50s"},          {"T", 10, "Finished"},
                {"T", 0, "Finished"},  {"T", -ACE_NEVER, "Finished"}, {"T", ACE_NEVER, "None"},
                {"T", NAN, "Finished"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_contract entry = entry_with("", "", rows[i].flag);
        assert_string_equal(
            contract_describe(&(held_contract){.stage = 2, .done_in = rows[i].done_in}, &entry, 10)
                .timed.text,
            rows[i].text);
    }
}

static void the_contact_depends_on_the_stage(void **state) {
    (void)state;
    static const struct {
        const char *start, *end;
        uint32_t stage;
        const char *shown;
    } rows[] = {{"A", "", 2, "A"},  {"", "B", 1, "B"},  {"A", "B", 0, "A"}, {"A", "B", 1, "A"},
                {"A", "B", 2, "B"}, {"A", "B", 3, "A"}, {"A", "B", 4, "B"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_contract entry = entry_with("", "", "");
        entry.npc_start = rows[i].start;
        entry.npc_end = rows[i].end;
        entry.npc_end_pos.cell = 0xA9B40019;
        contract_row row = contract_describe(&(held_contract){.stage = rows[i].stage}, &entry, 0);
        assert_string_equal(row.contact, rows[i].shown);
        assert_string_equal(row.contact_location.text, rows[i].shown[0] == 'B' ? "42.1N, 33.6E" : "");
    }
}

static void the_list_is_searched_filtered_and_sorted(void **state) {
    (void)state;
    static const char *const names[] = {"wolves", "Bandits", "Bandits", "Apples"};
    static const held_contract held[] = {
        {1, 0, 3, 0, 700}, {2, 0, 3, 0, 7000}, {3, 0, 2}, {4, 0, 1}, {9, 0, 2}};
    static const struct {
        panel_state panel;
        const char *ids;
    } rows[] = {
        {{0}, "42391"},
        {{.descending = true}, "19234"},
        {{.order = BY_STATUS}, "41239"}, // 11m before 1h, though not as text
        {{.order = BY_STATUS, .descending = true}, "93214"},
        {{.filter = FILTER_WAITING}, "21"},
        {{.filter = FILTER_READY}, "4"},
        {{.filter = FILTER_IN_PROGRESS, .search = "BAND"}, "3"},
        {{.search = "contract 9"}, "9"},
    };
    dat_contract entries[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        entries[i] = entry_with("", "", "");
        entries[i].id = i + 1;
        entries[i].name = names[i];
    }
    app_state *s = state_new();
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(held); i++) state_put(s, PART_contracts, &held[i]);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        contract_rows list =
            contract_list(s, &rows[i].panel, &(dat_contract_table){entries, COUNT_OF(entries)}, 0, &memory);
        char ids[8] = "";
        for (size_t k = 0; k < list.count; k++) ids[k] = (char)('0' + list.items[k].id);
        assert_string_equal(ids, rows[i].ids);
    }
    arena_free(&memory);
    state_free(s);
}

static void offsets_cross_landblocks(void **state) {
    (void)state;
    place from = place_at((world_position){0xA9B40039, 191, 1, 94}, 45), to = {0xAAB30008, 2, 189, 106};
    assert_float_equal(place_heading(&from), 45, 1e-4);
    assert_float_equal(place_distance(&from, &to), 5, 1e-4);
    assert_float_equal(place_distance_3d(&from, &to), 13, 1e-4);
}

static void bearings_name_distance_and_direction(void **state) {
    (void)state;
    place here = {0xA9B40019, 84, 12};
    assert_string_equal(place_bearing_text(&here, &(place){0xA9B40019, 54, 52}).text, "50 m NW");
    assert_string_equal(place_bearing_text(&here, &(place){0xA9AA0019, 84, 12}).text, "1.9 km S");
    assert_string_equal(place_bearing_text(&here, &(place){0x860201AD}).text, "");
    assert_string_equal(place_bearing_text(&here, &(place){0xA9B40019, NAN}).text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_read_as_retails),
        cmocka_unit_test(locations_are_map_coordinates),
        cmocka_unit_test(every_arm_of_the_status),
        cmocka_unit_test(a_format_takes_one_integer_and_nothing_else),
        cmocka_unit_test(the_timed_row_follows_the_timer_flag),
        cmocka_unit_test(the_contact_depends_on_the_stage),
        cmocka_unit_test(the_list_is_searched_filtered_and_sorted),
        cmocka_unit_test(offsets_cross_landblocks),
        cmocka_unit_test(bearings_name_distance_and_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
