const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Words for the times of interleaved rounds, `{ contestant: [milliseconds, …] }`. The first contestant is ours.
 * `target` is the ratio to reach: one number, or one for each peer.
 */
export function compare(times, target) {
  const [[ourName, ours], ...peers] = Object.entries(times);
  const lines = peers.map(([peer, theirs]) => {
    const ratios = theirs.map((milliseconds, round) => milliseconds / ours[round]);
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    const goal = target?.[peer] ?? target;
    const verdict = typeof goal === 'number' ? `, target ${goal}× ${median(ratios) >= goal ? 'met' : 'MISSED'}` : '';
    return `\n  ${peer} ${median(theirs).toFixed(2)} ms: ${median(ratios).toFixed(2)}× (${range})${verdict}`;
  });
  return `${ourName} ${median(ours).toFixed(2)} ms${lines.join('')}`;
}
