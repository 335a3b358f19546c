/**
 * Counts the elementary operations on guards. One statement may take millions of them, and they are too deep
 * inside to be handed a budget, so each budget reads this count instead. Evaluations never interleave.
 */
export const effort = { spent: 0 };
