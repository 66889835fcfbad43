// Pictures made with no display.
#include "uiproc/screenshot.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/dat/set.h"
#include "uiproc/bus_ui.h"
#include "uiproc/painter.h"
#include "uiproc/stage/stage.h"

enum { FIGURE_WIDTH = 600, FIGURE_HEIGHT = 800 };

static const seconds SYNC_TIMEOUT = 30;

bool screenshot_save_list(const char *path, const draw_list *list, const char *dat_dir, uint32_t width,
                          uint32_t height, failure *why) {
    painter p = {0};
    picture shot = {.width = width, .height = height};
    bool saved = painter_take_picture(&p, list, dat_dir, &shot, why) &&
                 picture_save(path, width, height, shot.rgba, why);
    free(shot.rgba);
    painter_close(&p);
    return saved;
}

static bool save_main_window(bus_ui *s, const options *given, float scale, failure *why) {
    uint32_t width = given->width ? given->width : (uint32_t)lroundf(UI_DEFAULT_WIDTH * scale);
    uint32_t height = given->height ? given->height : (uint32_t)lroundf(UI_DEFAULT_HEIGHT * scale);

    ui_output shown = bus_ui_run(
        s, (ui_input){.width = (float)width / scale, .height = (float)height / scale, .scale = scale});
    const char *dat_dir = bus_state(s->bus)->connection->dat_dir;
    return screenshot_save_list(given->screenshot, shown.list, dat_dir, width, height, why);
}

static bool save_overlay(bus_ui *s, const options *given, float scale, failure *why) {
    overlay_output shown = bus_ui_run_overlay(s, (ui_input){.scale = scale}, false);
    return screenshot_save_list(given->screenshot, shown.list, "", shown.width, shown.height, why);
}

static bool save_screen(bus_ui *s, const options *given, failure *why) {
    if (!bus_ui_start(s, given, (input_clipboard){0}, why)) return false;
    float scale = given->scale ? given->scale : 1;
    if (given->overlay && !save_overlay(s, given, scale, why)) return false;
    if (!given->overlay && !save_main_window(s, given, scale, why)) return false;
    return bus_ui_save_elements(s, why);
}

bool screenshot_connect(bus_ui *s, const options *given, failure *why) {
    *s = (bus_ui){0};
    if (!bus_is_running())
        return failed(why, "Arwic is not running (instance \"%s\"); start it with `arwic play`",
                      instance_name());
    if (!bus_ui_connect(s, why) || !bus_sync(s->bus, clock_now() + SYNC_TIMEOUT, why)) return false;
    s->read_only = true;
    if (given->session >= 0) bus_follow(s->bus, (uint32_t)given->session);
    return true;
}

bool screenshot_save(const options *given, failure *why) {
    bus_ui s;
    bool saved = screenshot_connect(&s, given, why);
    if (saved) saved = save_screen(&s, given, why);
    bus_ui_close(&s);
    return saved;
}

// Releases `listing`.
static bool save_elements(const options *given, char *listing, failure *why) {
    bool saved = !given->elements ||
                 file_replace(given->elements, (span){(const uint8_t *)listing, strlen(listing)}, why);
    free(listing);
    return saved;
}

static bool save_staged_overlay(stage *s, const options *given, failure *why) {
    overlay_ui *overlay = overlay_ui_new(&s->ui_desc, s->ui);
    ui_input input = stage_ui_input(s);
    overlay_output shown = overlay_ui_run(overlay, &input, false);
    bool saved = screenshot_save_list(given->screenshot, shown.list, "", shown.width, shown.height, why) &&
                 save_elements(given, overlay_ui_elements(overlay), why);
    overlay_ui_free(overlay);
    return saved;
}

static bool save_staged(stage *s, const options *given, failure *why) {
    recording *r = &s->recording;
    failure other;
    if (!recording_fits_game_data(r, replayer_state(s->replayer)->connection, &other))
        fprintf(stderr, "arwic: %s; --dat-dir chooses the data\n", other.text);
    size_t count =
        given->until == UINT32_MAX ? recording_count_in_play(r) : recording_count_through(r, given->until);
    if (!stage_play(s, count, NULL, NULL, why))
        return failed(why, "%s: line %u: %s", given->recording, stage_line(s), why->text);
    const draw_list *list = stage_screen(s)->list;
    if (given->overlay) return save_staged_overlay(s, given, why);
    const char *dat_dir = replayer_state(s->replayer)->connection->dat_dir;
    return screenshot_save_list(given->screenshot, list, dat_dir, s->width, s->height, why) &&
           save_elements(given, ui_elements(s->ui), why);
}

bool screenshot_save_recording(const options *given, failure *why) {
    stage_hide_user_files();
    font_library *fonts = font_library_open(why);
    if (!fonts) return false;
    stage_desc desc = {.path = given->recording,
                       .dat_dir = given->dat_dir,
                       .fonts = fonts,
                       .width = given->width,
                       .height = given->height,
                       .scale = given->scale,
                       .overrides_skin = given->own_skin,
                       .skin = given->skin};
    stage s;
    bool saved = stage_open(&s, &desc, why) && save_staged(&s, given, why);
    stage_close(&s);
    font_library_close(fonts);
    return saved;
}

bool screenshot_save_figure(const options *given, failure *why) {
    dat_set *set = dat_set_open(given->dat_dir, why); // the preview would carry on without it
    if (!set) return false;
    dat_set_close(set);
    font_library *fonts = font_library_open(why);
    if (!fonts) return false;

    uint32_t width = given->width ? given->width : FIGURE_WIDTH,
             height = given->height ? given->height : FIGURE_HEIGHT;
    float scale = given->scale ? given->scale : 1;
    draw_list list = {0};
    draw_begin(&list, (float)width / scale, (float)height / scale, scale);
    figure_shot shot = {.looks = given->looks,
                        .heading = given->heading,
                        .zoom = given->zoom,
                        .resting = given->resting,
                        .frame = given->frame};
    draw_figure(&list, draw_clip(&list), &shot,
                (figure_style){.top = 0x2E261EFF,
                               .bottom = 0x110E0CFF,
                               .label_font = font_get(fonts, FONT_REGULAR, 14),
                               .label_color = COLOR_WHITE,
                               .no_backdrop = given->no_backdrop});
    bool saved = screenshot_save_list(given->figure, &list, given->dat_dir, width, height, why);
    draw_list_free(&list);
    font_library_close(fonts);
    return saved;
}
