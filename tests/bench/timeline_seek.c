// The timeline on a million lines: opening it, seeking to random entries, and searching it.
#include <stdio.h>

#include "bench.h"
#include "common/base/random.h"
#include "tests/support/support.h"
#include "uiproc/painter.h"
#include "uiproc/timeline/filter.h"
#include "uiproc/timeline/inspector/inspector.h"

enum { LINES = 1000000, SEEKS = 200, OBJECTS = 200 };

// A busy town: objects come and go, people talk, and waits end.
static void write_line(FILE *out, double at, rng *random) {
    unsigned kind = rng_below(random, 10), id = 1 + rng_below(random, OBJECTS);
    if (kind < 5)
        fprintf(out,
                "{\"type\":\"object_created\",\"at\":%.6f,\"id\":%u,\"name\":\"Hen %u\",\"place\":{\"cell\":"
                "\"0xC6A9001C\",\"x\":%.3f,\"y\":%.3f}}\n",
                at, id, id, 192 * rng_unit(random), 192 * rng_unit(random));
    else if (kind < 8)
        fprintf(out,
                "{\"type\":\"speech\",\"at\":%.6f,\"speaker\":\"Warden Maren\",\"text\":\"Bucket %u.\"}\n",
                at, rng_below(random, 1000));
    else
        fprintf(out, "{\"type\":\"contract_update\",\"at\":%.6f,\"id\":%u,\"stage\":3,\"repeats_in\":%u}\n",
                at, 1 + id % 100, rng_below(random, 600));
}

static void write_recording(const char *path, rng *random) {
    FILE *out = fopen(path, "we");
    require(out);
    fputs(
        "{\"type\":\"recording\"}\n{\"type\":\"player_created\",\"id\":1342177281}\n"
        "{\"type\":\"object_created\",\"id\":1342177281,\"name\":\"Wren\",\"place\":{\"cell\":\"0xC6A9001C\","
        "\"x\":84,\"y\":84}}\n",
        out);
    double at = 1;
    for (int i = 0; i < LINES; i++) {
        at += 0.2 * rng_unit(random);
        write_line(out, at, random);
    }
    require(fclose(out) == 0);
}

// From the events to the window's pixels.
static seconds run_frame(inspector *in, painter *p, const input_event *events, size_t count) {
    seconds began = clock_now();
    ui_output shown = inspector_run(in, &(ui_input){.now = began,
                                                    .width = UI_DEFAULT_WIDTH,
                                                    .height = UI_DEFAULT_HEIGHT,
                                                    .scale = 1,
                                                    .events = events,
                                                    .event_count = count});
    picture shot = {.width = UI_DEFAULT_WIDTH, .height = UI_DEFAULT_HEIGHT};
    require(painter_take_picture(p, shown.list, "", &shot, NULL));
    free(shot.rgba);
    return clock_now() - began;
}

static void print_samples(const char *what, samples *taken) {
    bench_print((bench_row){
        .path = path_format("%s, median", what).text, .value = 1000 * samples_at(taken, 0.5), .unit = "ms"});
    bench_print((bench_row){.path = path_format("%s, worst of %zu", what, taken->count).text,
                            .value = 1000 * samples_at(taken, 1),
                            .unit = "ms"});
    samples_free(taken);
}

static void measure_states(timeline *t, rng *random) {
    samples taken = {0};
    for (int i = 0; i < SEEKS; i++) {
        seconds began = clock_now();
        require(timeline_show(t, rng_below(random, LINES), NULL));
        samples_add(&taken, clock_now() - began);
    }
    print_samples("Timeline, a seek to the state and its changes", &taken);
}

static void measure_search(timeline *t) {
    filter f = {0};
    seconds began = clock_now();
    filter_set(&f, SHOW_ALL, "bucket 417");
    require(filter_search(&f, t, NEVER) && f.found.count);
    bench_print(
        (bench_row){.path = "Timeline, searching every field", .value = clock_now() - began, .unit = "s"});
    filter_free(&f);
}

static void measure_clicks(timeline *t, rng *random) {
    inspector *in = inspector_new(
        &(inspector_desc){.timeline = t, .selected = timeline_entry_of_interest(t), .range = cut_of_all(t)});
    painter p = {0};
    run_frame(in, &p, NULL, 0);
    samples taken = {0};
    for (int i = 0; i < SEEKS; i++) {
        point at = {.x = 320 + 890 * (float)rng_unit(random), .y = UI_DEFAULT_HEIGHT - 30}; // on the scrubber
        input_event click[] = {{.kind = INPUT_MOUSE_DOWN, .at = at, .clicks = 1},
                               {.kind = INPUT_MOUSE_UP, .at = at}};
        size_t before = t->current;
        samples_add(&taken, run_frame(in, &p, click, COUNT_OF(click)));
        require(t->current != before);
    }
    print_samples("Timeline, a click on the scrubber to the window's pixels", &taken);
    painter_close(&p);
    inspector_free(in);
}

int main(void) {
    rng random = {bench_seed()};
    file_path path = path_format("%s/long.jsonl", scratch_home().text);
    write_recording(path.text, &random);
    failure why;
    font_library *fonts = font_library_open(&why);
    require_ok(fonts, why);
    seconds began = clock_now();
    timeline *t = timeline_open(&(timeline_desc){.path = path.text, .fonts = fonts}, &why);
    require_ok(t, why);
    bench_print(
        (bench_row){.path = "Timeline, opening a million lines", .value = clock_now() - began, .unit = "s"});
    measure_states(t, &random);
    measure_search(t);
    measure_clicks(t, &random);
    font_library_close(fonts);
    remove(path.text);
    return EXIT_SUCCESS;
}
