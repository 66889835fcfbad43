// The Appearance page in a real window: frames as fast as they will come, and changes of looks.
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/random.h"
#include "common/dat/container.h"
#include "common/dat/set.h"
#include "display.h"
#include "product.h"
#include "scripts/sample_data/writer/archive.h"
#include "tests/support/support.h"
#include "uiproc/bus_ui.h"
#include "uiproc/painter.h"
#include "uiproc/window.h"

enum { LARGE_SIDE = 512, CHANGES = 120, MANY_CHANGES = 10000, TIMEOUT = 30 };

static const seconds RUN_TIME = 1.2;

typedef struct {
    const dat_container *from;
    archive to;
} enlarger;

// Stretches every indexed image to 512x512.
static void copy_enlarged(void *context, const dat_entry *entry) {
    enum { IMAGES = 0x06, ITERATION_FILES = 0xFF, P8 = 41, INDEX16 = 101 };
    enlarger *e = context;
    buffer file = {0};
    require(dat_container_read(e->from, entry, &file, NULL));
    reader r = reader_of(file.data, file.size);
    uint32_t header[6]; // id, category, width, height, format, size
    for (size_t i = 0; i < COUNT_OF(header); i++) header[i] = reader_u32(&r);
    if (entry->id >> 24 == IMAGES && (header[4] == P8 || header[4] == INDEX16)) {
        size_t width = header[2], height = header[3], each = header[4] == P8 ? 1 : 2;
        const uint8_t *pixels = reader_bytes(&r, header[5]);
        buffer large = {0};
        buffer_add(&large,
                   (uint32_t[]){header[0], header[1], LARGE_SIDE, LARGE_SIDE, header[4],
                                (uint32_t)(each * LARGE_SIDE * LARGE_SIDE)},
                   sizeof header);
        for (size_t y = 0; y < LARGE_SIDE; y++)
            for (size_t x = 0; x < LARGE_SIDE; x++)
                buffer_add(&large, pixels + (y * height / LARGE_SIDE * width + x * width / LARGE_SIDE) * each,
                           each);
        buffer_add_u32(&large, reader_u32(&r));
        archive_end_file(&e->to, &large);
    } else if (entry->id >> 24 != ITERATION_FILES) {
        archive_add(&e->to, entry->id, buffer_span(&file));
    }
    buffer_free(&file);
}

static file_path make_large_set(void) {
    failure why;
    file_path folder = scratch_folder();
    dat_set *sample = dat_set_open(path_of_sample_data().text, &why);
    require_ok(sample, why);
    const dat_container *portal = dat_set_container(sample, DAT_PORTAL);
    const dat_header *header = dat_container_header(portal);
    enlarger e = {portal, {header->data_set, header->data_subset, header->master_map, 1}};
    require_ok(dat_container_walk(portal, copy_enlarged, &e, &why), why);
    require_ok(archive_save(&e.to, path_format("%s/client_portal.dat", folder.text).text, &why), why);
    require(symlink(path_format("%s/client_local_English.dat", dat_set_folder(sample)).text,
                    path_format("%s/client_local_English.dat", folder.text).text) == 0);
    dat_set_close(sample);
    return folder;
}

typedef struct {
    window window;
    bus_ui session;
    painter painter;
    const char *dat_dir;
} client;

// What uiproc's loop does for a frame. Says whether there was anything new to show.
static bool show_frame(client *c) {
    window_wait(&c->window, 0);
    ui_output shown = bus_ui_run(
        &c->session,
        (ui_input){.width = (float)c->window.width, .height = (float)c->window.height, .scale = 1});
    if (!painter_paint(&c->painter, shown.list, c->dat_dir, c->window.width, c->window.height)) return false;
    return renderer_present(c->painter.renderer);
}

static void send_command(client *c, const message *m) {
    bus_reply reply;
    if (!bus_call(c->session.bus, m, clock_now() + TIMEOUT, &reply)) fail_test("%s", reply.reason);
}

static double measure_frame_rate(client *c, seconds duration) {
    size_t frames = 0;
    seconds began = clock_now();
    while (clock_now() < began + duration) frames += show_frame(c);
    return (double)frames / (clock_now() - began);
}

static void measure_animation(client *c, const char *textures) {
    send_command(c, command_of(turn_figure, .turn = TURN_CLOCKWISE));
    for (int out = 0; out < 2; out++) {
        send_command(c, command_of(zoom_figure, .out = out));
        measure_frame_rate(c, 0.7); // the zoom, and compiling shaders
        bench_print((bench_row){path_format("Appearance page at 1280x720, turning %s, %s, uncapped",
                                            out ? "and idling" : "close up", textures)
                                    .text,
                                measure_frame_rate(c, RUN_TIME), "frames/s"});
    }
    send_command(c, command_of(turn_figure, .turn = TURN_NONE));
}

// Any row's style or shade. Skin is the worst: it recolours nearly every texture.
static void change_something(client *c, rng *random, appearance_spin first, appearance_spin last) {
    appearance_spin spin = first + rng_below(random, last - first + 1);
    bool shade = spin == SPIN_SKIN || (spin != SPIN_EYES && rng_below(random, 2));
    send_command(c, shade ? command_of(set_shade, .spin = spin, .shade = rng_unit(random))
                          : command_of(step_spin, .spin = spin));
}

static void measure_changes(client *c, rng *random, const char *textures, bool clothes) {
    send_command(c, command_of(select_spin, .spin = clothes ? SPIN_SHIRT : SPIN_HAIR));
    send_command(c, command_of(zoom_figure, .out = clothes));
    measure_frame_rate(c, 0.7);
    samples times = {0};
    for (int i = 0; i < CHANGES; i++) {
        seconds began = clock_now();
        change_something(c, random, clothes ? SPIN_HEADGEAR : SPIN_HAIR, clothes ? SPIN_FOOTWEAR : SPIN_SKIN);
        if (show_frame(c)) samples_add(&times, 1000 * (clock_now() - began));
    }
    for (int percentile = 50; percentile <= 95; percentile += 45)
        bench_print((bench_row){path_format("Change of %s, from the command to its frame, %s, p%d",
                                            clothes ? "clothes" : "face", textures, percentile)
                                    .text,
                                samples_at(&times, percentile / 100.0), "ms"});
    samples_free(&times);
}

// On a tiny canvas, since it is textures coming and going that could leak.
static void measure_growth(painter *p, rng *random) {
    draw_list list = {0};
    appearance looks = {.heritage = 1, .gender = 1};
    double before = 0;
    for (int i = -MANY_CHANGES / 10; i < MANY_CHANGES; i++) {
        if (i == 0) before = proc_megabytes(getpid(), "status", "\nRssAnon:");
        int32_t *choices[] = {&looks.hair_style, &looks.eyes, &looks.eye_color, &looks.shirt.style};
        int32_t *choice = choices[rng_below(random, COUNT_OF(choices))];
        *choice = (int32_t)rng_below(random, 3);
        draw_begin(&list, 16, 16, 1);
        draw_figure(&list, draw_clip(&list), &(figure_shot){looks, 180}, (figure_style){.no_backdrop = true});
        painter_paint(p, &list, test_data("fixture").text, 16, 16);
    }
    bench_print((bench_row){"Growth in memory over 10,000 changes of looks",
                            proc_megabytes(getpid(), "status", "\nRssAnon:") - before, "MB"});
    draw_list_free(&list);
}

int main(void) {
    rng random = {bench_seed()};
    scratch_home();
    const file_path sets[] = {path_of_sample_data(), make_large_set()};
    pid_t display = display_start(), launcher = product_play("--practice", "--headless");
    arwic("wait", "select");

    client c = {0};
    failure why;
    require_ok(window_open(&c.window, (window_place){.size = {UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT}}, 1, &why),
               why);
    require_ok(bus_ui_connect(&c.session, &why), why);
    require_ok(bus_ui_start(&c.session, &(options){0}, (input_clipboard){0}, &why), why);
    require_ok(bus_sync(c.session.bus, clock_now() + TIMEOUT, &why), why);
    c.painter.renderer = renderer_load(true, &why);
    require_ok(c.painter.renderer && renderer_start(c.painter.renderer, c.window.handle, &why), why);
    send_command(&c, command_of(begin_creation, .fresh = true));
    send_command(&c, command_of(set_heritage, .heritage = 1 + rng_below(&random, 4)));
    send_command(&c, command_of(show_page, .page = PAGE_APPEARANCE));
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const char *textures = i ? "512x512 textures" : "sample textures";
        c.dat_dir = sets[i].text;
        if (i) measure_animation(&c, textures);
        measure_changes(&c, &random, textures, false);
        measure_changes(&c, &random, textures, true);
    }
    measure_growth(&c.painter, &random);

    painter_close(&c.painter);
    bus_ui_close(&c.session);
    window_close(&c.window);
    product_stop(launcher);
    product_stop(display);
}
