export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** The smallest of the values that at least `percent` of them do not exceed. */
export function percentile(values, percent) {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1];
}

/** Takes each measure in turn, `rounds` times over, so that a slow spell hits them alike. */
export async function medians(rounds, measures) {
  const values = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, measure] of measures.entries()) values[i].push(await measure());
  }
  return values.map(median);
}

export function header(...cells) {
  row(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}

export function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function ms(seconds) {
  return `${Number((1000 * seconds).toPrecision(3))} ms`;
}

export function target(text, isMet) {
  return isMet ? text : `${text}: **missed**`;
}
