// The pages work as plain forms. This keeps them up to date, and sends forms without leaving.
import { refreshAnswer } from "./answer.js";
import { afterUpdate } from "./forms.js";
import { showPicture } from "./picture.js";
import { follow } from "./stream.js";
import { showOwnTimes } from "./times.js";
import { update } from "./update.js";

const BUZZ_MS = [200, 100, 200];
const plainTitle = document.title;
let shownTitle = plainTitle;

// The call is a link when the table waits for this player.
function showCall({ buzz }) {
  const call = document.querySelector("#call > a");
  const title = call ? `● ${call.textContent} · ${plainTitle}` : plainTitle;
  if (title === shownTitle) return;
  document.title = shownTitle = title;
  if (call && buzz) vibrate();
}

function vibrate() {
  if (navigator.vibrate) navigator.vibrate(BUZZ_MS);
}

function whispered() {
  const whisper = document.querySelector("#whisper p");
  return whisper ? whisper.textContent : "";
}

follow((regions) => {
  const lastWhisper = whispered();
  update(regions);
  if (whispered() && whispered() !== lastWhisper) vibrate();
  refreshAnswer();
  afterUpdate();
  showPicture();
  showCall({ buzz: true });
});
showOwnTimes(document);
afterUpdate();
showPicture();
showCall({ buzz: false });

// The foot of the page must clear the dock, whatever it holds.
const dock = document.querySelector(".dock");
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
}).observe(dock);
