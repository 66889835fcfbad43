// Paints the three strips of a face. Each is half a face, mirrored on the head, and is drawn in palette
// indices.
#pragma once

#include "scripts/sample_data/people/materials.h"

// Lengths are millimetres.
typedef struct {
    float width, upper, lower; // of the opening, from its centre
    float slant;               // how much the outer corner is raised, per millimetre
    float lashes;              // the thickness of the upper line
    float brow_weight, brow_arch, brow_slant;
    float hollow; // how deep the shadow of the socket is; at 1 there is only a spark in it
} eye_design;

typedef struct {
    float width;
    enum { CLEAR, FRECKLED, BLUSHING, STRIPED, SUNKEN } cheeks;
    bool missing;
} nose_design;

typedef struct {
    float width, smile;
    float upper, lower, color; // the lips
    float parted;              // how much tooth shows
    bool bared;                // teeth without lips
} mouth_design;

typedef enum { MOUTH_STRIP, NOSE_STRIP, EYE_STRIP, STRIP_COUNT } strip;

// Where a point on the front of the head lies in its strip, and which strip lies just above a height. In
// metres.
float face_strip_u(float x);
float face_strip_v(strip s, float z);
strip face_strip_above(float z);

#define NOSE_STRIP_BOTTOM 1.606f
#define EYE_STRIP_BOTTOM 1.640f

// Each returns a SurfaceTexture.
uint32_t face_paint_eyes(archive *portal, const eye_design *design);
uint32_t face_paint_nose(archive *portal, const nose_design *design);
uint32_t face_paint_mouth(archive *portal, const mouth_design *design);
