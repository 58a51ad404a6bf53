//! The drawings of the animals, the places and the skies. Later shapes cover earlier ones.
//! The encoders learn from these pixels, so a change here needs a new numerics revision.

use super::shape::Shape::{self, Curve, Line, Oval};

/// The colour of an animal's outline, eyes and hooves.
pub(super) const INK: u32 = 0x2b2530;
const WHITE: u32 = 0xffffff;

/// Each animal faces right, and stands on the bottom of its square.
pub(super) const ANIMALS: [&[Shape]; 4] = [COW, CAMEL, DUCK, PENGUIN];
pub(super) const PLACES: [&[Shape]; 4] = [MEADOW, DESERT, POND, SNOW];
pub(super) const SKIES: [&[Shape]; 2] = [DAY, NIGHT];

#[rustfmt::skip]
const COW: &[Shape] = &[
    Line(0xf1e8dc, [13, 44, 7, 66, 3]), Oval(INK, [7, 69, 3, 5]),
    Line(0xd9cdbf, [31, 66, 31, 91, 8]), Line(0xd9cdbf, [67, 66, 67, 91, 8]),
    Oval(INK, [31, 93, 4, 3]), Oval(INK, [67, 93, 4, 3]),
    Oval(0xf4a6ad, [39, 76, 7, 5]),
    Line(0xfffaf2, [20, 62, 19, 92, 9]), Line(0xfffaf2, [56, 62, 56, 92, 9]),
    Oval(INK, [19, 94, 5, 3]), Oval(INK, [56, 94, 5, 3]),
    Curve(0xfffaf2, &[11, 36, 40, 36, 74, 33, 75, 56, 74, 77, 42, 77, 12, 77, 10, 56]),
    Curve(0x3a3340, &[20, 37, 32, 36, 44, 36, 42, 48, 33, 50, 27, 58, 18, 50]),
    Curve(0x3a3340, &[46, 55, 55, 47, 65, 54, 62, 67, 52, 70, 44, 66]),
    Oval(0x3a3340, [27, 66, 5, 4]),
    Curve(0xe9c98b, &[69, 26, 64, 18, 67, 9, 67, 9, 70, 17, 76, 22]),
    Curve(0xe9c98b, &[82, 22, 87, 17, 88, 9, 88, 9, 93, 18, 88, 26]),
    Curve(0x3a3340, &[70, 24, 62, 22, 54, 27, 54, 27, 61, 35, 70, 33]),
    Curve(0x3a3340, &[88, 24, 93, 22, 98, 26, 98, 26, 95, 33, 88, 33]),
    Oval(0xd9cdbf, [77, 38, 15, 17]), Oval(0xfffaf2, [79, 36, 14, 17]),
    Oval(0xf4a6ad, [84, 49, 13, 9]),
    Oval(0xb8646e, [82, 48, 1, 2]), Oval(0xb8646e, [91, 47, 1, 2]),
    Oval(INK, [77, 33, 2, 3]), Oval(INK, [88, 33, 2, 3]),
];

#[rustfmt::skip]
const CAMEL: &[Shape] = &[
    Line(0xa9682c, [11, 48, 6, 64, 3]), Oval(0x70421c, [6, 66, 2, 4]),
    Line(0x9a5c25, [28, 60, 29, 93, 6]), Line(0x9a5c25, [59, 60, 61, 93, 6]),
    Oval(0x70421c, [31, 94, 5, 2]), Oval(0x70421c, [63, 94, 5, 2]),
    Line(0xc47f36, [19, 58, 16, 76, 9]), Line(0xc47f36, [16, 76, 17, 93, 6]),
    Line(0xc47f36, [51, 58, 50, 76, 9]), Line(0xc47f36, [50, 76, 50, 93, 6]),
    Oval(0x70421c, [19, 95, 5, 2]), Oval(0x70421c, [52, 95, 5, 2]),
    Oval(0xa9682c, [24, 36, 10, 15]), Oval(0xa9682c, [46, 35, 10, 15]),
    Oval(0xc47f36, [24, 40, 10, 14]), Oval(0xc47f36, [46, 39, 10, 14]),
    Oval(0xc47f36, [36, 53, 27, 15]),
    Curve(0xc47f36, &[52, 42, 65, 48, 69, 34, 68, 14, 82, 14, 81, 38, 77, 62, 54, 66]),
    Curve(0xa9682c, &[69, 16, 66, 5, 66, 5, 75, 10]),
    Oval(0xc47f36, [78, 17, 10, 8]), Oval(0xdca362, [89, 20, 8, 6]),
    Oval(INK, [80, 15, 2, 2]), Oval(0x70421c, [93, 18, 1, 1]), Line(0x70421c, [89, 23, 95, 22, 1]),
];

#[rustfmt::skip]
const DUCK: &[Shape] = &[
    Line(0xe8730c, [40, 80, 39, 93, 4]), Line(0xf58a1f, [54, 80, 55, 93, 4]),
    Oval(0xe8730c, [43, 94, 7, 2]), Oval(0xf58a1f, [60, 95, 8, 2]),
    Curve(0xffd52e, &[7, 40, 7, 40, 22, 52, 44, 47, 62, 44, 84, 52, 82, 82, 48, 87, 12, 80]),
    Line(0xffd52e, [66, 54, 66, 34, 19]),
    Curve(0xf58a1f, &[78, 25, 88, 30, 99, 28, 97, 38, 86, 40, 77, 38]),
    Oval(0xffd52e, [66, 28, 16, 16]),
    Curve(0xf2b50f, &[24, 60, 24, 60, 40, 60, 58, 55, 63, 72, 46, 78, 30, 73]),
    Oval(INK, [72, 25, 3, 3]), Oval(WHITE, [73, 24, 1, 1]), Oval(0xffb35c, [69, 34, 3, 2]),
];

#[rustfmt::skip]
const PENGUIN: &[Shape] = &[
    Oval(0xe8730c, [44, 94, 9, 3]), Oval(0xf58a1f, [63, 94, 10, 3]),
    Curve(0x27324a, &[34, 72, 26, 86, 16, 91, 16, 91, 40, 92]),
    Curve(0xf58a1f, &[68, 19, 78, 21, 88, 27, 88, 27, 78, 30, 68, 30]),
    Curve(0x27324a, &[34, 6, 54, 4, 73, 8, 71, 34, 80, 60, 76, 93, 50, 94, 24, 92, 24, 58, 34, 34]),
    Curve(WHITE, &[52, 14, 68, 13, 69, 34, 77, 60, 73, 90, 56, 92, 42, 88, 44, 58, 55, 36]),
    Oval(0xffd56b, [63, 39, 6, 4]),
    Curve(0x44557a, &[42, 38, 46, 52, 38, 70, 24, 78, 24, 78, 26, 56, 32, 40]),
    Oval(INK, [62, 22, 2, 3]),
];

#[rustfmt::skip]
const DAY: &[Shape] = &[
    Oval(0x8fd0f5, [50, 50, 100, 100]), Oval(0xa9dcf7, [50, 62, 110, 40]),
    Oval(0xc6e9fa, [50, 66, 110, 28]),
    Oval(0xcfe9d6, [84, 14, 11, 11]), Oval(0xffe066, [84, 14, 8, 8]),
    Line(WHITE, [10, 18, 30, 18, 6]), Oval(WHITE, [17, 14, 5, 5]), Oval(WHITE, [24, 15, 4, 4]),
    Line(0xe4f4fd, [48, 10, 60, 10, 4]), Oval(0xe4f4fd, [53, 8, 3, 3]),
];

#[rustfmt::skip]
const NIGHT: &[Shape] = &[
    Oval(0x141c45, [50, 50, 100, 100]), Oval(0x1d2859, [50, 62, 110, 40]),
    Oval(0x293770, [50, 66, 110, 28]),
    Oval(0xfdf3c8, [84, 12, 7, 7]), Oval(0x141c45, [80, 10, 6, 6]),
    Oval(0xfdf3c8, [9, 9, 1, 1]), Oval(0xaeb8e8, [21, 20, 1, 1]), Oval(0xfdf3c8, [33, 7, 1, 1]),
    Oval(0xaeb8e8, [48, 15, 1, 1]), Oval(0xfdf3c8, [63, 6, 1, 1]), Oval(0xaeb8e8, [94, 29, 1, 1]),
    Oval(0xaeb8e8, [5, 30, 1, 1]),
];

#[rustfmt::skip]
const MEADOW: &[Shape] = &[
    Oval(0x8fcf7a, [78, 66, 52, 22]), Oval(0x76c063, [16, 68, 52, 22]),
    Line(0x7a5432, [10, 40, 10, 50, 3]), Oval(0x3f9449, [10, 35, 8, 8]), Oval(0x52a857, [8, 33, 5, 5]),
    Oval(0x5cb04e, [50, 96, 100, 36]), Oval(0x4fa344, [60, 116, 80, 24]),
    Line(0x3d8c38, [6, 96, 5, 91, 1]), Oval(WHITE, [5, 90, 2, 2]), Oval(0xffd52e, [5, 90, 1, 1]),
    Line(0x3d8c38, [94, 74, 95, 69, 1]), Oval(WHITE, [95, 68, 2, 2]), Oval(0xffd52e, [95, 68, 1, 1]),
    Line(0x3d8c38, [14, 99, 14, 96, 1]), Oval(0xf58fb0, [14, 95, 2, 2]), Oval(0xffd52e, [14, 95, 1, 1]),
    Oval(0xf58fb0, [88, 56, 1, 1]), Oval(WHITE, [80, 53, 1, 1]), Oval(0xffd52e, [6, 62, 1, 1]),
];

#[rustfmt::skip]
const DESERT: &[Shape] = &[
    Curve(0xe0a964, &[70, 52, 70, 52, 84, 34, 84, 34, 99, 52, 99, 52]),
    Curve(0xc98f4e, &[88, 52, 88, 52, 84, 34, 84, 34, 99, 52, 99, 52]),
    Oval(0xeec27e, [80, 68, 56, 20]), Oval(0xf3cf92, [12, 70, 56, 20]),
    Line(0x4c9a5a, [10, 36, 10, 57, 4]), Line(0x4c9a5a, [4, 47, 10, 48, 3]), Line(0x4c9a5a, [4, 41, 4, 47, 3]),
    Line(0x4c9a5a, [10, 45, 16, 44, 3]), Line(0x4c9a5a, [16, 39, 16, 44, 3]),
    Oval(0xf8dca6, [50, 98, 100, 34]),
    Line(0xeec27e, [4, 95, 18, 96, 1]), Line(0xeec27e, [82, 97, 96, 96, 1]), Line(0xeec27e, [88, 73, 97, 74, 1]),
];

#[rustfmt::skip]
const POND: &[Shape] = &[
    Oval(0x4f9a62, [86, 48, 14, 7]), Oval(0x5fa96b, [30, 50, 18, 6]),
    Oval(0x6fb56a, [50, 86, 120, 40]),
    Oval(0x2f8fd0, [50, 76, 76, 26]), Oval(0x4aa8e0, [50, 79, 70, 24]),
    Line(0xa9dcf7, [76, 59, 88, 59, 1]), Line(0xa9dcf7, [84, 63, 94, 63, 1]), Line(0xa9dcf7, [18, 60, 28, 60, 1]),
    Oval(0x3d9a50, [92, 72, 6, 2]), Oval(0xf58fb0, [92, 70, 2, 2]),
    Oval(0x8f7a58, [50, 104, 84, 21]), Oval(0xa8936c, [50, 106, 84, 21]),
    Line(0x2f7d3c, [5, 72, 4, 44, 1]), Line(0x6b4226, [4, 48, 4, 42, 3]),
    Line(0x2f7d3c, [8, 72, 11, 48, 1]), Line(0x6b4226, [11, 52, 11, 46, 3]),
    Line(0x2f7d3c, [7, 72, 7, 54, 1]),
];

#[rustfmt::skip]
const SNOW: &[Shape] = &[
    Curve(0x93aac9, &[56, 60, 56, 60, 82, 30, 82, 30, 110, 60, 110, 60]),
    Curve(WHITE, &[73, 40, 73, 40, 82, 30, 82, 30, 91, 40, 91, 40, 85, 38, 82, 44, 78, 38]),
    Curve(0xa9bdd8, &[10, 60, 10, 60, 38, 36, 38, 36, 68, 60, 68, 60]),
    Oval(0xd9e7f5, [80, 72, 56, 20]), Oval(0xe6f0fa, [12, 72, 56, 20]),
    Curve(0x2f6f62, &[2, 57, 2, 57, 10, 39, 10, 39, 18, 57, 18, 57]),
    Curve(0x3c8573, &[4, 48, 4, 48, 10, 33, 10, 33, 16, 48, 16, 48]),
    Curve(WHITE, &[7, 40, 7, 40, 10, 33, 10, 33, 13, 40, 13, 40]),
    Oval(0xf6faff, [50, 100, 100, 34]),
    Line(0xd9e7f5, [4, 95, 18, 96, 1]), Line(0xd9e7f5, [82, 97, 96, 96, 1]),
    Oval(WHITE, [22, 28, 1, 1]), Oval(WHITE, [42, 22, 1, 1]), Oval(WHITE, [66, 26, 1, 1]), Oval(WHITE, [93, 38, 1, 1]),
];
