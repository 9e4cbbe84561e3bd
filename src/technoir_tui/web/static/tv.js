// Nobody scrolls a TV, so its type is set as large as lets everything fit.

const SCALES = [1.25, 1.1, 1, 0.9, 0.8, 0]; // tv.css has a least size, which the last one gives
const CARDS = [2, 1.35, 1]; // a small fight has two or three cards to a row
const TURN_MS = 7000;

const story = document.getElementById("story");
const panels = [...document.querySelectorAll("main > :not(#story)")];
const set = (property, value) => document.documentElement.style.setProperty(property, value);
const overflows = (panel) => panel.scrollHeight > panel.clientHeight + 1;

function fit() {
  set("--cards", 1);
  setLargest("--scale", SCALES);
  setLargest("--cards", CARDS);
  trimLog();
}

function setLargest(property, sizes) {
  for (const size of sizes) {
    set(property, size);
    if (!panels.some(overflows)) return;
  }
}

// The log gets what room is left, and shows no half of a line. The newest is shown regardless.
function trimLog() {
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

const anyChange = { subtree: true, childList: true, characterData: true };
new MutationObserver(fit).observe(document.body, anyChange);
addEventListener("resize", fit);
setInterval(turnPages, TURN_MS);
fit();
