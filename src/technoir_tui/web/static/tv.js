// Nobody scrolls a TV, so its type is set as large as lets everything fit.

const SCALES = [1.25, 1.1, 1, 0.9, 0.8, 0]; // tv.css has a least size, which the last one gives
const TURN_MS = 7000;

const [main, story] = ["main", "#story"].map((each) => document.querySelector(each));
const panels = [...main.children].filter((each) => each !== story);
const overflows = (panel) => panel.scrollHeight > panel.clientHeight + 1;

function fit() {
  for (const scale of SCALES) {
    document.documentElement.style.setProperty("--scale", scale);
    if (!panels.some(overflows)) break;
  }
  // The log gets what room is left, and shows no half of a line. The newest is shown regardless.
  const foot = story.getBoundingClientRect().bottom;
  story.querySelectorAll("li").forEach((line, index) => {
    line.style.visibility = index && line.getBoundingClientRect().bottom > foot ? "hidden" : "";
  });
}

// What is too much even for the least size is shown a screenful at a time.
function turnPages() {
  for (const panel of panels.filter(overflows)) {
    const atTheEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
    panel.scrollTop = atTheEnd ? 0 : panel.scrollTop + panel.clientHeight * 0.8;
  }
}

new MutationObserver(fit).observe(document.body, { subtree: true, childList: true, characterData: true });
addEventListener("resize", fit);
setInterval(turnPages, TURN_MS);
fit();
