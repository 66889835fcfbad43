// Modified game data may have more heritages than retail has buttons.
#include "tests/support/support.h"
#include "uiproc/screens/creation.h"
#include "uiproc/skin/modern_creation.h"
#include "uiproc/widgets/ui_root.h"

static void the_modern_list_reaches_what_has_no_button(void **state) {
    (void)state;
    creation_option options[3 * HERITAGE_BUTTONS];
    for (uint32_t i = 0; i < COUNT_OF(options); i++) options[i] = (creation_option){2 * i + 1, "Folk", ""};
    const creation_choice choice = {.items = options,
                                    .count = COUNT_OF(options),
                                    .chosen = 1,
                                    .buttons = heritage_buttons,
                                    .button_count = HERITAGE_BUTTONS,
                                    .first_value = 1};
    failure why;
    ui_root d = {.root = modern_heritage_page(), .fonts = font_library_open(&why)};
    require_ok(d.fonts, why);
    skin *modern = skin_new(SKIN_MODERN, NULL, d.fonts);
    skin_screen built = skin_build(modern, SCREEN_CREATION);
    frame_host host = {.logged_wrong_id = false};
    frame f = {.host = &host, .screen = SCREEN_CREATION, .features = built.features, .settled = true};
    do assert_null(creation_run_choice(&f, d.root, &choice));
    while (!ui_root_layout(&d, LEAST_WIDTH, LEAST_HEIGHT));

    widget_give_focus(element_find(d.root, CHOICE_LIST));
    ui_root_input(&d, &(input_event){INPUT_KEY, .key = KEY_END});
    assert_ptr_equal(creation_run_choice(&f, d.root, &choice), &options[COUNT_OF(options) - 1]);
    assert_false(host.logged_wrong_id);
    element_free(built.root);
    skin_free(modern);
    element_free(d.root);
    font_library_close(d.fonts);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_modern_list_reaches_what_has_no_button)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
