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
