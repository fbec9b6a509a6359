// Takes the pictures in the README: `make pictures`.
import { ROOT, test } from "./fixtures.ts";

const MOMENTS = [
  { demo: "ship", step: 165, shot: "Follow" },
  { demo: "harbour", step: 200, shot: "Follow" },
  { demo: "truck", step: 330, shot: "Orbit" },
  { demo: "planet", step: 100, shot: "Follow" },
  { demo: "habitat", step: 220, shot: "Ring" },
  { demo: "avalanche", step: 190, shot: "Orbit" },
];

test.use({ viewport: { width: 560, height: 350 } });

for (const { demo, step, shot } of MOMENTS)
  test(demo, async ({ player, page }) => {
    await player.open(demo);
    await player.press(shot);
    await page.evaluate((steps) => {
      for (let taken = 0; taken < steps; taken++) {
        playground.advance(1);
        playground.refresh(1 / 60);
      }
      playground.draw();
    }, step);
    const style = "body > :not(#view) { display: none }";
    await page.screenshot({ path: `${ROOT}docs/pictures/${demo}.jpg`, quality: 82, scale: "css", style });
  });
