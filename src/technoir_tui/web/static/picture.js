// The map's picture. It is fetched apart from its page, since drawing it is slow.

const RETRY_MS = 2000;
const PATIENCE_MS = 30000;
const NEAR = 1.1; // screen pixels for each of the picture's own

let wanted = {}; // the frame on the page, and the address that it names

export function showPicture() {
  const frame = document.querySelector(".chart");
  const source = frame && frame.dataset.source;
  if (frame === wanted.frame && source === wanted.source) return;
  wanted = { frame, source };
  if (frame) load(wanted);
}

async function load(request) {
  const svg = await fetchSvg(request.source).catch(() => null);
  if (request !== wanted) return;
  if (!svg) return setTimeout(() => request === wanted && load(request), RETRY_MS);
  const { frame } = request;
  const old = frame.firstElementChild;
  if (old) old.replaceWith(svg);
  else frame.append(svg);
  if (document.body.dataset.page !== "map") return;
  const isHere = (link) => nameIn(link) === frame.dataset.about;
  for (const link of svg.querySelectorAll("a")) link.classList.toggle("here", isHere(link));
  if (!old) comeNear(svg);
  else if (old.style.width) enlarge(svg);
}

async function fetchSvg(address) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS);
  const response = await fetch(address, { signal: controller.signal });
  if (!response.ok) return null;
  const parsed = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  const root = parsed.documentElement;
  return root instanceof SVGSVGElement && !root.querySelector("parsererror") ? root : null;
}

const nameIn = (link) => new URL(link.getAttribute("href"), location).searchParams.get("about");

function enlarge(svg) {
  const { width, height } = svg.viewBox.baseVal;
  svg.style.width = `${width * NEAR}px`;
  svg.style.height = `${height * NEAR}px`;
}

// Large enough to read, with the node that the player came from in the middle.
function comeNear(svg) {
  enlarge(svg);
  const frame = svg.parentElement;
  const centre = svg.querySelector(".here") || svg.querySelector("a") || svg;
  const node = centre.getBoundingClientRect();
  const view = frame.getBoundingClientRect();
  frame.scrollLeft += (node.left + node.right - view.left - view.right) / 2;
  frame.scrollTop += (node.top + node.bottom - view.top - view.bottom) / 2;
}

document.addEventListener("click", (event) => {
  const svg = document.querySelector(".chart svg");
  if (event.target.id !== "zoom" || !svg) return;
  event.preventDefault();
  if (svg.style.width) svg.style.width = svg.style.height = "";
  else comeNear(svg);
});
