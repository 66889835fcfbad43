#include "uiproc/tester/expect_picture.h"

#include <unistd.h>

#include "common/base/files.h"
#include "common/base/picture.h"
#include "uiproc/stage/elements.h"

enum { CHANNELS = 4, ROUNDING = 3 }; // drivers round a channel differently, by up to so many of 255

static bool find_area(stage *s, const step *given, rect *area, failure *why) {
    *area = (rect){.w = (float)s->width, .h = (float)s->height};
    if (!step_text(given, "of")) return true;
    const json_t *listed = elements_find_one(s, element_choice_of(given, step_text(given, "of")), why);
    if (listed) *area = rect_intersect(*area, element_listed_area(listed));
    return listed && (!rect_is_empty(*area) || failed(why, "that element covers no pixel"));
}

static void crop(picture *p, rect area) {
    size_t left = (size_t)area.x, top = (size_t)area.y, stride = p->width;
    p->width = (uint32_t)area.w;
    p->height = (uint32_t)area.h;
    for (size_t y = 0; y < p->height; y++)
        memmove(p->rgba + y * p->width * CHANNELS, p->rgba + ((top + y) * stride + left) * CHANNELS,
                (size_t)p->width * CHANNELS);
}

static bool take_picture(test_bench *bench, stage *s, const step *given, picture *got, failure *why) {
    rect area;
    if (!find_area(s, given, &area, why)) return false;
    *got = (picture){.width = s->width, .height = s->height};
    const char *dat_dir = replayer_state(s->replayer)->connection->dat_dir;
    if (!painter_take_picture(&bench->painter, stage_screen(s)->list, dat_dir, got, why)) return false;
    crop(got, area);
    return true;
}

static bool pixel_differs(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > ROUNDING || abs(a[1] - b[1]) > ROUNDING || abs(a[2] - b[2]) > ROUNDING;
}

static size_t count_differing(const picture *a, const picture *b) {
    size_t size = (size_t)a->width * a->height * CHANNELS;
    if (memcmp(a->rgba, b->rgba, size) == 0) return 0;
    size_t count = 0;
    for (size_t i = 0; i < size; i += CHANNELS) count += pixel_differs(a->rgba + i, b->rgba + i);
    return count;
}

// What differs becomes red, and the rest a faint grey.
static void mark_differences(picture *got, const picture *expected) {
    for (size_t y = 0; y < got->height; y++)
        for (size_t x = 0; x < got->width; x++) {
            uint8_t *pixel = got->rgba + (y * got->width + x) * CHANNELS;
            bool outside = x >= expected->width || y >= expected->height;
            bool differs =
                outside || pixel_differs(pixel, expected->rgba + (y * expected->width + x) * CHANNELS);
            uint8_t grey = (uint8_t)(255 - (pixel[0] + pixel[1] + pixel[2]) / 9);
            pixel[0] = differs ? 255 : grey;
            pixel[1] = differs ? 0 : grey;
            pixel[2] = differs ? 0 : grey;
        }
}

// NAME.png leads to NAME.got.png and NAME.diff.png.
static file_path path_beside(const test_bench *bench, const char *path, const char *kind) {
    file_path stem = path_format("%.*s", (int)(strlen(path) - strlen(".png")), path);
    if (!bench->options->out) return path_format("%s.%s.png", stem.text, kind);
    return path_format("%s/%s.%s.%s.png", bench->options->out, basename(bench->path), basename(stem.text),
                       kind);
}

static bool save(const char *path, const picture *p, failure *why) {
    return file_make_folders(path_parent(path).text, why) &&
           picture_save(path, p->width, p->height, p->rgba, why);
}

static bool is_close_enough(const picture *expected, const picture *got, const step *given,
                            test_result *result) {
    if (expected->width != got->width || expected->height != got->height) {
        failure_set(&result->expected, "%ux%u pixels", expected->width, expected->height);
        failure_set(&result->got, "%ux%u", got->width, got->height);
        return false;
    }
    size_t differing = count_differing(expected, got);
    size_t allowed = (size_t)(step_number(given, "tolerance", 0) * got->width * got->height);
    if (differing <= allowed) return true;
    failure_set(&result->expected, "%zu pixels to differ at most", allowed);
    failure_set(&result->got, "%zu of %u", differing, got->width * got->height);
    return false;
}

// Always false.
static bool show_difference(test_bench *bench, const char *path, const picture *expected, picture *got,
                            failure *why) {
    file_path difference = path_beside(bench, path, "diff");
    if (!save(path_beside(bench, path, "got").text, got, why)) return false;
    mark_differences(got, expected);
    if (!save(difference.text, got, why)) return false;
    bench->result->difference = difference;
    return failed(why, "the picture %s", path);
}

static bool compare(test_bench *bench, const step *given, picture *got, picture *expected, failure *why) {
    file_path path = path_format("%s/%s", path_parent(bench->path).text, given->text);
    bool loaded = picture_load(path.text, STEP_WINDOW_LIMIT, expected, why);
    if (!loaded || !is_close_enough(expected, got, given, bench->result)) {
        if (!bench->options->update && loaded) return show_difference(bench, path.text, expected, got, why);
        if (!bench->options->update) return failed(why, "%s; `arwic test --update` makes it", why->text);
        bench->result->expected.text[0] = '\0';
        bench->result->got.text[0] = '\0';
        if (!save(path.text, got, why)) return false;
        bench->result->updated++;
    }
    unlink(path_beside(bench, path.text, "got").text);
    unlink(path_beside(bench, path.text, "diff").text);
    return true;
}

bool expect_picture(test_bench *bench, stage *s, const step *given, failure *why) {
    picture got = {0}, expected = {0};
    bool met = take_picture(bench, s, given, &got, why) && compare(bench, given, &got, &expected, why);
    free(got.rgba);
    free(expected.rgba);
    return met;
}
