/** How long the parts of a round's drama take, in milliseconds. */

export const MS = {
  gap: 90,
  salvo: 530,
  fall: 120,
  beat: 300,
  miss: 700,
  hit: 900,
  sinking: 1050,
  win: 1200,
  drawing: 200,
};

/** From one shot's landing to the next. @param {number} shots */
export const gapBetween = (shots) => Math.min(MS.gap, MS.salvo / shots);

/** From the first shot to the reports. @param {number} shots */
export const untilReports = (shots) => (shots - 1) * gapBetween(shots) + MS.fall + MS.beat;

/**
 * The seconds that a bot or a replay waits, so that the round before is acted out to its end.
 * @param {number | "ships"} shots
 */
export function pauseAfter(shots) {
  const landing = shots === 1 ? untilReports(1) : MS.salvo + MS.fall + MS.beat;
  return (MS.drawing + landing + MS.sinking) / 1000;
}
