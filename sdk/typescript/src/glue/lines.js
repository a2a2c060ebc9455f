// Turns places in the bundle into places in the author's files. The module and the builder both use it.

/**
 * For each line of the bundle, its stretches as `COLUMN,FILE,LINE` with spaces between them. The SDK's have none.
 * @typedef {{ files: string[], stretches: string[] }} Lines
 */

/**
 * The frames of the engine's stack trace that are in the author's files or their packages.
 * @param {string} stack
 * @param {Lines} lines
 */
export function place(stack, { files, stretches }) {
  return Array.from(stack.matchAll(/at (.*) \(componentize-qjs:user\.js:(\d+):(\d+)\)/g)).flatMap((frame) => {
    const [, name, line, column] = frame;
    const ofLine = stretches[Number(line) - 1]?.split(" ").map((stretch) => stretch.split(",")) ?? [];
    const [, file, own] = ofLine.findLast(([from]) => Number(from) < Number(column)) ?? ofLine[0] ?? [];
    if (!file) return [];
    const where = `${files[Number(file)]}:${own}`;
    return name === "<anonymous>" ? `at ${where}` : `at ${name} (${where})`;
  });
}
