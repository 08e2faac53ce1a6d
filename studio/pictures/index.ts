/** Of a member of the starter set, a kind of land or the demo. `make.ts` draws them. */
export const pictureAddress = (name: string) => `pictures/${name}.webp`;
