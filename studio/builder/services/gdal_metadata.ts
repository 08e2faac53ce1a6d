// The flat XML in which GDAL keeps what a format has no place for. A worker has no DOMParser.
import type { Band } from '../../../web/src/import/raster.ts';

export interface Element {
  attributes: Partial<Record<string, string>>;
  /** With its markup. */
  inner: string;
  text: string;
}

const entities: Partial<Record<string, string>> = { lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' };

/** Those of a kind that does not nest. */
export function elementsOf(xml: string, name: string): Element[] {
  const found = xml.matchAll(new RegExp(`<${name}(\\s[^<>]*[^<>/])?>(.*?)</${name}>`, 'gs'));
  return [...found].map(([, attributes = '', inner = '']) => ({
    attributes: Object.fromEntries(
      [...attributes.matchAll(/(\w+)="([^"]*)"/g)].map(([, key = '', value]) => [key, value]),
    ),
    inner,
    text: inner.replace(/&(\w+);/g, (whole, entity: string) => entities[entity] ?? whole).trim(),
  }));
}

/** What is said of a band, given a way to look each fact up by GDAL's name for it in lower case. */
export function bandFacts(fact: (name: string) => string | undefined): Partial<Band> {
  const number = (name: string) => {
    const value = parseFloat(fact(name) ?? '');
    return Number.isFinite(value) ? value : undefined;
  };
  const facts: Partial<Band> = {
    role: fact('colorinterp')?.toLowerCase(),
    description: fact('description'),
    unit: fact('unittype'),
    positive: fact('positive'),
    scale: number('scale'),
    offset: number('offset'),
    nodata: number('nodatavalue'),
  };
  return Object.fromEntries(Object.entries<unknown>(facts).filter(([, value]) => value !== undefined));
}
