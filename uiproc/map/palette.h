// The map's own colours. Those of the land come from the game data.
#pragma once

#include "uiproc/draw/geometry.h"

#define MAP_COLOR_BLANK ((color)0x14110EFF)
#define MAP_COLOR_GRID ((color)0x262019FF)
#define MAP_COLOR_EARTH ((color)0x7A6C52FF) // which the terrain's colours are toned towards
#define MAP_COLOR_DEEPS ((color)0x1D3A4CFF)
#define MAP_COLOR_SHALLOWS ((color)0x3A7085FF)
#define MAP_COLOR_SURF ((color)0xBFDCDAFF)
#define MAP_COLOR_ROAD ((color)0xD9C398FF)
#define MAP_COLOR_OUTLINE ((color)0x2A1D12FF)
#define MAP_COLOR_STEEP ((color)0x8C2F22FF)
#define MAP_COLOR_ROOF ((color)0xB5654AFF)
#define MAP_COLOR_TIMBER ((color)0x9A7B55FF)
#define MAP_COLOR_ROCK ((color)0x8E8A80FF)
#define MAP_COLOR_LEAVES ((color)0x3F6B3AFF)
#define MAP_COLOR_FLOOR ((color)0x4F4436FF)
#define MAP_COLOR_VISITED ((color)0x82683CFF)
#define MAP_COLOR_ABOVE ((color)0x282119FF)
#define MAP_COLOR_BELOW ((color)0x1B2026FF)
#define MAP_COLOR_WALL ((color)0xEBD6AAFF)
#define MAP_COLOR_PLATE ((color)0x14110ED0) // under text
