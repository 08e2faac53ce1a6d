import { onDemand, type Services } from '../../../web/src/import/tool.ts';

const library = onDemand('The coordinate systems', () => import('./crs.ts'));

/** For src/import/web/crs.cpp. */
export const projectionServices: Services = {
  describeCrs: async (text: string) => ({ value: (await library()).describeCrs(text) }),
  tangentCrs: async ({ crs, point }: { crs: string; point: [number, number] }) => ({
    value: (await library()).tangentCrs(crs, point),
  }),
  async transform({ from, to }: { from: string; to: string }, data) {
    (await library()).transform(from, to, new Float64Array(data.buffer));
    return { data };
  },
};
