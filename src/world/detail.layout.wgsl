// Changing any of these changes the ground of every stored world that has detail.

// An octave's lattice squares are this many wavelengths wide, which sets how far a gully runs before it forks.
const kDetailWavesPerSquare: f32 = 1.3333333;
// The first octave's amplitude in source cells, and what each next one keeps of it.
const kDetailAmplitude: f32 = 0.085;
const kDetailFalloff: f32 = 0.43;
// How far the sides of a gully turn the finer ones that run into it.
const kDetailBranching: f32 = 0.45;
