// Inside the DAT reader: the encodings that all file types share, and how a type's decoder is declared.
#pragma once

#include "common/base/bytes.h"
#include "common/dat/property.h"

// One file being decoded. As with any reader, errors stick: decode straight through.
typedef struct {
    reader r;
    dat_id id;
    arena *memory;
    size_t budget;   // how many more bytes its lists may allocate
    dat_set *set;    // for a decoder that needs another file
    failure problem; // empty when the bytes simply ran out
} dat_input;

typedef struct {
    const char *name;
    dat_id first, last;
    size_t size;                              // of the decoded value
    void (*decode)(dat_input *in, void *out); // starts after the file's id; `out` is zeroed
    bool lacks_id;
    bool in_cell_dat; // then `first` and `last` are the low 16 bits of its ids
} dat_format;

bool dat_format_covers(const dat_format *format, dat_id id, failure *why);

// The value of the file `id`, in `memory`. NULL unless the decoder ends exactly on the last byte.
void *dat_decode(dat_set *set, const dat_format *format, dat_id id, span bytes, arena *memory, failure *why);

// The same for a file of the set.
void *dat_set_decode(dat_set *set, const dat_format *format, dat_id id, arena *memory, failure *why);

// The same, but the set caches the value or the failure. Not for the cell DAT.
const void *dat_set_decoded(dat_set *set, const dat_format *format, dat_id id, failure *why);

// An entry of the set's cache. Its key is a file's id, or for a resolved element, layout id << 32 | element
// id.
typedef struct {
    const void *value;
    const char *problem;
    size_t cost; // for a layout: the work done so far to resolve its elements
} dat_cache_entry;

dat_cache_entry *dat_set_cache_entry(dat_set *set, uint64_t key); // zeroed when new
arena *dat_set_memory(dat_set *set);

// The ids of a type that has a top byte to itself.
#define IDS_WITH_TOP_BYTE(top) (top) << 24, (top) << 24 | 0xFFFFFF

// Marks the file as damaged. Only the first reason is kept.
__attribute__((format(printf, 2, 3))) void dat_reject(dat_input *in, const char *format, ...);

uint32_t dat_read_compact(dat_input *in); // one, two or four bytes
dat_id dat_read_packed_id(dat_input *in, dat_id base);

// Hash tables are stored as a header and their pairs. These read the header and return the count.
uint32_t dat_read_table_count(dat_input *in);
uint32_t dat_read_packed_table_count(dat_input *in, uint32_t *buckets); // `buckets` may be NULL

void dat_read_text(dat_input *in, const char **out);        // Windows-1252, compact length
void dat_read_padded_text(dat_input *in, const char **out); // Windows-1252, 16-bit length, aligned
void dat_read_wide_text(dat_input *in, const char **out);   // UTF-16
void dat_skip_names(dat_input *in);                         // a table from numbers to texts

void dat_read_properties(dat_input *in, dat_properties *out, const dat_master_property *master);

void dat_skip(dat_input *in, size_t count, size_t each);

// For values that are stored exactly as their struct is laid out.
void dat_read_into(dat_input *in, void *out, size_t size);
#define READ_VALUE(in, value) dat_read_into(in, &(value), sizeof(value))

// Room for `wanted` items, or for none if the file is too short to hold that many. Sets *count.
void *dat_reserve(dat_input *in, size_t wanted, size_t size, size_t *count);

// Fills a DAT_LIST with `wanted` such values.
#define READ_VALUES(in, list, wanted)                                                                        \
    do {                                                                                                     \
        void *room_ = dat_reserve(in, wanted, sizeof *(list).items, &(list).count);                          \
        dat_read_into(in, room_, (list).count * sizeof *(list).items);                                       \
        (list).items = room_;                                                                                \
    } while (0)

// Fills a DAT_LIST by calling read_item(in, &item, ...) `wanted` times.
#define READ_LIST(in, list, wanted, read_item, ...)                                                          \
    do {                                                                                                     \
        (list).items = dat_reserve(in, wanted, sizeof *(list).items, &(list).count);                         \
        for (size_t i_ = 0; i_ < (list).count && !(in)->r.bad; i_++)                                         \
            read_item(in, (void *)&(list).items[i_], ##__VA_ARGS__);                                         \
    } while (0)

// For lists whose items start with a 32-bit key.
void dat_sort(const void *items, size_t count, size_t size);
const void *dat_search(const void *items, size_t count, size_t size, uint32_t key);
#define SORT_BY_KEY(list) dat_sort((list).items, (list).count, sizeof *(list).items)
#define FIND_BY_KEY(list, key) dat_search((list).items, (list).count, sizeof *(list).items, key)

extern const dat_format dat_animation_format, dat_chargen_format, dat_clothing_format, dat_contracts_format,
    dat_degrade_format, dat_enum_map_format, dat_font_format, dat_gfxobj_format, dat_image_format,
    dat_layout_format, dat_master_property_format, dat_motion_table_format, dat_palette_format,
    dat_palset_format, dat_setup_format, dat_skills_format, dat_spells_format, dat_string_table_format,
    dat_surface_format, dat_taboo_format, dat_texture_format, dat_vitals_format, dat_xp_format;
extern const dat_format dat_env_cell_format, dat_environment_format, dat_landblock_format,
    dat_landblock_info_format, dat_region_format, dat_scene_format;
