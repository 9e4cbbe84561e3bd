// Following the table, through sleep and lost connections. Server-sent events come first.
// Where they fail, or a tunnel holds them back, the page asks for each change instead.

const GREETING_MS = 2500; // the server sends an event at once
const SILENCE_MS = 35000; // and then something at least every 15 seconds
const ANSWER_MS = 8000;
const GLANCE_MS = 5000; // for a page out of sight, whose title still calls its player
const RETRY_MS = [300, 1000, 2000, 4000];

const { page, about } = document.body.dataset;
let { seen } = document.body.dataset;
let show, timer;
let drop = () => {}; // ends the stream or the request that is open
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
  if (document.hidden) {
    timer = setTimeout(poll, GLANCE_MS, { wait: false });
    return;
  }
  const source = new EventSource(`events?${new URLSearchParams({ page, about, seen })}`);
  const giveUp = () => poll({ wait: false });
  const heard = () => {
    live();
    clearTimeout(timer);
    timer = setTimeout(giveUp, SILENCE_MS);
  };
  drop = () => source.close();
  source.onerror = giveUp;
  source.addEventListener("beat", heard);
  source.addEventListener("gone", () => location.reload());
  source.addEventListener("regions", (event) => {
    heard();
    show(JSON.parse(event.data));
    seen = event.lastEventId;
  });
  timer = setTimeout(giveUp, GREETING_MS);
}

export function hangUp() {
  clearTimeout(timer);
  drop();
}

// The fields of a JSON answer, with its `ok` and `status`. Other answers have only those two.
export async function ask(address, patienceMs, options, controller = new AbortController()) {
  const deadline = setTimeout(() => controller.abort(), patienceMs);
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(address, { ...options, headers, signal: controller.signal });
    const fields = await response.json().catch(() => ({}));
    return { ...fields, ok: response.ok, status: response.status };
  } finally {
    clearTimeout(deadline);
  }
}

// With `wait`, the server answers when something changes, so this is as prompt as a stream.
async function poll({ wait }) {
  hangUp();
  const controller = new AbortController();
  let dropped = false;
  drop = () => {
    dropped = true;
    controller.abort();
  };
  const address = `changes?${new URLSearchParams({ page, about, seen, wait: wait ? "yes" : "" })}`;
  const reply = await ask(address, wait ? SILENCE_MS : ANSWER_MS, {}, controller).catch(() => ({}));
  if (dropped) return;
  // Only the table's own word ends a page. A tunnel that is down may answer 404 too.
  if (reply.gone) return location.reload();
  if (!reply.regions) return lost(reply);
  live();
  timer = setTimeout(poll, document.hidden ? GLANCE_MS : 0, { wait: !document.hidden });
  if (reply.seen !== seen) show(reply.regions);
  seen = reply.seen;
}

function signal(text) {
  const element = document.getElementById("signal");
  if (element.textContent !== text) element.textContent = text;
}

function live() {
  failures = 0;
  signal("");
  document.body.dataset.live = "yes";
}

function lost({ status, said }) {
  hangUp();
  document.body.dataset.live = "no";
  timer = setTimeout(reconnect, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
  failures += 1;
  if (failures === 1) return; // one stumble is not worth a word
  if (status === 429 && said) signal("This link is open in too many places. Close one.");
  else signal("No connection. Trying again…");
}
