// The channels of world/edits/sheet.h: 16 of paint, and 32 each of felling and sowing.
const kLift: u32 = 0u;
const kLevelling: u32 = 1u;
const kCovering: u32 = 2u;
const kFirstPaint: u32 = 3u;
const kClearing: u32 = 19u;
const kFirstFelling: u32 = 20u;
const kFirstSowing: u32 = 52u;
const kChannels: u32 = 84u;

// In metres beside a road's paving: the level shoulder, and the verge where nothing grows.
const kShoulder: f32 = 0.5;
const kVerge: f32 = 2.5;
// The gradient of a bank where the land leaves it room.
const kBankGradient: f32 = 0.7;

// In metres: nothing grows within so much above any water, nor so near a river.
const kShore: f32 = 0.3;
const kWaterVerge: f32 = 1.5;
// A river that is no more than this above a lake has joined it.
const kSameLevel: f32 = 0.02;
// In metres a second. A current grows with the root of the fall.
const kSlowestCurrent: f32 = 0.4;
const kCurrentByFall: f32 = 6;
const kFastestCurrent: f32 = 5;
// The shore's material reaches so many metres above still water, and so far beside a river.
const kBeachHeight: f32 = 0.8;
const kBeachWidth: f32 = 1.4;
// In degrees: a shore has its gentle material up to this slope, and none of it from twice that.
const kGentleShore: f32 = 5;

// What lines a wall, other than one layer: whatever the rules lay on such a slope; or it is the height field's own ground.
const kRuledLining: u32 = 16u;
const kGroundLining: u32 = 17u;
