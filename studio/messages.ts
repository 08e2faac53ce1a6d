export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const wasCancelled = (error: unknown) => error instanceof DOMException && error.name === 'AbortError';
