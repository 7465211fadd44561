// A bot to start from. Try it: paperfleet check-bot examples/mybot.js
// Standard output is for answers, so print anything else with console.error.
const lines = require("node:readline").createInterface({ input: process.stdin });
const answer = (object) => console.log(JSON.stringify(object));

let seed = 1; // with the game's seed in place of Math.random, a league can be repeated
const randomBelow = (count) => (seed = (seed * 48271) % 2147483647) % count;

lines.on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "game") {
    seed = (message.seed % 2147483646) + 1;
    answer({ ships: "random" });
  } else if (message.type === "turn") {
    const own = Object.values(message.fleet).flat(); // in Paper, shots hit our ships too
    const safe = message.uncalled.filter((cell) => !own.includes(cell));
    const cells = safe.length ? safe : message.uncalled;
    const count = Math.min(message.allowance, cells.length);
    answer({ shots: Array.from({ length: count }, () => cells.splice(randomBelow(cells.length), 1)[0]) });
  }
});
