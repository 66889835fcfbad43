#include "proto/bus/json_writer.h"

#include "tests/support/support.h"

static buffer out;

static void assert_written(json_writer *w, const char *wanted) {
    json_writer_close(w);
    buffer_add_u8(&out, 0);
    assert_string_equal((const char *)out.data, wanted);
    buffer_free(&out);
}

static void write_sample(json_writer *w) {
    json_write_object(w, NULL);
    json_write_array(w, "none");
    json_write_array_end(w);
    json_write_array(w, "rows");
    for (int id = 1; id <= 2; id++) {
        json_write_row(w, NULL);
        json_write_integer(w, "id", id);
        json_write_array(w, "codes");
        json_write_hex(w, NULL, 0xA1, 4);
        json_write_array_end(w);
        json_write_object_end(w);
    }
    json_write_array_end(w);
    json_write_null(w, "last");
    json_write_object_end(w);
}

static void pretty_output_keeps_rows_and_empty_arrays_on_one_line(void **state) {
    (void)state;
    json_writer w = json_writer_open(&out, JSON_STYLE_PRETTY);
    write_sample(&w);
    assert_written(&w, "{\n"
                       "  \"none\": [],\n"
                       "  \"rows\": [\n"
                       "    {\"id\":1,\"codes\":[\"0x00A1\"]},\n"
                       "    {\"id\":2,\"codes\":[\"0x00A1\"]}\n"
                       "  ],\n"
                       "  \"last\": null\n"
                       "}\n");
}

static void each_top_level_value_ends_its_line(void **state) {
    (void)state;
    for (unsigned style = JSON_STYLE_COMPACT; style <= JSON_STYLE_PRETTY; style++) {
        json_writer w = json_writer_open(&out, style);
        json_write_array(&w, NULL);
        json_write_array_end(&w);
        json_write_bool(&w, NULL, true);
        json_write_bytes(&w, NULL, (span){(const uint8_t *)"\x00\xA1", 2});
        assert_written(&w, "[]\ntrue\n\"00a1\"\n");
    }
}

static void text_is_safe_for_a_terminal(void **state) {
    (void)state;
    static const char TEXT[] = "\x1b\x7f\xC2\x9B\xE2\x80\xAE\xFF\"ë\U0001F600";
    json_writer w = json_writer_open(&out, JSON_STYLE_COMPACT);
    json_write_text(&w, NULL, TEXT);
    assert_written(&w, "\"\\u001B\\u007F\\u009B\\u202E?\\\"ë\U0001F600\"\n");

    w = json_writer_open(&out, JSON_STYLE_ASCII);
    json_write_object(&w, NULL);
    json_write_text(&w, "\x7f", TEXT);
    json_write_object_end(&w);
    assert_written(&w, "{\"\\u007F\":\"\\u001B\\u007F\\u009B\\u202E?\\\"\\u00EB\\uD83D\\uDE00\"}\n");
}

static void doubles_are_short_and_exact(void **state) {
    (void)state;
    const double numbers[] = {12.3, 0.1 + 0.2, 5, -0.0, 1e300, NAN, -INFINITY};
    json_writer w = json_writer_open(&out, JSON_STYLE_COMPACT);
    json_write_array(&w, NULL);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) json_write_double(&w, NULL, numbers[i]);
    json_write_array_end(&w);
    assert_written(&w, "[12.3,0.30000000000000004,5.0,-0.0,1e+300,\"nan\",\"-inf\"]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pretty_output_keeps_rows_and_empty_arrays_on_one_line),
        cmocka_unit_test(each_top_level_value_ends_its_line),
        cmocka_unit_test(text_is_safe_for_a_terminal),
        cmocka_unit_test(doubles_are_short_and_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
