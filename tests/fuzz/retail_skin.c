// A damaged layout or font on its way to the screen. The input is a file's id, then bytes that replace that
// file of the fixture; the contracts panel is then mounted, laid out and drawn.
#include <stdlib.h>

#include "common/dat/input.h"
#include "fuzz.h"
#include "tests/support/support.h"
#include "uiproc/skin/retail.h"
#include "uiproc/widgets/ui_root.h"

enum { WIDTH = 400, HEIGHT = 700, ROWS = 40, LAYOUT_PASSES = 2, MOUNTS_PER_LIBRARY = 200 };

static dat_set *open_fixture(void) {
    dat_set *set = dat_set_open(test_data("fixture").text, NULL);
    if (!set) abort();
    return set;
}

void fuzz_seeds(void) {
    static const dat_id ids[] = {0x21000069, 0x21000040, 0x40000000};
    dat_set *set = open_fixture();
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        buffer file = {0}, seed = {0};
        if (!dat_set_read(set, ids[i], &file, NULL)) abort();
        buffer_add_u32(&seed, ids[i]);
        buffer_add(&seed, file.data, file.size);
        fuzz_add_seed(buffer_span(&seed));
        buffer_free(&file);
        buffer_free(&seed);
    }
    dat_set_close(set);
}

static void show(element *panel, font_library *fonts) {
    static const style plain = {0};
    ui_root d = {.root = panel, .fonts = fonts, .tooltip_style = &plain, .focus_style = &plain};
    element *list = element_find(panel, CONTRACTS_LIST);
    widget_set_text(element_find(panel, CONTRACTS_DESCRIPTION),
                    "A description that is long enough to need more than one line.");
    for (int pass = 0; pass < LAYOUT_PASSES; pass++) {
        widget_set_rows(list, ROWS, NULL);
        EACH_ROW(row, list) widget_set_text(element_find(row, CONTRACTS_ROW_NAME), "A name");
        ui_root_layout(&d, WIDTH, HEIGHT);
    }
    draw_list drawn = {0};
    draw_begin(&drawn, WIDTH, HEIGHT, 1);
    ui_root_draw(&d, &drawn, 0);
    draw_list_free(&drawn);
}

// While fontconfig is open it refers to its memory by offsets, which the leak checker cannot follow.
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);

// Opening a library is slow, and it keeps every bitmap font that it is given.
static font_library *shared_fonts(void) {
    static font_library *fonts;
    static size_t uses;
    if (uses % MOUNTS_PER_LIBRARY == 0) {
        if (fonts) font_library_close(fonts);
        if (__lsan_disable) __lsan_disable();
        fonts = font_library_open(NULL);
        if (__lsan_enable) __lsan_enable();
    }
    if (!fonts) abort();
    uses++;
    return fonts;
}

static void mount_and_show(dat_set *set) {
    font_library *fonts = shared_fonts();
    retail_skin *skin = retail_skin_open(set, fonts);
    element *panel = retail_skin_mount(skin, SCREEN_CONTRACTS, NULL);
    if (panel) show(panel, fonts);
    element_free(panel);
    retail_skin_close(skin);
}

void fuzz_one(span input) {
    reader r = reader_of(input.data, input.size);
    dat_id id = reader_u32(&r);
    const dat_format *format =
        dat_format_covers(&dat_font_format, id, NULL) ? &dat_font_format : &dat_layout_format;
    if (r.bad || !dat_format_covers(format, id, NULL)) return;
    dat_set *set = open_fixture();
    const void *file =
        dat_decode(set, format, id, (span){input.data + r.at, reader_left(&r)}, dat_set_memory(set), NULL);
    dat_set_cache_entry(set, id)->value = file;
    if (file) mount_and_show(set);
    dat_set_close(set);
}
