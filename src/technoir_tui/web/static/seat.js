// The pages work as plain forms. This keeps them up to date, and sends forms without leaving.
import { afterUpdate } from "./forms.js";
import { follow } from "./stream.js";
import { update } from "./update.js";

follow((regions) => {
  update(regions);
  afterUpdate();
});
afterUpdate();

// The foot of the page must clear the dock, whatever it holds.
const dock = document.querySelector(".dock");
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
}).observe(dock);
