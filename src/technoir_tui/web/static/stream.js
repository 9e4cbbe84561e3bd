// Following the table by server-sent events, through sleep and lost connections.

const SILENCE_MS = 35000; // the server's beat comes every 15 seconds
const RETRY_MS = [300, 1000, 2000, 4000];

const { page } = document.body.dataset;
let { seen } = document.body.dataset;
let source, timer, show;
let failures = 0;

export function follow(onRegions) {
  show = onRegions;
  // A browser allows six connections to a host, so a page out of sight gives its own up.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", lost);
  reconnect();
}

export function reconnect() {
  hangUp();
  if (document.hidden) return;
  source = new EventSource(address());
  source.onopen = heard;
  source.onerror = lost;
  source.addEventListener("beat", heard);
  source.addEventListener("gone", () => location.reload());
  source.addEventListener("regions", (event) => {
    heard();
    show(JSON.parse(event.data));
    seen = event.lastEventId;
  });
  timer = setTimeout(lost, SILENCE_MS);
}

export function hangUp() {
  clearTimeout(timer);
  source?.close();
}

const address = () => `events?${new URLSearchParams({ page, seen })}`;

function signal(text) {
  const element = document.getElementById("signal");
  if (element.textContent !== text) element.textContent = text;
}

function heard() {
  failures = 0;
  signal("");
  document.body.dataset.live = "yes";
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function lost() {
  hangUp();
  document.body.dataset.live = "no";
  timer = setTimeout(reconnect, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
  if (failures++) askWhy();
}

// An EventSource does not say why it was refused.
async function askWhy() {
  const answer = await fetch(address(), { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) location.reload();
  if (document.body.dataset.live === "yes") return;
  if (answer?.status === 429) signal("This link is open in too many places. Close one.");
  else signal("No connection. Trying again…");
}
